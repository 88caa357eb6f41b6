"""The shapes of goal by which the portfolio says when a method applies."""

from collections.abc import Callable

from claimbook.kernel.calculus import DERIVATIVE
from claimbook.prove.goal import Goal, fixed_lengths
from claimbook.prove.unknowns import unknowns
from claimbook.symbolic.formulas import ORDERS
from claimbook.terms import ANALYTIC, FOLDS, Term, subterms, unfolded
from claimbook.terms.sameness import is_respect


def all_of(*shapes: Callable[[Goal], bool]) -> Callable[[Goal], bool]:
    return lambda goal: all(shape(goal) for shape in shapes)


def is_arithmetic(goal: Goal) -> bool:
    return goal.thorough and goal.is_scalar


def denies_an_order(goal: Goal) -> bool:
    return goal.formula.op == "not" and goal.formula.args[0].op in ORDERS and bool(goal.formula.free)


def is_statement(goal: Goal) -> bool:
    return goal.formula.op in ("forall", "implies") and not (goal.facts or goal.named)


def is_closed(goal: Goal) -> bool:
    return not goal.formula.free and not is_arithmetic(goal)


def is_quantified_step(goal: Goal) -> bool:
    """Evaluation can only sample a quantifier, which is slow, and seldom how an author's step goes."""
    return goal.is_step and any(part.op in ("forall", "exists") for part in subterms(unfolded(goal.formula)))


def has_logic(goal: Goal) -> bool:
    """Definitions are best left folded, for their lemmas. Bare sums go first to the methods that explain themselves."""
    logical = any(part.op in ("call", "forall", "exists") for part in subterms(*goal.terms))
    return logical and goal.thorough and not goal.is_step


def has_arrays(goal: Goal) -> bool:
    parts = subterms(*map(unfolded, goal.terms))
    return goal.thorough and any(part.op in (*FOLDS, "all", "any", "apply") for part in parts)


def asks_for_a_number(goal: Goal) -> bool:
    """In a written step, the author's facts and hints name the value."""
    is_existence = goal.formula.op == "exists" and goal.formula.args[0].sort.argument.numeric
    return is_existence and goal.thorough and not goal.is_step


def has_derivative(goal: Goal) -> bool:
    """A written step has facts about the derivative as it stands."""
    parts = subterms(goal.formula, under_binders=False)
    return not goal.is_step and any(part.op == "call" and part.data == DERIVATIVE for part in parts)


def has_other_facts(goal: Goal) -> bool:
    return goal.thorough and bool(goal.formula.free) and len(goal.own_facts) < len(goal.terms) - 1


def longest(goal: Goal) -> int:
    return max(fixed_lengths(*goal.terms), default=0) if goal.thorough and goal.formula.free else 0


def has_nested_sums(goal: Goal) -> bool:
    sums = (part for part in subterms(unfolded(goal.formula)) if part.op == "sum")
    return goal.thorough and any(inner.op == "sum" for total in sums for inner in subterms(total.args[2]))


def has_maps_on_arrays(goal: Goal) -> bool:
    return goal.thorough and any(map(is_respect, subterms(*goal.terms)))


def is_transcendental(goal: Goal) -> bool:
    def curved(part: Term) -> bool:
        return part.args[1].op != "num" if part.op == "pow" else part.op in ANALYTIC and part.op != "sqrt"

    return goal.formula.op != "eq" and any(curved(p) for p in subterms(*goal.terms, under_binders=False) if p.free)


def relates_angles(goal: Goal) -> bool:
    """Inverse circular functions, with no circular function that the sine would nest."""
    ops = {part.op for part in subterms(goal.formula)}
    return not goal.formula.free and bool(ops & {"asin", "atan"}) and not ops & {"sin", "cos", "tan"}


def is_algebraic(goal: Goal) -> bool:
    return not is_transcendental(goal)


def has_several(goal: Goal) -> bool:
    return len(unknowns(goal.formula)) > 1


def is_inequality(goal: Goal) -> bool:
    return goal.formula.op in ORDERS


def compares_arrays(goal: Goal) -> bool:
    return is_inequality(goal) and has_arrays(goal)


def is_compound(goal: Goal) -> bool:
    return is_inequality(goal) and has_several(goal)


def is_wide(goal: Goal) -> bool:
    """A comparison in more variables than analysis takes to intervals at once."""
    found = unknowns(goal.formula)
    is_comparison = is_inequality(goal) or (goal.formula.op == "ne" and goal.formula.args[0].sort.numeric)
    return is_comparison and len(found) > 3 and all(unknown.op == "var" for unknown in found)


def is_curve(goal: Goal) -> bool:
    """An inequality between functions of one variable."""
    is_plain = [unknown.op for unknown in unknowns(goal.formula)] == ["var"]
    return is_plain and is_inequality(goal) and is_transcendental(goal)


def may_have_poles(goal: Goal) -> bool:
    """Poles can cancel only where a term blows up."""

    def blows_up(part: Term) -> bool:
        is_inverse = part.op == "pow" and not (part.args[1].op == "num" and part.args[1].data >= 0)
        return bool(part.free) and (is_inverse or part.op == "tan" or (part.op == "div" and bool(part.args[1].free)))

    return is_curve(goal) and any(map(blows_up, subterms(unfolded(goal.formula))))
