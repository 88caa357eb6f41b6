from pathlib import Path

from claimbook.run.project import Project

# Only the lemma says anything about f, so a proof cannot do without it.
BASE = """
from claimbook import *

f = symbol("f", Maps(Reals, Reals))

@cited("f-large", source="A textbook")
def large():
    return f(real("x")) >= 2

@lemma("f-positive")
def positive():
    return f(real("x")) >= 1

@positive.proof
def _(proof):
    with open("proofs", "a") as log:
        log.write("x")
    proof.conclude(by=large)
"""
SYMBOL = 'f = symbol("f", Maps(Reals, Reals))'


def user(folder, id, by="'f-positive'"):
    folder.claim(f"claims/two/{id}.py", id, "f(x) > 0", expect="conditional", head=SYMBOL, by=by)


def test_a_lemma_is_found_by_id_and_proved_once_for_each_version(folder):
    folder.write("claims/one/base.py", BASE)
    user(folder, "a")
    user(folder, "b")
    lines = folder.lines("verify", "claims/two", "-j1")
    assert [(line["verdict"], line["uses"], line["assumes"]) for line in lines.values()] == 2 * [
        ("conditional", ["f-positive"], ["f-large"])
    ]
    folder.edit("claims/two/a.py", "> 0", "> -1")
    assert folder.ran("claims/two") == {"a"}
    assert Path("proofs").read_text() == "x"
    folder.edit("claims/one/base.py", ">= 2", ">= 0")
    assert folder.verdicts("claims/two") == {"a": "error", "b": "error"}
    attempts = Path("proofs").read_text()
    assert folder.verdicts("claims/two") == {"a": "error", "b": "error"}
    assert Path("proofs").read_text() == attempts


def test_a_lemma_of_a_lemma_is_a_dependency(folder):
    folder.write("claims/one/base.py", BASE)
    user(folder, "middle")
    user(folder, "top", by="'middle'")
    assert (folder.ran("top"), folder.ran("top")) == ({"top"}, set())
    with Project(["top"], cache=Path(".claimbook")) as project:
        project.verify()
        assert [result.id for result in project.library()] == ["f-positive", "middle"]
    folder.edit("claims/one/base.py", "A textbook", "Another")
    assert folder.ran("top") == {"top"}


def test_the_provers_own_lemmas_are_cached_and_replayed(folder):
    folder.claim("claims/a.py", "a", "total(n, lambda i: v[i] ** 2) >= 0", first="v = vector('v', n := size('n'))")
    assert folder.verdicts() == {"a": "proved"}
    assert list(Path(".claimbook").glob("*/lemma-*"))
    lines = folder.lines("recheck").values()
    assert any(line["lemma"] for line in lines)
    assert not any(line["fault"] for line in lines)


def test_a_verified_claim_is_not_proved_again_for_its_users(folder):
    folder.write(
        "claims/one/base.py", BASE.replace('@lemma("f-positive")', '@claim("f-positive", expect="conditional")')
    )
    user(folder, "a")
    assert folder.verdicts("-j1") == {"f-positive": "conditional", "a": "conditional"}
    assert Path("proofs").read_text() == "x"
    assert folder.run("recheck").status == 0


def test_a_circle_across_modules_is_an_error(folder):
    user(folder, "a", by="'b'")
    user(folder, "b", by="'a'")
    lines = folder.lines("verify")
    assert [(line["verdict"], "circular" in line["reason"]) for line in lines.values()] == 2 * [("error", True)]


def test_an_unknown_lemma_points_at_its_use(folder, monkeypatch):
    monkeypatch.setattr("claimbook.run.sources.shipped", lambda _: Path("none"))
    folder.write("claims/one/base.py", BASE)
    user(folder, "a", by="'f-postive'")
    line = folder.lines("verify", "a")["a"]
    assert (line["verdict"], line["fault"]) == ("error", "claims/two/a.py:11")
    assert "did you mean `f-positive`" in line["reason"]


def test_a_lemma_that_was_missing_is_found_once_it_exists(folder, monkeypatch):
    monkeypatch.setattr("claimbook.run.sources.shipped", lambda _: Path("none"))
    user(folder, "middle")
    user(folder, "top", by="'middle'")
    assert folder.verdicts("top") == {"top": "error"}
    folder.write("claims/one/base.py", BASE)
    assert folder.verdicts("top") == {"top": "conditional"}


def test_a_lemma_made_inside_a_proof_is_proved_and_replayed(folder):
    folder.write("claims/one/base.py", BASE)
    inner = "inner = lemma('inner')(lambda: f(real('y')) > 0)"
    steps = f"{inner}\n    inner.proof(lambda proof: proof.conclude(by='f-positive'))\n    proof.conclude(by=inner)"
    user(folder, "a", by="None")
    folder.edit("claims/two/a.py", "proof.have(f(x) > 0, by=None)", steps)
    assert folder.lines("verify", "a")["a"]["uses"] == ["inner"]
    assert folder.run("recheck", "a").status == 0


def test_recheck_replays_lemmas_and_fails_their_users_with_them(folder):
    folder.write("claims/one/base.py", BASE)
    user(folder, "a")
    lines = folder.lines("recheck", "a")
    assert [(line["id"], line["lemma"], line["fault"]) for line in lines.values()] == [
        ("a", False, ""),
        ("f-positive", True, ""),
    ]
    for proof in Path(".claimbook").glob("*/proof-*"):
        proof.unlink()
    assert all(line["fault"] for line in folder.lines("recheck", "a").values())
