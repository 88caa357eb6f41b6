"""The ways in which a module might try for `proved` without earning it."""

import pytest

from claimbook import *
from claimbook import kernel
from claimbook.results import Assumption, Math
from claimbook.terms import FALSE, TRUE
from claimbook.verdict.judge import Evidence, Point, judge
from claimbook.verdict.ledger import Debts, Ledger


def stating(conclusion, *hypotheses, id="sample", **options):
    @claim(id, expect="proved", **options)
    def sample():
        x = real("x")
        given(*(hypothesis(x) for hypothesis in hypotheses))
        return conclusion(x)

    return sample


def beyond_search(x):
    """False, but only where no search looks."""
    return sin(x**2 + exp(x)) * 10**30 != floor(x) + pi


def test_proving_some_other_statement_is_no_proof(verdict_of):
    sample = stating(lambda x: x**2 > 0)
    sample.proof(lambda proof, x: proof.have(x**2 >= 0))
    result = verdict_of(sample)
    assert result.verdict == "refuted"
    assert "the claim is false" in result.reason


@pytest.mark.parametrize("theorem", [lambda s: kernel.smt("linear", TRUE), lambda s: kernel.assume(s.formula)])
def test_the_judge_compares_each_theorem_with_the_statement(theorem):
    statement = stating(lambda x: x > 0).statement
    with pytest.raises(ClaimbookError, match="something other"):
        judge(statement, Evidence(proof=theorem(statement)), Ledger())


def test_a_witness_must_be_confirmed_at_its_own_values():
    statement, one = stating(lambda x: x**2 >= 0).statement, exact(1).term
    with pytest.raises(ClaimbookError, match="something other"):
        judge(statement, Evidence(counterexample=Point((one,), kernel.smt("linear", ~FALSE))), Ledger())


def test_contradictory_hypotheses_are_vacuous(verdict_of):
    sample = stating(lambda x: x == 5, lambda x: x > 1, lambda x: x < 0)
    sample.proof(lambda proof: proof.have(false))
    assert verdict_of(sample).verdict == "vacuous"


def test_so_is_a_contradictory_antecedent(verdict_of):
    assert verdict_of(stating(lambda x: implies(x**2 < 0, x == 5))).verdict == "vacuous"


def test_a_proof_cannot_add_a_hypothesis(verdict_of):
    sample = stating(lambda x: x > 0)
    sample.proof(lambda proof, x: given(x > 0))
    with pytest.raises(ClaimbookError, match="cannot add a hypothesis"):
        verdict_of(sample)


def test_a_supposition_ends_with_its_block(verdict_of):
    sample = stating(lambda x: x > 0)

    @sample.proof
    def _(proof, x):
        with proof.block(x > 0):
            supposed = proof.have(x > 0)
        proof.conclude(by=supposed)

    with pytest.raises(ClaimbookError, match="block that has ended"):
        verdict_of(sample)


def test_a_circular_definition_is_refused(verdict_of):
    @definition
    def more(x: Real) -> Real:
        return more(x) + 1

    with pytest.raises(ClaimbookError, match="circular"):
        verdict_of(stating(lambda x: more(x) == 0))


def test_circular_lemmas_are_refused(verdict_of):
    first, second = stating(beyond_search, id="first"), stating(beyond_search, id="second")
    first.proof(lambda proof: proof.conclude(by=second))
    second.proof(lambda proof: proof.conclude(by=first))
    with pytest.raises(ClaimbookError, match="circular"):
        verdict_of(first)


def test_a_false_lemma_proves_nothing(verdict_of):
    wrong, user = stating(lambda x: x > x, id="wrong"), stating(beyond_search)
    user.proof(lambda proof, x: proof.conclude(by=wrong(x=x)))
    with pytest.raises(ClaimbookError, match="`wrong` is not proved"):
        verdict_of(user)


def test_dividing_by_zero_is_undefined_even_where_it_would_cancel(verdict_of):
    result = verdict_of(stating(lambda x: 0 * (1 / x) == 0))
    assert (result.verdict, result.witness.values) == ("undefined", {"x": "0"})


def test_a_step_cannot_divide_by_zero(verdict_of):
    sample = stating(lambda x: x == 1, lambda x: x**2 == x)
    sample.proof(lambda proof, x: proof.chain(x, "==", x**2 / x, "==", x / x, "==", 1))
    assert verdict_of(sample).verdict == "refuted"


def test_a_division_inside_a_definition_counts(verdict_of):
    @definition
    def inverse(x: Real) -> Real:
        return 1 / x

    assert verdict_of(stating(lambda x: inverse(x) == inverse(x))).verdict == "undefined"


def test_an_index_out_of_range_is_undefined(verdict_of):
    @claim("past-the-end", expect="proved")
    def sample():
        x = vector("x", n := size("n"))
        return x[n] == x[n]

    assert verdict_of(sample).verdict == "undefined"


def test_pythons_true_is_not_a_statement(verdict_of):
    with pytest.raises(ClaimbookError, match="Python's True"):
        verdict_of(stating(lambda x: 1 < 2))


def test_a_citation_makes_a_verdict_conditional_and_cannot_be_the_claim(verdict_of):
    special = symbol("special", Maps(Reals, Truths))

    @cited("all-special", source="a textbook")
    def all_special():
        return special(real("x"))

    user, same = stating(lambda x: special(x + 1)), stating(special)
    user.proof(lambda proof: proof.conclude(by=all_special))
    same.proof(lambda proof: proof.conclude(by=all_special))
    result = verdict_of(user)
    assert (result.verdict, [each.id for each in result.assumes]) == ("conditional", ["all-special"])
    with pytest.raises(ClaimbookError, match="is the claim itself"):
        verdict_of(same)


def test_a_computation_at_some_sizes_is_bounded(verdict_of):
    @computed
    def odd_sum(n: int) -> int:
        return sum(range(1, 2 * n, 2))

    def squares(offset):
        @claim("odd-sums", expect="bounded", sizes={"n": [1, 2, 5]})
        def sample():
            return odd_sum(n := size("n")) == n**2 + offset

        return verdict_of(sample)

    result = squares(0)
    assert (result.verdict, result.scope, result.assumes[0].kind) == ("bounded", "n = 1, 2, 5", "computation")
    assert squares(1).verdict not in ("bounded", "conditional", "proved")


def test_a_citation_is_known_by_its_formula_however_it_was_printed():
    def debts(text, key):
        return Debts(assumes=(Assumption("theorem", "cited", statement=Math(text, text), key=key),))

    assert len(Debts.merged([debts("forall(lambda x: p(x))", 1), debts("forall(lambda y: p(y))", 1)]).assumes) == 1
    with pytest.raises(ClaimbookError, match="one name"):
        Debts.merged([debts("p", 1), debts("q", 2)])
