"""The manual's claim modules get the verdicts that they expect, and it lists every public name."""

import re
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pytest

import claimbook
import claimbook.theory
from claimbook.authoring.stating import Stated
from claimbook.documents import failed, results_of
from claimbook.language.definitions import Defined
from claimbook.run.project import Project

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("book/manual/*.md")]}
MODULES = {
    f"{name}-{number}": code
    for name, text in sorted(PAGES.items())
    for number, code in enumerate(
        re.findall(r"```python\n(from claimbook import \*.*?@claim\(.*?)```", text, re.DOTALL)
    )
}


@pytest.mark.parametrize("name", MODULES)
def test_an_example_gets_its_expected_verdict(name, tmp_path):
    (module := tmp_path / "example.py").write_text(MODULES[name], encoding="utf-8")
    with Project([module], jobs=1) as run:
        results = results_of(run.verify())
    assert [(result.id, result.verdict, result.reason) for result in results if failed(result)] == []


def test_every_public_name_is_in_the_manual():
    words = set(re.findall(r"\w+", " ".join(PAGES.values())))
    assert set(claimbook.__all__) - words == set()


def test_the_library_page_lists_what_each_module_declares():
    rows = {row[0]: row[1] for row in re.findall(r"^\| `(\w+)` \|(.*)$", PAGES["library.md"], re.MULTILINE)}
    for found in iter_modules(claimbook.theory.__path__):
        module = import_module(f"claimbook.theory.{found.name}")
        declared = {
            name
            for name, value in vars(module).items()
            if isinstance(value, Stated | Defined) and value.function.__module__ == module.__name__
        }
        assert declared <= set(re.findall(r"`(\w+)", rows.get(found.name, ""))), found.name
