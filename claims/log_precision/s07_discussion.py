"""What TC⁰ rules out, and what it does not."""

import itertools
import re
from functools import cache
from typing import TYPE_CHECKING

from claimbook import *

if TYPE_CHECKING:
    from sympy.combinatorics import Permutation

EXPRESSION = "((a|b)(ab*ab*ab*a|b))*"
AT = "Regular Languages and TC⁰"

Languages = Maps(Integers, Truths)  # sets of strings, each read as a number
language_of = symbol("language_of", Maps(Integers, Languages))
in_tc0, in_nc1 = symbol("in_TC0", Maps(Languages, Truths)), symbol("in_NC1", Maps(Languages, Truths))
reduces = symbol("reduces", Maps(Languages, Languages, Truths))


@definition
def expression() -> Real:
    """The regular expression ((a|b)(ab*ab*ab*a|b))*, with its bytes read as one number."""
    return exact(int.from_bytes(EXPRESSION.encode()))


@cache
def letters(number: int) -> "tuple[Permutation, ...]":
    """How a and b permute the live states of an expression's minimal automaton, or nothing if they do not."""
    from greenery import Charclass, parse
    from sympy.combinatorics import Permutation

    automaton = parse(number.to_bytes(-(-number.bit_length() // 8)).decode()).to_fsm().reduce()
    live = sorted(filter(automaton.islive, automaton.states))
    moves = [[automaton.map[state].get(Charclass(letter)) for state in live] for letter in "ab"]
    if any(set(move) != set(live) for move in moves):
        return ()
    return tuple(Permutation([*map(live.index, move)]) for move in moves)


@computed
def encodes_s5(number: int) -> bool:
    """Whether the minimal automaton has 5 states, which a cycles, while b swaps two that are neighbours in the cycle.
    """
    if not letters(number):
        return False
    a, b = letters(number)
    swapped = set(b.support())
    return a.cycle_structure == {5: 1} and len(swapped) == 2 and any(a(state) in swapped for state in swapped)


@computed
def syntactic_group_order(number: int) -> int:
    """The order of the syntactic monoid over a and b, which the letters' actions generate, or 0 if it is no group."""
    from sympy.combinatorics import PermutationGroup

    return int(PermutationGroup(*letters(number)).order()) if letters(number) else 0


@computed
def has_unsolvable_group(number: int) -> bool:
    """Whether the syntactic monoid over a and b is a group that is not solvable."""
    from sympy.combinatorics import PermutationGroup

    return bool(letters(number)) and not PermutationGroup(*letters(number)).is_solvable


@definition
def nc1_complete(L: Map) -> Formula:
    """L is in NC¹, and every language in NC¹ reduces to it by circuits of constant depth."""
    return in_nc1(L) & every(Languages, lambda K: implies(in_nc1(K), reduces(K, L)))


def within_tc0(holds: Map) -> Formula:
    return every(Languages, lambda K: implies(holds(K), in_tc0(K)))


@cited(
    "barrington-regular",
    source="Barrington's theorem; Straubing, Finite Automata, Formal Logic, and Circuit Complexity",
)
def barrington_regular() -> Formula:
    """A regular language whose syntactic monoid is a group that is not solvable is complete for NC¹."""
    r = integer("r")
    given(has_unsolvable_group(r))
    return nc1_complete(language_of(r))


@cited("tc0-closed", source="Closure of TC⁰ under AC⁰ reductions; Vollmer, Introduction to Circuit Complexity")
def tc0_closed() -> Formula:
    """A language that reduces to one in TC⁰, by circuits of constant depth, is in TC⁰."""
    K, L = variables("K L", Languages)
    given(reduces(K, L), in_tc0(L))
    return in_tc0(K)


unformalised(
    "barrington", title="Barrington's theorem", at=AT,
    words="The word problem of the symmetric group S₅ is complete for non-uniform NC¹.",
    reason="The article cites it from the literature, and so does `regex-s5`.",
    needs="a formal theory of branching programs and circuit families.",
)


@claim("regex-s5", title="The expression encodes S₅", at=AT, expect="conditional", rests_on=["barrington"])
def regex_s5() -> Formula:
    """In the minimal automaton of ((a|b)(ab*ab*ab*a|b))*, a is a 5-cycle and b swaps two neighbours. Its syntactic
    monoid is all 120 permutations of the five states, and its language is complete for NC¹.

    The automaton is computed by the library greenery, and the group by SymPy. The language holds the words that fix one
    point, such as ab, so it is not the word problem itself, but it is as hard.
    """
    r = expression()
    return both(encodes_s5(r), syntactic_group_order(r) == 120, nc1_complete(language_of(r)))


@regex_s5.proof
def _(proof: Proof) -> None:
    proof.have(has_unsolvable_group(expression()))
    proof.have(nc1_complete(language_of(expression())), by=barrington_regular(r=expression()))


@claim(
    "regular-beyond-tc0",
    title="A regular language outside TC⁰",
    at=AT,
    expect="conditional",
    rests_on=["regex-s5", "threshold-simulation.construction"],
)
def regular_beyond_tc0() -> Formula:
    """The language of `regex-s5` is in TC⁰ exactly when all of NC¹ is. So if TC⁰ is smaller than NC¹, this regular
    language is outside TC⁰, and no model that decides only languages of TC⁰ decides it.

    The classes are the non-uniform ones. That transformers of logarithmic precision are such a model is the article's
    main theorem, of which we check only instances (`threshold-simulation.construction`).
    """
    L, collapse = language_of(expression()), within_tc0(in_nc1)
    beyond = every(Maps(Languages, Truths), lambda decides: implies(within_tc0(decides), ~decides(L)))
    return iff(in_tc0(L), collapse) & implies(~collapse, beyond)


@regular_beyond_tc0.proof
def _(proof: Proof) -> None:
    L = language_of(expression())
    proof.have(nc1_complete(L), by=regex_s5)
    with proof.block(in_tc0(L)):
        proof.have(within_tc0(in_nc1), by=tc0_closed(L=L))


unformalised(
    "regex-synthesis", title="Writing a matching expression is hard", at=AT, rests_on=["regular-beyond-tc0"],
    words="If TC⁰ is smaller than NC¹, a transformer probably cannot write an expression that matches a given set of "
    "strings.",
    reason="The article offers this as likely, and appeals to a reduction between decision and search, which it does "
    "not build. We do not see one: that matching is hard need not make writing hard, since joining the strings with | "
    "already gives an expression (`regex-synthesis.exact`).",
    needs="a statement of the task, and the reduction.",
)


@computed
def mismatched_sets(longest: int) -> int:
    """For how many nonempty sets of short strings over a and b the joined expression errs, on strings up to one
    longer."""
    strings = ["".join(word) for length in range(longest + 2) for word in itertools.product("ab", repeat=length)]
    short = [string for string in strings if len(string) <= longest]
    sets = (chosen for count in range(1, len(short) + 1) for chosen in itertools.combinations(short, count))
    return sum(tuple(filter(re.compile("|".join(chosen)).fullmatch, strings)) != chosen for chosen in sets)


@claim(
    "regex-synthesis.exact", title="An expression for just the given set", at=AT, expect="bounded", ours=True,
    sizes={"longest": [1, 2]},
)
def exact_synthesis() -> Formula:
    """Joining a set's strings with | gives an expression that matches them and no others.

    Python's own matcher checks it on every nonempty set of strings of these lengths. Finding a short expression is
    another problem, which may well be hard.
    """
    return mismatched_sets(size("longest")) == 0


unformalised(
    "division-in-tc0", title="Division is in TC⁰", at="Division",
    words="Integer division is in uniform TC⁰.",
    reason="The article cites it from Hesse (2001).",
    needs="a formal theory of uniform circuit families.",
)
unformalised(
    "transformers-divide", title="Transformers can divide", at="Introduction", rests_on=["division-in-tc0"],
    words="Since division is in uniform TC⁰, transformers are capable of it in theory.",
    reason="TC⁰ is an upper bound on transformers, so being in it does not put a problem within their reach. The "
    "discussion's weaker wording, that division is not yet shown to be impossible, is right.",
    needs="a transformer that divides.",
)
unformalised(
    "hard-attention-ac0", title="Hard attention is in AC⁰", at="Division",
    words="Transformers with hard attention lie in AC⁰.",
    reason="The article cites it from Hao, Angluin and Frank (2022). It needs attention to pick one position: "
    "averaging over tied positions computes a majority, which is outside AC⁰.",
    needs="a rule for ties, and a formal theory of circuit families.",
)
unformalised(
    "adaptive-computation", title="Adaptive models are stronger", at="Introduction; last section",
    words="Models that are less parallel, or that adapt their computation, lie in a much larger class.",
    reason="No model or class is named, and whether the natural candidates exceed TC⁰ is an open problem.",
    needs="a model and a class.",
)
