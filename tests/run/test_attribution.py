"""Reports say whose a claim is, what a denial rests on, and whose fault an error is."""

from pathlib import Path

import pytest

from claimbook.run.project import Project

DENIED = """
from claimbook import *

@cited("turned", source="a textbook, misread")
def turned():
    given((t := real("t")) > 0)
    return log(t) >= t - 1

@claim("below", expect="conditional")
def below():
    given((x := real("x")) > 0)
    return log(x) <= x - 1

@below.counterexample
def _(proof):
    proof.take(x=2)
    proof.have(log(exact(2)) >= 1, by=turned(t=2))
    proof.have(false)
"""

CANCELLED = """
from claimbook import *

@cited("cancel", source="a textbook")
def cancel():
    t = real("t")
    pass
    return t * (1 / t) == 1

@claim("special", expect="conditional")
def special():
    return symbol("special", Maps(Reals, Truths))(real("x"))

@special.proof
def _(proof):
    proof.have(false, by=cancel(t=0))
"""


def test_our_claims_are_marked_and_counted_apart(folder):
    folder.claim("claims/a.py", "a", "x > 0", expect="refuted")
    folder.claim("claims/b.py", "a.repaired", head='unformalised("aside", words="w", reason="r", needs="n", ours=True)')
    folder.edit("claims/b.py", 'expect="proved"', 'expect="proved", ours=True')
    lines = folder.lines("verify", "-j1")
    assert {id: line.get("ours") for id, line in lines.items()} == {"a": None, "aside": True, "a.repaired": True}
    *rows, tally = folder.run("verify", "--junit", "report.xml").out.splitlines()
    assert [row.split()[1] for row in rows if " ours" in row] == ["aside", "a.repaired"]
    assert tally == "1 claim (1 cached): 1 refuted. 2 of our own (2 cached): 1 proved, 1 unformalised. All as expected."
    assert Path("report.xml").read_text().count('name="ours"') == 2
    assert "does not assert it" in folder.run("show", "a.repaired").out
    assert "does not assert it" not in folder.run("show", "a").out


def test_a_denial_from_a_citation_is_conditional_and_never_reads_as_a_proof(folder):
    folder.write("claims/a.py", DENIED)
    line = folder.lines("verify")["below"]
    assert (line["verdict"], line["denied"], line["assumes"]) == ("conditional", True, ["turned"])
    assert line["witness"] == {"x": "2"}
    summary, shown = folder.run("verify").out, folder.run("show", "below").out
    assert "refuted, assuming turned" in summary
    assert "1 conditionally denied" in summary
    assert shown.startswith("below: conditional (refuted, assuming turned)")
    assert "What a referee asks next" not in shown
    replayed = folder.lines("recheck")["below"]
    assert (replayed["denied"], replayed["fault"]) == (True, "")


def test_a_citation_must_be_defined(folder):
    folder.write("claims/a.py", CANCELLED)
    line = folder.lines("verify")["special"]
    assert (line["verdict"], line["fault"]) == ("error", "claims/a.py:3")
    assert "`cancel` is defined only where t != 0" in line["reason"]
    folder.edit("claims/a.py", "pass", "given(t != 0)")
    folder.edit("claims/a.py", 'symbol("special", Maps(Reals, Truths))(real("x"))', "2 * (1 / exact(2)) == 1")
    folder.edit("claims/a.py", "have(false, by=cancel(t=0))", "conclude(by=cancel(t=2))")
    assert folder.verdicts()["special"] in ("proved", "conditional")


@pytest.mark.parametrize(
    ("first", "blame"),
    [
        ("[][0]", "module"),
        ("given(x)", "module"),
        ("import claimbook.verdict.decide as engine; engine.judge = None", "engine"),
        ("import os; os._exit(3)", None),
    ],
)
def test_an_error_is_laid_at_the_right_door(folder, first, blame):
    folder.claim("claims/a.py", "a", first=first)
    with Project(jobs=1) as project:
        [document] = project.verify()
    [result] = document.modules[0].results
    assert (result.verdict, result.blame) == ("error", blame)
