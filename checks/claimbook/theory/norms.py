"""The sum, Euclidean and max norms of vectors."""

from math import inf

from claimbook import *
from claimbook.language.definitions import callable_by_name


@definition(text="norm(#1, 1)", latex=r"{\left\lVert #1\right\rVert }_{1}")
def sum_norm(x: Vector) -> Real:
    """The sum of the entries' magnitudes."""
    return total(x.size, lambda i: abs(x[i]))


@definition(text="norm(#1)", latex=r"{\left\lVert #1\right\rVert }_{2}")
def euclidean_norm(x: Vector) -> Real:
    """The root of the sum of squares."""
    return sqrt(total(x.size, lambda i: x[i] ** 2))


@definition(text="norm(#1, inf)", latex=r"{\left\lVert #1\right\rVert }_{\infty}")
def max_norm(x: Vector) -> Real:
    """The largest magnitude of an entry."""
    return maximum(x.size, lambda i: abs(x[i]))


@callable_by_name
def norm(x: Vector, order: float = 2) -> Real:
    """The norm of order 1, 2 or `inf`."""
    if isinstance(x, Matrix):
        raise ClaimbookError(
            "a matrix has several norms; write `sqrt(sum(norm(A[i])**2 for i in range(n)))` for Frobenius's, "
            "or `operator_bound(A, w)` to say that the spectral norm is at most w"
        )
    if order not in (1, 2, inf):
        raise ClaimbookError(f"there is no norm of order {order} here; use 1, 2 or inf, or write the sum out")
    return {1: sum_norm, 2: euclidean_norm, inf: max_norm}[order](x)


@lemma("euclidean-norm-square", about=euclidean_norm)
def euclidean_norm_square() -> Formula:
    """The Euclidean norm is the non-negative number whose square is the sum of squares."""
    x = vector("x", n := size("n"))
    return (norm(x) >= 0) & (norm(x) ** 2 == total(n, lambda i: x[i] ** 2))


@lemma("max-norm-bounds", about=max_norm)
def max_norm_bounds() -> Formula:
    """The max norm is non-negative, and bounds each entry."""
    x = vector("x", n := size("n"))
    return every(n, lambda i: abs(x[i]) <= norm(x, inf)) & (norm(x, inf) >= 0)
