"""The operators on arrays. When ranks differ, the smaller operand is repeated along the rows, as in NumPy."""

import operator
from collections.abc import Callable
from typing import Any

from claimbook.errors import ClaimbookError
from claimbook.language.binders import array_of, every, matrix_of, total, vector_of
from claimbook.language.definitions import standard
from claimbook.language.kinds import span
from claimbook.language.values import Array, Integer, Map, Matrix, Real, Value, Vector, check_sizes, number
from claimbook.terms import COMPARISONS


def _entrywise(name: str, text: str, latex: str) -> Callable[[object, object], Value]:
    collect: Callable[[Any, Any], Value] = every if name in COMPARISONS else array_of

    def operate(a: Value, b: Value) -> Value:
        rank = max(len(a.kind.shape), len(b.kind.shape))
        arrays = [value for value in (a, b) if isinstance(value, Array) and len(value.kind.shape) == rank]
        check_sizes(arrays[0].size.term, arrays[-1].size.term)

        def entry(value: Any, index: Value) -> Any:
            return value[index] if len(value.kind.shape) == rank else value

        return collect(arrays[0].size, lambda i: getattr(operator, name)(entry(a, i), entry(b, i)))

    operate.__name__ = f"entrywise_{name.removeprefix('true')}"
    return standard(text, latex)(operate)


entrywise_add = _entrywise("add", "#1 + #2", "#1 + #2")
entrywise_sub = _entrywise("sub", "#1 - #2", "#1 - #2")
entrywise_mul = _entrywise("mul", "#1*#2", "#1 #2")
entrywise_div = _entrywise("truediv", "#1/#2", "#1/#2")
entrywise_pow = _entrywise("pow", "#1**#2", r"#1^{\odot #2}")
entrywise_eq = _entrywise("eq", "#1 == #2", "#1 = #2")
entrywise_le = _entrywise("le", "#1 <= #2", r"#1 \le #2")
entrywise_lt = _entrywise("lt", "#1 < #2", "#1 < #2")
entrywise_ge = _entrywise("ge", "#1 >= #2", r"#1 \ge #2")
entrywise_gt = _entrywise("gt", "#1 > #2", "#1 > #2")


def on_each_entry(name: str, function: Callable[[Any], Value]) -> Callable[[Array], Value]:
    """A function of one number, on an array."""

    def operate(x: Array) -> Value:
        return array_of(x.size, lambda i: function(x[i]))

    operate.__name__ = name
    return standard()(operate)


entrywise_abs = on_each_entry("abs", abs)


@standard("sum(#3 for @3 in range(#1, #2))", r"\sum_{#1 \le @3 < #2} #3")
def array_sum(low: Integer, high: Integer, term: Map) -> Any:
    def at(*path: Real) -> Any:
        if len(path) == len(term.values.shape):
            return total(span(low, high), lambda k: term(k)[path])
        return array_of(number(term.values.shape[len(path)]), lambda i: at(*path, i))

    return at()


@standard("#1.T", r"#1^{\top}")
def transpose(A: Matrix) -> Matrix:
    return matrix_of(A.width, A.size, lambda i, j: A[j, i])


@standard("#1 @ #2", r"{\left\langle #1, #2\right\rangle }")
def dot(x: Vector, y: Vector) -> Value:
    check_sizes(x.size.term, y.size.term)
    return total(x.size, lambda k: x[k] * y[k])


@standard("#1 @ #2", "#1 #2")
def matrix_vector(A: Matrix, x: Vector) -> Vector:
    return vector_of(A.size, lambda i: A[i] @ x)


@standard("#1 @ #2", r"#1^{\top} #2")
def vector_matrix(x: Vector, A: Matrix) -> Vector:
    return vector_of(A.width, lambda j: x @ A.T[j])


@standard("#1 @ #2", "#1 #2")
def matrix_matrix(A: Matrix, B: Matrix) -> Matrix:
    return matrix_of(A.size, lambda i: A[i] @ B)


def matmul(left: Value, right: Value) -> Value:
    if not isinstance(right, Vector | Matrix):
        raise ClaimbookError("`@` multiplies vectors and matrices; to scale by a number, write `*`")
    if isinstance(left, Vector):
        return dot(left, right) if isinstance(right, Vector) else vector_matrix(left, right)
    return matrix_vector(left, right) if isinstance(right, Vector) else matrix_matrix(left, right)
