"""How a prover states a lemma of its own: as a function that proves it for arbitrary variables."""

from collections.abc import Callable
from functools import cache, wraps

from claimbook import kernel
from claimbook.kernel import Theorem
from claimbook.terms import Sort, Term, var

Law = Callable[..., Theorem]


def parameters(prove: Law) -> tuple[str, ...]:
    return prove.__code__.co_varnames[: prove.__code__.co_argcount]


def general(*sorts: Sort) -> Callable[[Law], Law]:
    """The function runs once, on first use, on a variable of each sort. Each call then gives an instance."""

    def stated(prove: Law) -> Law:
        @cache
        def for_all_values() -> Theorem:
            named = parameters(prove)
            names = [*named, *(f"p{k}" for k in range(len(sorts) - len(named)))]
            variables = [var(name, sort) for name, sort in zip(names, sorts, strict=True)]
            theorem = prove(*variables)
            for variable in reversed(variables):
                theorem = kernel.generalise(variable, theorem)
            return theorem

        @wraps(prove)
        def instance(*values: Term) -> Theorem:
            return kernel.specialise(for_all_values(), *values) if values else for_all_values()

        return instance

    return stated
