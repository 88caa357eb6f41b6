"""The only way into the provers: a table of methods, tried in order.

A method is loaded when it is first tried, so an easy goal pays for no hard one.
"""

from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from math import inf
from typing import NamedTuple

from claimbook.kernel import Rejected, Theorem
from claimbook.kernel.calculus import DERIVATIVE
from claimbook.prove.goal import Goal, fixed_lengths
from claimbook.prove.unknowns import unknowns
from claimbook.symbolic.formulas import ORDERS
from claimbook.terms import ANALYTIC, FOLDS, SortError, Term, subterms, unfolded
from claimbook.terms.sameness import is_respect

# A direct proof is tried before the library only in a brief attempt. A long one must not be cut in two.
BRIEF_SECONDS = 1.5
MAX_WRITTEN_OUT = 4  # a longer sum is easier at every length than written out


class Hopeless(Exception):
    """Raised by a method that knows that the rest of its group would fail too."""


class Method(NamedTuple):
    group: str
    home: str  # "module:function" under `methods`, from a goal to a theorem of its formula, or None
    applies: Callable[[Goal], bool] = lambda _: True
    share: float = 1.0  # its cost, as a share of the budget that is left
    at_most: float = inf  # and in seconds

    def __call__(self, goal: Goal) -> Theorem | None:
        module, _, function = self.home.partition(":")
        search = getattr(import_module(f"claimbook.prove.methods.{module}"), function)
        # A polynomial may be too large to expand, and guesses in floats may overflow. Neither is the claim's fault.
        with suppress(Rejected, SortError, ArithmeticError, RecursionError):
            theorem: Theorem | None = search(goal.but(budget=goal.budget.part(self.share, at_most=self.at_most)))
            return theorem
        return None


def _is_arithmetic(goal: Goal) -> bool:
    return goal.thorough and goal.is_scalar


def _denies_an_order(goal: Goal) -> bool:
    return goal.formula.op == "not" and goal.formula.args[0].op in ORDERS and bool(goal.formula.free)


def _is_statement(goal: Goal) -> bool:
    return goal.formula.op in ("forall", "implies") and not (goal.facts or goal.named)


def _is_closed(goal: Goal) -> bool:
    return not goal.formula.free and not _is_arithmetic(goal)


def _is_quantified_step(goal: Goal) -> bool:
    """Evaluation can only sample a quantifier, which is slow, and seldom how an author's step goes."""
    return goal.is_step and any(part.op in ("forall", "exists") for part in subterms(unfolded(goal.formula)))


def _has_logic(goal: Goal) -> bool:
    """Definitions are best left folded, for their lemmas. Bare sums go first to the methods that explain themselves."""
    logical = any(part.op in ("call", "forall", "exists") for part in subterms(*goal.terms))
    return logical and goal.thorough and not goal.is_step


def _has_arrays(goal: Goal) -> bool:
    parts = subterms(*map(unfolded, goal.terms))
    return goal.thorough and any(part.op in (*FOLDS, "all", "any", "apply") for part in parts)


def _asks_for_a_number(goal: Goal) -> bool:
    """In a written step, the author's facts and hints name the value."""
    is_existence = goal.formula.op == "exists" and goal.formula.args[0].sort.argument.numeric
    return is_existence and goal.thorough and not goal.is_step


def _has_derivative(goal: Goal) -> bool:
    """A written step has facts about the derivative as it stands."""
    parts = subterms(goal.formula, under_binders=False)
    return not goal.is_step and any(part.op == "call" and part.data == DERIVATIVE for part in parts)


def _has_other_facts(goal: Goal) -> bool:
    return goal.thorough and bool(goal.formula.free) and len(goal.own_facts) < len(goal.terms) - 1


def _longest(goal: Goal) -> int:
    return max(fixed_lengths(*goal.terms), default=0) if goal.thorough and goal.formula.free else 0


def _has_nested_sums(goal: Goal) -> bool:
    sums = (part for part in subterms(unfolded(goal.formula)) if part.op == "sum")
    return goal.thorough and any(inner.op == "sum" for total in sums for inner in subterms(total.args[2]))


def _has_maps_on_arrays(goal: Goal) -> bool:
    return goal.thorough and any(map(is_respect, subterms(*goal.terms)))


def _is_transcendental(goal: Goal) -> bool:
    def curved(part: Term) -> bool:
        return part.args[1].op != "num" if part.op == "pow" else part.op in ANALYTIC and part.op != "sqrt"

    return goal.formula.op != "eq" and any(curved(p) for p in subterms(*goal.terms, under_binders=False) if p.free)


def _relates_angles(goal: Goal) -> bool:
    """Inverse circular functions, with no circular function that the sine would nest."""
    ops = {part.op for part in subterms(goal.formula)}
    return not goal.formula.free and bool(ops & {"asin", "atan"}) and not ops & {"sin", "cos", "tan"}


def _is_algebraic(goal: Goal) -> bool:
    return not _is_transcendental(goal)


def _has_several(goal: Goal) -> bool:
    return len(unknowns(goal.formula)) > 1


def _is_inequality(goal: Goal) -> bool:
    return goal.formula.op in ("le", "lt", "ge", "gt")


def _compares_arrays(goal: Goal) -> bool:
    return _is_inequality(goal) and _has_arrays(goal)


def _is_compound(goal: Goal) -> bool:
    return _is_inequality(goal) and _has_several(goal)


def _is_wide(goal: Goal) -> bool:
    """A comparison in more variables than analysis takes to intervals at once."""
    found = unknowns(goal.formula)
    is_comparison = _is_inequality(goal) or (goal.formula.op == "ne" and goal.formula.args[0].sort.numeric)
    return is_comparison and len(found) > 3 and all(unknown.op == "var" for unknown in found)


def _is_curve(goal: Goal) -> bool:
    """An inequality between functions of one variable."""
    is_plain = [unknown.op for unknown in unknowns(goal.formula)] == ["var"]
    return is_plain and _is_inequality(goal) and _is_transcendental(goal)


METHODS = (
    Method("any", "introduction:by_introduction", _is_statement),
    Method("any", "introduction:by_opposite", _denies_an_order),
    Method("any", "congruence:by_structure", lambda goal: is_respect(goal.formula)),
    Method("any", "derivatives:by_table", _has_derivative, 0.8),
    Method("any", "derivatives:by_slope", _asks_for_a_number, 0.5),
    Method("any", "closed:by_evaluation", lambda goal: _is_closed(goal) and not _is_quantified_step(goal), 0.2),
    Method("any", "logic.steps:by_instances", lambda goal: goal.is_step and goal.thorough, 0.5),
    Method("any", "closed:by_evaluation", lambda goal: _is_closed(goal) and _is_quantified_step(goal), 0.2),
    Method("any", "relevance:by_own_facts", lambda goal: _is_arithmetic(goal) and _has_other_facts(goal), 0.3),
    Method("any", "arithmetic:by_arithmetic", _is_arithmetic),
    Method("any", "logic.steps:by_instances", lambda goal: not goal.thorough),
    Method("any", "generalising:by_generalising", lambda goal: _longest(goal) > MAX_WRITTEN_OUT, 0.85),
    Method("any", "witnesses:by_witness", _asks_for_a_number, 0.6),
    Method("any", "logic.steps:by_instances", _has_logic, 0.5),
    Method("any", "congruence:by_equal_arguments", _has_maps_on_arrays, 0.3),
    Method("any", "logic.steps:by_logic", lambda goal: goal.is_step and goal.thorough, 0.4),
    Method("any", "reordering:by_reordering", _has_nested_sums, 0.2, 1),
    Method("any", "relevance:by_own_facts", lambda goal: not goal.is_scalar and _has_other_facts(goal), 0.4),
    Method("any", "reductions.parts:by_independent_parts", _compares_arrays, 0.6),
    Method("any", "reductions.naming:by_naming_sizes", _has_arrays, 0.5),
    Method("any", "indexed:by_sums", lambda goal: _has_arrays(goal) and goal.budget.left <= BRIEF_SECONDS, 0.7),
    Method("any", "lemmas:by_lemmas", lambda goal: goal.thorough and not goal.is_scalar, 0.3, 1.5),
    Method("any", "generalising:by_generalising", lambda goal: 0 < _longest(goal) <= MAX_WRITTEN_OUT, 0.4),
    Method("any", "indexed:by_sums", _has_arrays, 0.9, 20),
    Method("any", "logic.steps:by_logic", lambda goal: goal.thorough and not goal.is_step),
    # Formulas with no quantifier, in which whatever is not arithmetic is an unknown number.
    Method("arithmetic", "arithmetic:by_arithmetic"),
    Method("numbers", "arithmetic:by_solver", share=0.3, at_most=0.1),
    Method("numbers", "reductions.plainer:by_plainer_terms", share=0.6),
    Method("numbers", "analysis.search:by_screening"),
    Method("numbers", "lemmas:by_lemmas", lambda goal: goal.library.tagged is not tuple, 0.2, 1),
    Method("numbers", "reductions.monotone:by_conjuncts", lambda goal: goal.formula.op == "and", 0.9),
    Method("numbers", "reductions.solving:by_solving", _is_transcendental, 0.8),
    Method("numbers", "reductions.monotone:by_monotonicity", _is_compound, 0.85),
    Method("numbers", "reductions.naming:by_naming", share=0.85),
    Method("numbers", "reductions.jensen:by_jensen", _is_compound, 0.5),
    Method("numbers", "reductions.parts:by_parts", _is_compound, 0.85),
    Method("numbers", "reductions.boxes:by_centred_box", lambda goal: _is_wide(goal) and _is_transcendental(goal), 0.5),
    Method("numbers", "reductions.boxes:by_centred_box", lambda goal: _is_wide(goal) and _is_algebraic(goal), 0.25),
    Method("numbers", "reductions.holder:by_means", lambda goal: _is_compound(goal) and _is_algebraic(goal), 0.25),
    Method("numbers", "reductions.holder:by_holder", lambda goal: _is_compound(goal) and _is_algebraic(goal), 0.4),
    Method("numbers", "reductions.bounding:by_touching_curves", _is_compound, 0.5),
    Method("numbers", "reductions.monotone:by_squaring", _is_inequality, 0.3),
    Method("numbers", "reductions.poles:by_poles", _is_curve, 0.6),
    Method("numbers", "reductions.tails:by_inversion", _is_curve, 0.4),
    Method("numbers", "algebra:by_algebra", lambda goal: _has_several(goal) and _is_algebraic(goal), 0.8),
    Method("numbers", "algebra:by_algebra", lambda goal: not _has_several(goal) and _is_algebraic(goal), 0.4),
    Method("numbers", "algebra:by_algebra", lambda goal: _has_several(goal) and _is_transcendental(goal), 0.12),
    Method("numbers", "analysis.search:by_analysis", _is_algebraic),
    Method("numbers", "analysis.search:by_analysis", _is_transcendental, 0.7),
    Method("numbers", "algebra:by_algebra", _is_transcendental),
    # One family at a time, for a method that needs a step of another.
    Method("respect", "congruence:by_structure"),
    Method("closed", "closed:by_evaluation"),
    Method("algebra", "algebra:by_algebra"),
    Method("analysis", "analysis.search:by_analysis"),
    Method("sums", "indexed:by_sums"),
    Method("identity", "angles:by_sine", _relates_angles),
    Method("identity", "analysis.search:by_closed_identity"),
    Method("logic", "logic.steps:by_instances", share=0.5),
    Method("logic", "logic.steps:by_logic"),
)


def prove(goal: Goal, group: str = "any") -> Theorem | None:
    """A theorem of exactly the goal's formula, by the methods of one group."""
    with suppress(Hopeless):
        for method in METHODS:
            if method.group == group and not goal.budget.spent and method.applies(goal) and (theorem := method(goal)):
                return theorem
    return None


def demand(goal: Goal, group: str = "any") -> Theorem:
    """For a step that is known to succeed."""
    if theorem := prove(goal, group):
        return theorem
    raise Rejected("the step is undecided")
