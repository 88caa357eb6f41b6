"""Changes of variables: a term that the goal treats as a whole becomes an unknown, with a range of its own."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.kernel.normal import normal
from claimbook.numeric.enclosures import enclose, numeric_bounds
from claimbook.numeric.sampling.bounds import written_bounds
from claimbook.prove.attempts import first_proof
from claimbook.prove.derived import chain, close, follows
from claimbook.prove.facts import applications, facts_about
from claimbook.prove.goal import Goal
from claimbook.prove.methods.reductions.sides import Sides, need, sides_of
from claimbook.prove.unknowns import unknowns
from claimbook.symbolic.formulas import ORDERS
from claimbook.terms import INT, ONE, ZERO, Term, fresh, substitute, subterms

RANGE_EFFORT, HIGH_POWER = 20_000, 10


def by_naming(goal: Goal) -> Theorem | None:
    """With one variable, analysis makes such changes itself."""
    finders = (_confining, _coordinates, _bridges, _bases) if len(goal.formula.free) > 1 else (_bridges,)
    choices = ([term for term in find(goal) if not _is_rescaling(term)] for find in finders)
    return first_proof(filter(None, choices), lambda terms: _renamed(goal, terms, "arithmetic"), goal.budget)


def by_naming_sizes(goal: Goal) -> Theorem | None:
    """A claim about n**2 or 2*n terms may be one about any number of them, which induction can reach."""
    sizes = [term for term in _confining(goal) if term.sort is INT and term.op in ("mul", "pow")]
    return _renamed(goal, sizes, "sums") if sizes else None


def _is_rescaling(term: Term) -> bool:
    """Such as 2*x + 1, which is no harder than x."""
    return len(term.free) == 1 and all(part.op in ("add", "mul", "num", "var") for part in subterms(normal(term)))


def _ends(formula: Term) -> list[Term]:
    """The constant, if the formula only compares a variable with one."""
    return [bound.value for side, bound in written_bounds(formula) if side.op == "var" and not bound.value.free]


def _essentials(goal: Goal) -> list[Term]:
    return [goal.formula, *(fact.formula for fact in goal.facts if not _ends(fact.formula))]


def _repeated(goal: Goal) -> list[Term]:
    """The compound numbers that are written more than once, the largest first."""
    uses = Counter(arg for part in subterms(*_essentials(goal)) for arg in part.args)
    numbers = (term for term, count in uses.items() if count > 1 and term.args and term.sort.numeric and term.free)
    plain = (term for term in numbers if not term.loose and all(unknown.op == "var" for unknown in unknowns(term)))
    return sorted(plain, key=lambda term: -term.size)


def _vanishing(terms: Sequence[Term], goal: Goal) -> frozenset[Term]:
    """The variables that occur only inside the terms, and in their own bounds."""
    hidden = dict.fromkeys(terms, ZERO)
    inside = frozenset[Term]().union(*(term.free for term in terms))
    return inside.difference(*(substitute(formula, hidden).free for formula in _essentials(goal)))


def _confining(goal: Goal) -> list[Term]:
    """The largest repeated terms whose variables occur nowhere else."""
    found: list[Term] = []
    for term in _repeated(goal):
        is_new = term.free <= goal.formula.free and not any(term.free & other.free for other in found)
        if is_new and _vanishing([term], goal) == term.free:
            found.append(term)
    return found


def _coordinates(goal: Goal) -> list[Term]:
    """Such as x + y, y + z and z + x, if together they take the place of as many variables."""
    mixed = [term for term in _repeated(goal) if len(term.free) > 1]
    innermost = [term for term in mixed if not any(other in subterms(*term.args) for other in mixed)]
    return innermost if len(innermost) <= len(_vanishing(innermost, goal)) else []


def _bridges(goal: Goal) -> list[Term]:
    """Functions that only stand between the ends of a chain of hypotheses."""
    sides = Counter(side for fact in goal.facts for side, _ in written_bounds(fact.formula))
    foreign = (side for side, count in sides.items() if count > 1 and side not in subterms(goal.formula))
    return [side for side in foreign if side.free and applications(side)]


def _bases(goal: Goal) -> list[Term]:
    """Sums under a power so high that expanding it would hide everything."""
    powers = (part.args for part in subterms(goal.formula, under_binders=False) if part.op == "pow")
    return [*{base: None for base, k in powers if k.op == "num" and k.data >= HIGH_POWER and len(base.free) > 1}]


def _range_of(term: Term, goal: Goal) -> Iterator[Theorem]:
    """Bounds on the term, guessed from its values where its variables meet their own bounds."""
    ends = [end for fact in goal.facts if fact.formula.free <= term.free for end in _ends(fact.formula)]
    usable = (end for end in ends if end.sort is INT or all(x.sort is not INT for x in term.free))
    values = [normal(substitute(term, dict.fromkeys(term.free, end))) for end in usable]
    balls = {value: ball for value in (*values, ZERO, ONE) if (ball := enclose(value)) is not None}
    ordered = sorted(balls, key=lambda value: float(balls[value]))
    facts = [fact for fact in goal.facts if fact.formula.free <= term.free]
    known = [*facts, *facts_about([term, *ordered]), *numeric_bounds([term, *ordered])]
    lower = [bound for value in reversed(ordered) for bound in (term > value, term >= value)]
    upper = [bound for value in ordered for bound in (term < value, term <= value)]
    for bounds in (lower, upper):
        proofs = (follows(bound, known, goal.budget, effort=RANGE_EFFORT) for bound in bounds)
        if proof := next(filter(None, proofs), None):
            yield proof


def _orders(terms: Sequence[Term], goal: Goal) -> Iterator[Theorem]:
    """How the terms compare with each other, and with 0 and 1, by linear arithmetic."""
    for low, high in permutations([*terms, ZERO, ONE], 2):
        proofs = (follows(order, goal.facts, goal.budget, "linear") for order in (low < high, low <= high))
        if (low.free or high.free) and (proof := next(filter(None, proofs), None)):
            yield proof


def _with_signs_only(sides: Sides, facts: Sequence[Theorem], names: Sequence[Term], goal: Goal) -> list[Theorem]:
    """Where u > 0 seems to do as well as u > 1, it keeps a homogeneous inequality so."""
    bounds = [fact for fact in facts if _ends(fact.formula) and fact.formula.free <= {*names}]
    if all(end is ZERO for fact in bounds for end in _ends(fact.formula)):
        return []
    signs = [sign for name in names if (sign := follows(name > 0, bounds, goal.budget, "linear"))]
    weaker = [*(fact for fact in facts if fact not in bounds), *signs]
    return weaker if len(signs) == len(names) and sides.seems_to_follow(weaker) else []


def _renamed(goal: Goal, terms: Sequence[Term], group: str) -> Theorem:
    names: dict[Term, Term] = {}
    for term in terms:
        names[term] = fresh("u", term.sort, [*goal.terms, *names.values()])
    known = [*goal.facts, *(bound for term in terms for bound in _range_of(term, goal))]
    if any(len(term.free) > 1 for term in terms):
        known += _orders(terms, goal)
    formula, gone = substitute(goal.formula, names), _vanishing(terms, goal)
    facts = {substitute(fact.formula, names): fact for fact in known}
    kept = {new: fact for new, fact in facts.items() if gone.isdisjoint(new.free)}
    assumed = [*map(kernel.assume, kept)]
    if group == "arithmetic" and formula.op in ORDERS:
        assumed = _with_signs_only(sides_of(formula), assumed, [*names.values()], goal) or assumed
    proof = need(goal.but(facts=assumed), formula, group=group)
    general = close([*names.values()], [*kept], proof)
    return kernel.remark(chain(kernel.specialise(general, *names), *kept.values()), "by a change of variables")
