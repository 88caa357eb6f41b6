"""Collects claims as pytest tests. Until it meets a claim module, it imports nothing else of claimbook's."""

from collections.abc import Generator, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from claimbook.run.project import Project, Task

_OLDEST_PYTEST = 7


def pytest_addoption(parser: "pytest.Parser") -> None:
    parser.addini("claimbook_paths", "folders of claim modules (default: claims)", type="args", default=["claims"])


def pytest_configure(config: "pytest.Config") -> None:
    config.addinivalue_line("markers", "claim: a claim that claimbook verifies")
    # Installing claimbook must not break a project whose pytest lacks these hooks.
    if int(pytest.__version__.partition(".")[0]) >= _OLDEST_PYTEST:
        config.pluginmanager.register(Claims(config))


class Claims:
    def __init__(self, config: "pytest.Config") -> None:
        self._root = config.rootpath
        self._folders = [config.rootpath / folder for folder in config.getini("claimbook_paths")]

    def _holds_claims(self, file: Path, session: pytest.Session) -> bool:
        """Another project may have a folder called `claims`, so the module or its package must name claimbook."""
        if file.suffix != ".py" or file.name == "conftest.py" or not file.is_file():
            return False
        if any(file.is_relative_to(folder) for folder in self._folders):
            return any(
                path.is_file() and b"claimbook" in path.read_bytes() for path in (file, file.with_name("__init__.py"))
            )
        if not session.isinitpath(file):
            return False
        source = file.read_bytes()
        return b"claimbook" in source and b"@claim(" in source and b"def test" not in source

    @pytest.hookimpl(tryfirst=True, optionalhook=True)  # new in pytest 8
    def pytest_collect_directory(self, path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        """As a plain folder, since pytest would import a package in its own process."""
        is_document = self._holds_claims(path / "__init__.py", parent.session)
        return pytest.Dir.from_parent(parent, path=path) if is_document else None

    @pytest.hookimpl(hookwrapper=True)
    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> Generator[None, Any, None]:
        outcome = yield
        if self._holds_claims(file_path, parent.session):
            others = outcome.get_result() if b"def test" in file_path.read_bytes() else []
            outcome.force_result([ClaimModule.from_parent(parent, path=file_path, project=self._project), *others])

    @cached_property
    def _project(self) -> "Project":
        from claimbook.run.cache import project_folder
        from claimbook.run.project import Project
        from claimbook.run.sources import modules_in

        project = Project(cache=self._root / project_folder())
        project.piecemeal = True
        project.index.chosen = [file for path in self._folders if path.exists() for file in modules_in(path)]
        return project


class ClaimModule(pytest.File):
    def __init__(self, *, project: "Project", **options: Any) -> None:
        super().__init__(**options)
        self.project = project

    def collect(self) -> Iterable[pytest.Item]:
        for task in self.project.tasks({self.path: None}):
            name = task.declared.id if task.declared.expect else "import"
            yield ClaimTest.from_parent(self, name=name, task=task, project=self.project)


class ClaimTest(pytest.Item):
    def __init__(self, *, task: "Task", project: "Project", **options: Any) -> None:
        super().__init__(**options)
        self.task, self.project = task, project
        self.add_marker("claim")

    def runtest(self) -> None:
        from claimbook.report.terminal import failure_messages

        [result] = self.project.decide([self.task])
        self.user_properties.append(("verdict", result.verdict))
        for message in failure_messages([result]):
            pytest.fail(message, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.task.declared.place.line - 1 if self.task.declared.place else 0, f"claim {self.name}"
