"""Collects claims as pytest tests. Until it meets a claim module, it imports nothing else of claimbook's."""

from collections.abc import Generator, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from claimbook.run.project import Project, Task

_PROJECT = pytest.StashKey["Project"]()
_FOLDERS = pytest.StashKey[list[Path]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("claimbook_paths", "folders of claim modules (default: claims)", type="args", default=["claims"])


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "claim: a claim that claimbook verifies")
    config.stash[_FOLDERS] = [config.rootpath / folder for folder in config.getini("claimbook_paths")]


def _holds_claims(file: Path, session: pytest.Session) -> bool:
    """Another project may have a folder called `claims`, so the module or its package must name claimbook."""
    if file.suffix != ".py" or file.name == "conftest.py" or not file.is_file():
        return False
    if any(file.is_relative_to(folder) for folder in session.config.stash[_FOLDERS]):
        return any(
            path.is_file() and b"claimbook" in path.read_bytes() for path in (file, file.with_name("__init__.py"))
        )
    if not session.isinitpath(file):
        return False
    source = file.read_bytes()
    return b"claimbook" in source and b"@claim(" in source and b"def test" not in source


@pytest.hookimpl(tryfirst=True)
def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """As a plain folder, since pytest would import a package in its own process."""
    return pytest.Dir.from_parent(parent, path=path) if _holds_claims(path / "__init__.py", parent.session) else None


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    others = yield
    if not _holds_claims(file_path, parent.session):
        return others
    return [ClaimModule.from_parent(parent, path=file_path), *(others if b"def test" in file_path.read_bytes() else [])]


def _project(config: pytest.Config) -> "Project":
    if _PROJECT not in config.stash:
        from claimbook.run.cache import project_folder
        from claimbook.run.project import Project
        from claimbook.run.sources import modules_in

        project = config.stash[_PROJECT] = Project(cache=config.rootpath / project_folder())
        project.piecemeal = True
        project.index.chosen = [file for path in config.stash[_FOLDERS] if path.exists() for file in modules_in(path)]
    return config.stash[_PROJECT]


class ClaimModule(pytest.File):
    def collect(self) -> Iterable[pytest.Item]:
        for task in _project(self.config).tasks({self.path: None}):
            yield ClaimTest.from_parent(self, name=task.declared.id if task.declared.expect else "import", task=task)


class ClaimTest(pytest.Item):
    def __init__(self, *, task: "Task", **options: Any) -> None:
        super().__init__(**options)
        self.task = task
        self.add_marker("claim")

    def runtest(self) -> None:
        from claimbook.report.terminal import failure_messages

        [result] = _project(self.config).decide([self.task])
        self.user_properties.append(("verdict", result.verdict))
        for message in failure_messages([result]):
            pytest.fail(message, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.task.declared.place.line - 1 if self.task.declared.place else 0, f"claim {self.name}"
