import json
import sys
from pathlib import Path
from subprocess import run
from textwrap import dedent
from types import SimpleNamespace

import pytest

from claimbook.cli import main


class Folder:
    """A user's project, as the working directory."""

    def __init__(self, capsys):
        self.capsys = capsys

    def write(self, name, text):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    def claim(self, name, id, conclusion="x * x >= 0", *, expect="proved", head="", first="pass", by=None):
        """A module whose claim is on line 4, and whose `first` statement is on line 7."""
        proof = f"@it.proof\ndef _(proof, x):\n    proof.have({conclusion}, by={by})\n" if by else ""
        text = f'from claimbook import *\n{head}\n\n@claim("{id}", expect="{expect}")\ndef it():\n    x = real("x")\n'
        return self.write(name, f"{text}    {first}\n    return {conclusion}\n{proof}")

    def edit(self, name, old, new):
        text = Path(name).read_text()
        assert old in text
        Path(name).write_text(text.replace(old, new))

    def run(self, *arguments):
        status = main(arguments)
        out, err = self.capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    def lines(self, *arguments):
        return {line["id"]: line for line in map(json.loads, self.run(*arguments, "--json").out.splitlines())}

    def verdicts(self, *arguments):
        return {id: line["verdict"] for id, line in self.lines("verify", *arguments).items()}

    def ran(self, *arguments):
        """The ids that `verify` had to decide anew."""
        return {id for id, line in self.lines("verify", *arguments).items() if not line["cached"]}

    def python(self, *arguments):
        return run([sys.executable, *arguments], capture_output=True, text=True, timeout=300)


@pytest.fixture
def folder(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("CLAIMBOOK_CACHE", "GITHUB_ACTIONS", "GITHUB_WORKSPACE", "GITHUB_STEP_SUMMARY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("claimbook.run.cache.engine_version", lambda: "1" * 16)  # the engine may be edited meanwhile
    return Folder(capsys)
