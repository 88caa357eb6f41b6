import json
from pathlib import Path
from xml.etree import ElementTree

import pytest


def test_an_expected_refutation_passes_and_an_unexpected_one_fails(folder):
    folder.claim("claims/a.py", "a", "x * x > 0", expect="refuted")
    assert folder.run("verify").status == 0
    folder.edit("claims/a.py", "refuted", "proved")
    run = folder.run("verify")
    assert run.status == 1
    assert "claims/a.py:4: a\n    expected proved, but the verdict is refuted\n    at x = 0" in run.out
    assert "\x1b" not in run.out + run.err


def test_json_is_alone_on_standard_output(folder, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    folder.claim("claims/a.py", "a", "exact(1) > 2", first="print('chatter')")
    run = folder.run("verify", "--json")
    line = json.loads(run.out)
    assert {"id": "a", "verdict": "refuted", "document": "claims", "cached": False}.items() <= line.items()
    assert list(line["witness"]) == ["x"]
    assert "chatter" in run.err


def test_junit_and_annotations_point_at_the_failing_line(folder, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    folder.claim("claims/a.py", "a")
    folder.claim("claims/b.py", "b", "x > 0")
    folder.claim("claims/c,d.py", "c", first=r"raise ValueError('<b>100%\x1b\n::stop')")
    run = folder.run("verify", "--junit", "out/report.xml")
    assert "::error file=claims/c%2Cd.py,line=7,title=c%3A error::ValueError: <b>100%25\\x1b%0A::stop\n" in run.out
    root = ElementTree.parse("out/report.xml").getroot()
    assert [root.get(name) for name in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [(case.get("line"), case[-1].tag) for case in root.iter("testcase")] == [
        ("4", "properties"),
        ("4", "failure"),
        ("7", "error"),
    ]
    assert folder.run("verify", "a", "--junit", "out/report.xml").status == 0


def test_junit_replaces_no_file_of_the_users(folder):
    module = folder.claim("claims/a.py", "a")
    before = module.read_text()
    assert folder.run("verify", "--junit", "claims/a.py").status == 2
    assert module.read_text() == before


@pytest.mark.parametrize(
    "arguments",
    [["verify", "--shard", "0/2"], ["verify", "--shard", "3/2"], ["verify", "--jobs", "0"], ["show"], ["prove"]],
)
def test_bad_usage(folder, arguments):
    with pytest.raises(SystemExit) as stop:
        folder.run(*arguments)
    assert stop.value.code == 2


@pytest.mark.parametrize("id", ["demo", "3.1-bound", "lambda", "claim"])
def test_a_new_module_passes(folder, id):
    assert folder.run("new", id).status == 0
    assert folder.verdicts() == {id: "proved"}


def test_new_keeps_what_is_there(folder):
    folder.write("claims/__init__.py", "# mine")
    folder.claim("claims/a.py", "taken")
    assert [folder.run("new", id).status for id in ("fresh", "a", "taken", "../up")] == [0, 2, 2, 2]
    assert sorted(path.name for path in Path("claims").iterdir()) == ["__init__.py", "a.py", "fresh.py"]
    assert Path("claims/__init__.py").read_text() == "# mine"


def test_show_gives_the_statement_the_steps_and_the_review(folder):
    folder.run("new", "demo")
    run = folder.run("show", "demo")
    assert run.status == 0
    for part in ("demo: proved", "given    x > 0", "over a common denominator", "x > 0 is needed"):
        assert part in run.out
