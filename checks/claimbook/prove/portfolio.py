"""The only way into the provers: a table of methods, tried in order.

A method is loaded when it is first tried, so an easy goal pays for no hard one.
"""

from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from math import inf
from typing import NamedTuple

from claimbook.kernel import Rejected, Theorem
from claimbook.prove import when
from claimbook.prove.goal import Goal
from claimbook.terms import SortError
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


METHODS = (
    Method("any", "introduction:by_introduction", when.is_statement),
    Method("any", "introduction:by_opposite", when.denies_an_order),
    Method("any", "congruence:by_structure", lambda goal: is_respect(goal.formula)),
    Method("any", "derivatives:by_table", when.has_derivative, 0.8),
    Method("any", "derivatives:by_slope", when.asks_for_a_number, 0.5),
    Method("any", "closed:by_evaluation", lambda goal: when.is_closed(goal) and not when.is_quantified_step(goal), 0.2),
    Method("any", "logic.steps:by_instances", lambda goal: goal.is_step and goal.thorough, 0.5),
    Method("any", "closed:by_evaluation", when.all_of(when.is_closed, when.is_quantified_step), 0.2),
    Method("any", "relevance:by_own_facts", when.all_of(when.is_arithmetic, when.has_other_facts), 0.3),
    Method("any", "arithmetic:by_arithmetic", when.is_arithmetic),
    Method("any", "logic.steps:by_instances", lambda goal: not goal.thorough),
    Method("any", "generalising:by_generalising", lambda goal: when.longest(goal) > MAX_WRITTEN_OUT, 0.85),
    Method("any", "witnesses:by_witness", when.asks_for_a_number, 0.6),
    Method("any", "logic.steps:by_instances", when.has_logic, 0.5),
    Method("any", "congruence:by_equal_arguments", when.has_maps_on_arrays, 0.3),
    Method("any", "logic.steps:by_logic", lambda goal: goal.is_step and goal.thorough, 0.4),
    Method("any", "reordering:by_reordering", when.has_nested_sums, 0.2, 1),
    Method("any", "relevance:by_own_facts", lambda goal: not goal.is_scalar and when.has_other_facts(goal), 0.4),
    Method("any", "reductions.parts:by_independent_parts", when.compares_arrays, 0.6),
    Method("any", "reductions.naming:by_naming_sizes", when.has_arrays, 0.5),
    Method("any", "indexed:by_sums", lambda goal: when.has_arrays(goal) and goal.budget.left <= BRIEF_SECONDS, 0.7),
    Method("any", "lemmas:by_lemmas", lambda goal: goal.thorough and not goal.is_scalar, 0.3, 1.5),
    Method("any", "generalising:by_generalising", lambda goal: 0 < when.longest(goal) <= MAX_WRITTEN_OUT, 0.4),
    Method("any", "indexed:by_sums", when.has_arrays, 0.9, 20),
    Method("any", "logic.steps:by_logic", lambda goal: goal.thorough and not goal.is_step),
    # Formulas with no quantifier, in which whatever is not arithmetic is an unknown number.
    Method("arithmetic", "arithmetic:by_arithmetic"),
    Method("numbers", "arithmetic:by_solver", share=0.3, at_most=0.1),
    Method("numbers", "reductions.plainer:by_plainer_terms", share=0.6),
    Method("numbers", "analysis.search:by_screening"),
    Method("numbers", "lemmas:by_lemmas", lambda goal: goal.library.tagged is not tuple, 0.2, 1),
    Method("numbers", "reductions.monotone:by_conjuncts", lambda goal: goal.formula.op == "and", 0.9),
    Method("numbers", "reductions.solving:by_solving", when.is_transcendental, 0.8),
    Method("numbers", "reductions.monotone:by_monotonicity", when.is_compound, 0.85),
    Method("numbers", "reductions.naming:by_naming", share=0.85),
    Method("numbers", "reductions.jensen:by_jensen", when.is_compound, 0.5),
    Method("numbers", "reductions.parts:by_parts", when.is_compound, 0.85),
    Method("numbers", "reductions.boxes:by_centred_box", when.all_of(when.is_wide, when.is_transcendental), 0.5),
    Method("numbers", "reductions.boxes:by_centred_box", when.all_of(when.is_wide, when.is_algebraic), 0.25),
    Method("numbers", "reductions.holder:by_means", when.all_of(when.is_compound, when.is_algebraic), 0.25),
    Method("numbers", "reductions.holder:by_holder", when.all_of(when.is_compound, when.is_algebraic), 0.4),
    Method("numbers", "reductions.bounding:by_touching_curves", when.is_compound, 0.5),
    Method("numbers", "reductions.monotone:by_squaring", when.is_inequality, 0.3),
    Method("numbers", "reductions.poles:by_poles", when.may_have_poles, 0.6),
    Method("numbers", "reductions.tails:by_inversion", when.is_curve, 0.4),
    Method("numbers", "algebra:by_algebra", when.all_of(when.has_several, when.is_algebraic), 0.8),
    Method("numbers", "algebra:by_algebra", lambda goal: not when.has_several(goal) and when.is_algebraic(goal), 0.4),
    Method("numbers", "algebra:by_algebra", when.all_of(when.has_several, when.is_transcendental), 0.12),
    Method("numbers", "analysis.search:by_analysis", when.is_algebraic),
    Method("numbers", "analysis.search:by_analysis", when.is_transcendental, 0.7),
    Method("numbers", "algebra:by_algebra", when.is_transcendental),
    # One family at a time, for a method that needs a step of another.
    Method("respect", "congruence:by_structure"),
    Method("closed", "closed:by_evaluation"),
    Method("algebra", "algebra:by_algebra"),
    Method("analysis", "analysis.search:by_analysis"),
    Method("sums", "indexed:by_sums"),
    Method("identity", "angles:by_sine", when.relates_angles),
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
