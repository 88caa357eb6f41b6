"""Work that each worker would repeat, done once before they are forked."""

from importlib import import_module
from pkgutil import walk_packages

from claimbook.prove.derived import truth


def warm(*packages: str) -> None:
    """Import every module of some of our packages, and start Z3."""
    for package in map(import_module, packages):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    truth()
