"""A proof survives another way of writing the statement, and is found by every way in."""

from random import Random

import pytest

from claimbook import *
from claimbook.authoring.library import library_for
from claimbook.budget import Budget
from claimbook.checking.problems import Problem
from claimbook.prove.goal import Goal, Library
from claimbook.prove.portfolio import prove
from claimbook.theory.limits import tends_to
from claimbook.verdict.decide import decide
from claimbook.verdict.ledger import Ledger


def proof_of(claim, given=(), vectors=None):
    formula = Problem("variant", claim, list(given), vectors=vectors or {}).read().statement.formula
    theorem = prove(Goal(formula, (), Budget(10), library_for(None)))
    assert theorem is None or (theorem.formula is formula and not theorem.hypotheses)
    return theorem


def lemmas_of(theorem):
    return {lender.id for lender, _ in theorem.borrowed}


def total_of(entry):
    return f"sum({entry} for i in range(N))"


def each(entry):
    return f"all({entry} for i in range(N))"


# The smaller side, the larger side and the hypotheses. N is the length of x and y.
INEQUALITIES = [
    ("log(1 + a)", "a", ["a > -1"]),
    ("2*a/(2 + a)", "log(1 + a)", ["a >= 0"]),
    ("3*(a*b + b*c + c*a)", "(a + b + c)**2", []),
    ("exp((a + b)/2)", "(exp(a) + exp(b))/2", []),
    (total_of("x[i]") + "**2", "N*" + total_of("x[i]**2"), []),
    (f"abs({total_of('x[i]*y[i]')})", total_of("(x[i]**2 + y[i]**2)/2"), []),
    (total_of("log(x[i])"), total_of("x[i]") + " - N", [each("x[i] > 0")]),
    ("-" + total_of("x[i]*log(x[i])"), "log(N)", [each("x[i] > 0"), total_of("x[i]") + " == 1"]),
]
SPELLINGS = ["{0} <= {1}", "{1} >= {0}", "({0}) - ({1}) <= 0", "not ({0} > {1})", "2*({0}) + 1 <= 1 + ({1})*2"]
IRRELEVANT = [["w > 0", "w*exp(w) < 3"], ["w**2 == a**2 + 1"], [each("z[i] >= w"), "sum(z) <= 5"], []]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("smaller", "larger", "given"), INEQUALITIES)
def test_a_variant_keeps_its_proof(smaller, larger, given, seed):
    random = Random(f"{smaller} {seed}")
    length, given = random.choice(["n", "n", "7", "40"]), [*given, *random.choice(IRRELEVANT)]
    random.shuffle(given)
    claim, *given = (text.replace("N", length) for text in (random.choice(SPELLINGS).format(smaller, larger), *given))
    vectors = {name: length for name in "xyz" if any(f"{name}[" in text for text in (claim, *given))}
    assert proof_of(claim, given, vectors), (claim, given)


def test_a_fixed_length_keeps_a_constant_that_is_special_to_it():
    assert proof_of("sum(x)**2 <= 11*sum(x[i]**2 for i in range(10))", vectors={"x": "10"})


@pytest.mark.parametrize(
    "claim",
    [
        "sum(A[i, j]*A[j, i] for i in range(n) for j in range(n)) "
        "<= sum(A[i, j]**2 for j in range(n) for i in range(n))",
        "sum(x[i]*A[k, i]*A[k, j]*x[j] for i in range(n) for j in range(n) for k in range(n)) >= 0",
    ],
)
def test_nested_sums_are_reordered(claim):
    assert proof_of(claim, vectors={"A": "n,n", "x": "n"})


def test_a_library_lemma_is_found_when_renamed_and_rearranged():
    given = ["all(u[k] >= 0 and v[k] >= 0 for k in range(m))", "a > 1", "b > 1", "1/b + 1/a == 1"]
    norms = "sum(v[k]**b for k in range(m))**(1/b)*sum(u[k]**a for k in range(m))**(1/a)"
    assert "holder" in lemmas_of(proof_of(f"{norms} >= sum(v[k]*u[k] for k in range(m))", given, {"u": "m", "v": "m"}))


@definition
def excess(f: Map, t: Real) -> Real:
    return f(t) - f(0)


def test_a_users_lemma_is_found_with_its_definition_written_out():
    @lemma("decay", automatic=True)
    def decay():
        f, t = function("f", Reals, Reals), real("t")
        given(t >= 0, every(Reals, lambda s: derivative(f, s) <= 0))
        return excess(f, t) <= 0

    @claim("later", expect="proved")
    def later():
        g, a = function("g", Reals, Reals), real("a")
        given(every(Reals, lambda s: derivative(g, s) <= 0))
        return g(0) >= g(a**2)

    assert "decay" in lemmas_of(prove(Goal(later.formula, (), Budget(5), library_for(later))))
    assert prove(Goal(later.formula, (), Budget(0.5), Library())) is None
    assert "decay" not in {lender.id for each in library_for(decay).tagged() for lender, _ in each.borrowed}


def vanishing():
    return tends_to(lambda k: 3 / (k**2 + 2), 0)


def test_a_claim_a_step_and_a_lemma_see_one_library():
    as_claim, as_step, user = (claim(id, expect="proved")(vanishing) for id in ("as-claim", "as-step", "user"))
    as_step.proof(lambda proof: None)
    user.proof(lambda proof: proof.conclude(by=as_claim))
    ledger = Ledger()
    assert [decide(each, ledger, Budget(10)).result.verdict for each in (as_claim, as_step, user)] == ["proved"] * 3
