"""An argument needs a value even where it is ignored. A lambda is applied at once, so it has to say so itself."""

from functools import cache

from claimbook.terms import RANGED, TRUE, Term, eq, make


@cache
def always_reads(term: Term, variable: Term) -> bool:
    """Whether the term has no value when the variable has none."""
    if variable not in term.free or term is variable:
        return term is variable
    if term.op == "apply" and term.args[0] is variable and not term.args[1].loose:
        return False  # one entry of an array
    if term.op == "ite":
        in_condition, *in_branches = (always_reads(part, variable) for part in term.args)
        return in_condition or all(in_branches)
    if term.op in RANGED and not variable.sort.parts:  # the range may be empty
        return any(always_reads(end, variable) for end in term.args[:2])
    unguarded = term.args[:1] if term.op in ("and", "or", "implies") else term.args
    return any(always_reads(part, variable) for part in unguarded)


def needing(argument: Term, term: Term) -> Term:
    """The term, defined only where the argument is. The guard is plainly true, so it asks nothing else."""
    return make("require", make("domain", eq(argument, argument), TRUE), term)
