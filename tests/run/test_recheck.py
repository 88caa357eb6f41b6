from fractions import Fraction
from pathlib import Path

import pytest
import z3
from msgspec.structs import replace

from claimbook import kernel
from claimbook.kernel import Rejected
from claimbook.run.cache import Cache, key_of
from claimbook.run.derivations import Row, replay, tabulate
from claimbook.run.evidence import fingerprint
from claimbook.run.recheck.second_solver import opinion, smt_lib
from claimbook.run.verdicts import Reached
from claimbook.terms import INT, Definition, apply, call, forall, lam, num, var

COMPUTED = """
from claimbook import *

@computed
def double(k: int) -> int:
    return 2 * k

@claim("table", expect="conditional")
def table():
    return double(2) == 4
"""


def rewrite(kind, id, value_type, change):
    """Alter an entry and seal it again, so that only the replay can notice."""
    cache, key = Cache(Path(".claimbook")), key_of(kind, f"claims/{id}.py", id)
    entry = cache.get(key, value_type)
    cache.put(key, change(entry.value), entry.needs)


def test_each_kind_of_verdict_replays(folder):
    folder.claim("claims/a.py", "a", "exp(x) > x")
    folder.claim("claims/b.py", "b", "x > 0", expect="refuted")
    folder.claim("claims/c.py", "c", "1 / x != 0", expect="undefined")
    folder.claim("claims/d.py", "d", expect="vacuous", first="given(x * x < 0)")
    folder.claim("claims/e.py", "e", "integer('n') * x * x >= 0", expect="bounded", first="given(x == 0)")
    folder.edit("claims/e.py", '"bounded"', '"bounded", sizes={"n": [1, 2]}')
    folder.write("claims/table.py", COMPUTED)
    assert folder.run("verify").status == 0
    lines = folder.lines("recheck")
    assert all(lines[id]["replayed"] and not lines[id]["fault"] for id in [*"abcde", "table"])
    assert lines["a"]["confirmed"] > 0


def test_the_replay_loads_no_search_code_and_no_claim(folder):
    folder.claim("claims/a.py", "a")
    run = folder.python("-c", "import sys, claimbook.cli as cli; print(cli.main(['recheck']), *sys.modules)")
    status, *loaded = run.stdout.splitlines()[-1].split()
    assert status == "0"
    assert {
        name for name in loaded if name.startswith(("claimbook.prove.", "claimbook.refute", "claims", "sympy"))
    } <= {
        "claimbook.prove.derived",
        "claimbook.prove.general",
        "claimbook.prove.goal",
        "claimbook.prove.schemes",
    }


def test_tampering_fails(folder):
    for id in ("damaged", "borrowed", "forged", "honest"):
        folder.claim(f"claims/{id}.py", id, f"x * x >= -{len(id) + 100 * (id == 'forged')}")
    folder.claim("claims/promoted.py", "promoted", "x > 0")
    folder.run("verify")
    cache = Cache(Path(".claimbook"))
    cache.path(key_of("evidence", "claims/damaged.py", "damaged")).write_bytes(b"x")
    other = cache.get(key_of("evidence", "claims/honest.py", "honest"), list[Row]).value
    rewrite("evidence", "borrowed", list[Row], lambda _: other)
    rewrite("evidence", "forged", list[Row], lambda rows: [(k, "0x6a" if t == "-0x6a" else t, p) for k, t, p in rows])
    rewrite("result", "promoted", Reached, lambda kept: replace(kept, result=replace(kept.result, verdict="proved")))
    faults = {id: line["fault"] for id, line in folder.lines("recheck").items()}
    assert faults["honest"] == ""
    assert "missing or was altered" in faults["damaged"]
    assert "something other" in faults["borrowed"]
    assert faults["forged"]
    assert faults["promoted"] == "the evidence supports refuted, not proved"


def test_damage_is_reported_even_where_verifying_repairs_it(folder):
    folder.claim("claims/a.py", "a")
    folder.run("verify")
    for entry in Path(".claimbook").glob("*/*.entry"):
        entry.write_bytes(entry.read_bytes() + b" ")
    assert [folder.run("recheck").status for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(("answer", "status", "told"), [("sat", 1, "disagrees"), ("unknown", 0, "could not decide")])
def test_the_second_solver_has_its_say(folder, monkeypatch, answer, status, told):
    monkeypatch.setattr("claimbook.run.recheck.replaying.opinion", lambda _: answer)
    folder.claim("claims/a.py", "a")
    run = folder.run("recheck")
    assert run.status == status
    assert told in run.out


def test_cvc5_tells_valid_from_invalid():
    script = "(declare-fun x () Real) (assert (< (* x x) {}))"
    assert [opinion(smt_lib(script.format(bound), "real")) for bound in ("0.0", "1.0")] == ["unsat", "sat"]


def test_exported_steps_stand_alone(folder):
    folder.claim("claims/a.py", "a")
    steps = folder.lines("recheck", "--export", "steps")["a"]["confirmed"]
    files = list(Path("steps").glob("a-*.smt2"))
    assert len(files) == steps > 0
    for file in files:
        solver = z3.Solver()
        solver.from_string(file.read_text())
        assert solver.check() == z3.unsat


def test_a_long_derivation_with_huge_numbers_survives_the_table():
    x = var("x")
    shifted = call(Definition("shifted", lam(x, x + num(Fraction(10**5000, 3)))), x)
    theorem = kernel.unfold(shifted, None)
    for _ in range(3000):
        theorem = kernel.remark(theorem, "again")
    assert replay(tabulate(theorem, str), None).formula is theorem.formula


def test_a_table_cannot_smuggle_in_an_ill_sorted_binder():
    x = var("x")
    rows = tabulate(forall([x], x >= 0), str)
    [use] = [k for k, row in enumerate(rows) if row[:2] == ("term", "bound")]
    moved = [(kind, label, [part + 1 for part in parts]) for kind, label, parts in rows]
    moved[use][2][1] = 0
    with pytest.raises(Rejected):
        replay([("sort", "int", []), *moved], None)


def test_a_fingerprint_sees_sorts_and_the_values_of_definitions():
    x, n = var("x"), var("x", INT)
    formulas = [x >= 0, n >= 0, *(call(Definition("f", lam(x, x + k)), x) >= 0 for k in (1, 2))]
    assert len(set(map(fingerprint, formulas))) == 4
    assert fingerprint(apply(lam(x, x >= 0), x)) == fingerprint(formulas[0])
