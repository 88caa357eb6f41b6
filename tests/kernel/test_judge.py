"""The judge and the ledger, given evidence by hand."""

from contextlib import suppress
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from claimbook import kernel
from claimbook.errors import ClaimbookError
from claimbook.kernel.definedness import well_defined
from claimbook.results import Assumption
from claimbook.terms import *
from claimbook.verdict.judge import Evidence, Point, impossible, judge, required
from claimbook.verdict.ledger import Debts, Ledger

x, n, f = var("x"), var("n", INT), var("f", arrow(REAL, REAL))


def stating(conclusion, *hypotheses, variables=(x,)):
    return Statement.of(map(Variable, variables), hypotheses, conclusion)


SAMPLE, ASSUMED = stating(1 / x > 1, x > -1), Assumption("assumed", "cited")


def holds_at(statement, aim, *values):
    goal = required(statement, aim, tuple(map(num, values)))
    return kernel.evaluate(goal, 64).formula is goal


def test_a_constant_map_does_not_hide_an_undefined_argument():
    statement = stating(apply(f, 1 / x) > 0, variables=(f, x))
    assert not holds_at(statement, "counterexample", lam(x, ZERO), 0)
    assert holds_at(statement, "undefined", lam(x, ZERO), 0)
    assert holds_at(statement, "counterexample", lam(x, ZERO), 1)


@dataclass(frozen=True)
class Lemma:
    """Stands for a claim; `proof` makes its theorem."""

    id: str
    formula: Term
    proof: object = None

    def derive(self, ledger, budget):
        return self.proof()


class Trusting(Ledger):
    """Takes each lemma as proved, so that a test can hand the judge any theorem."""

    def recall(self, lemma):
        return Debts(assumes=(ASSUMED,) if lemma.id == "assumed" else ())


def granted(formula, id="lemma"):
    return kernel.borrow(Lemma(id, formula))


def evidence_for(statement, names, assumed=""):
    formulas = {"proof": statement.formula, "definedness": well_defined(statement), "vacuity": impossible(statement)}
    evidence, values = Evidence(), (ONE,) * len(statement.variables)
    for name in names.split():
        id = "assumed" if name == assumed else name
        theorem = granted(formulas[name] if name in formulas else required(statement, name, values), id)
        setattr(evidence, name, theorem if name in formulas else Point(values, theorem))
    return evidence


@pytest.mark.parametrize(
    ("names", "verdict"),
    [
        ("", "open"),
        ("proof", "open"),
        ("proof example", "open"),
        ("proof definedness", "open"),
        ("definedness example", "open"),
        ("proof definedness example", "proved"),
        ("vacuity", "open"),
        ("vacuity definedness", "vacuous"),
        ("vacuity definedness proof", "vacuous"),
        ("counterexample", "refuted"),
        ("counterexample undefined", "undefined"),
        ("proof example undefined", "undefined"),
        ("proof counterexample", "error"),
        ("definedness undefined", "error"),
        ("vacuity example", "error"),
        ("vacuity counterexample", "error"),
    ],
)
def test_each_verdict_needs_all_of_its_evidence(names, verdict):
    assert judge(SAMPLE, evidence_for(SAMPLE, names), Trusting()).verdict == verdict


@pytest.mark.parametrize("name", ["proof", "definedness", "example"])
def test_an_assumption_anywhere_makes_a_proof_conditional(name):
    judgement = judge(SAMPLE, evidence_for(SAMPLE, "proof definedness example", name), Trusting())
    assert (judgement.verdict, judgement.denial, judgement.debts.assumes) == ("conditional", None, (ASSUMED,))


@pytest.mark.parametrize(
    ("names", "assumed", "denial"),
    [
        ("counterexample", "counterexample", "refuted"),
        ("undefined", "undefined", "undefined"),
        ("vacuity definedness", "vacuity", "vacuous"),
        ("vacuity definedness", "definedness", "vacuous"),
    ],
)
def test_an_assumption_makes_a_denial_conditional(names, assumed, denial):
    judgement = judge(SAMPLE, evidence_for(SAMPLE, names, assumed), Trusting())
    assert (judgement.verdict, judgement.denial, judgement.debts.assumes) == ("conditional", denial, (ASSUMED,))


def test_a_size_that_is_conditionally_denied_is_not_in_a_scope():
    statement, size = stating(x / n > 0, x > 0, variables=(n, x)), ((n, ONE),)
    case = evidence_for(statement.at(dict(size)), "counterexample", "counterexample")
    assert judge(statement, Evidence(cases=[(size, case)]), Trusting()).verdict == "open"


@pytest.mark.parametrize("name", ["proof", "definedness", "vacuity", "example", "counterexample", "undefined"])
def test_evidence_for_another_statement_is_refused(name):
    with pytest.raises(ClaimbookError, match="something other"):
        judge(stating(1 / x > 2, x > -2), evidence_for(SAMPLE, name), Trusting())


@pytest.mark.parametrize(
    ("value", "aims"),
    [
        (-2, set()),
        (0, {"example", "undefined"}),
        (2, {"example", "counterexample"}),
        (ONE / 2, {"example"}),
        (ONE / 0, set()),
    ],
    ids=range(5),
)
def test_what_each_kind_of_point_must_meet(value, aims):
    def confirmed(aim):
        with suppress(kernel.Rejected):
            return holds_at(SAMPLE, aim, value)

    assert set(filter(confirmed, ["example", "counterexample", "undefined"])) == aims


def test_an_example_gives_the_hypotheses_a_value():
    assert not holds_at(stating(TRUE, (1 / x > 0) | TRUE), "example", 0)


@pytest.mark.parametrize("values", [(), (ONE, ONE), (x,)], ids=len)
def test_a_point_has_one_closed_value_for_each_variable(values):
    with pytest.raises(ClaimbookError, match="a value for each"):
        required(SAMPLE, "counterexample", values)


def test_a_point_cannot_take_the_integers_to_be_the_reals():
    evidence = Evidence(counterexample=Point((ONE,), granted(TRUE), ((INT, REAL),)))
    with pytest.raises(ClaimbookError, match="not a space"):
        judge(stating(n * n >= n, variables=(n,)), evidence, Trusting())


@pytest.mark.parametrize(
    ("cases", "verdict"),
    [
        (["proof definedness example"] * 2, "bounded"),
        (["proof definedness example", "vacuity definedness"], "bounded"),
        (["vacuity definedness"], "open"),
        (["proof definedness example", "proof example"], "open"),
        (["proof definedness example", "counterexample"], "open"),
    ],
)
def test_every_size_in_the_scope_must_be_settled(cases, verdict):
    statement = stating(x / n > 0, x > 0, variables=(n, x))
    sizes = [((n, num(k + 1)),) for k in range(len(cases))]
    each = [(size, evidence_for(statement.at(dict(size)), names)) for size, names in zip(sizes, cases, strict=True)]
    assert judge(statement, Evidence(cases=each), Trusting()).verdict == verdict


@pytest.mark.parametrize("sizes", [(), ((x, ONE),), ((var("m", INT), ONE),), ((n, make("floor", x)),)], ids=range(4))
def test_a_size_is_a_whole_number_for_a_declared_integer(sizes):
    with pytest.raises(ClaimbookError, match="whole numbers"):
        judge(stating(x > n, variables=(n, x)), Evidence(cases=[(sizes, Evidence())]), Trusting())


@pytest.mark.parametrize(
    "proof",
    [
        lambda: kernel.assume(FALSE),
        lambda: kernel.smt("linear", TRUE),
        lambda: SimpleNamespace(formula=FALSE, hypotheses=frozenset()),
    ],
)
def test_a_lemma_needs_a_theorem_of_its_own_formula(proof):
    with pytest.raises(ClaimbookError, match="proves something else"):
        Ledger().debts(kernel.borrow(Lemma("false", FALSE, proof)))


def test_a_lemma_that_changed_since_it_was_borrowed_is_refused():
    with pytest.raises(ClaimbookError, match="not a lemma"):
        Ledger().settle(Lemma("true", TRUE, lambda: kernel.smt("linear", TRUE)), FALSE)


def test_a_lender_with_no_proof_is_refused():
    with pytest.raises(ClaimbookError, match="not a lemma"):
        Ledger().debts(kernel.borrow(type("Bare", (), {"id": "bare", "formula": FALSE})()))


def test_axioms_are_listed_through_a_lemma():
    lemma = Lemma("positive", kernel.axiom("exp_positive").formula, lambda: kernel.axiom("exp_positive"))
    debts = Ledger().debts(kernel.borrow(lemma))
    assert (debts.uses, debts.trusts) == (("positive",), ("axiom:exp_positive", "rule:axiom", "rule:borrow"))
