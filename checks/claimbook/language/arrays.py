"""The operators on arrays. When ranks differ, the smaller operand is repeated along the rows, as in NumPy."""

import operator
from collections.abc import Callable
from typing import Any

from claimbook.errors import ClaimbookError
from claimbook.language.binders import array_of, every, matrix_of, total, vector_of
from claimbook.language.definitions import notation
from claimbook.language.values import Array, Matrix, Value, Vector, check_sizes


def _entrywise(name: str, collect: Callable[[Any, Any], Value]) -> Callable[[object, object], Value]:
    def operate(a: Value, b: Value) -> Value:
        rank = max(len(a.kind.shape), len(b.kind.shape))
        arrays = [value for value in (a, b) if isinstance(value, Array) and len(value.kind.shape) == rank]
        check_sizes(arrays[0].size.term, arrays[-1].size.term)

        def entry(value: Any, index: Value) -> Any:
            return value[index] if len(value.kind.shape) == rank else value

        return collect(arrays[0].size, lambda i: getattr(operator, name)(entry(a, i), entry(b, i)))

    operate.__name__ = f"entrywise_{name.removeprefix('true')}"
    return notation(operate)


entrywise_add, entrywise_sub = _entrywise("add", array_of), _entrywise("sub", array_of)
entrywise_mul, entrywise_div = _entrywise("mul", array_of), _entrywise("truediv", array_of)
entrywise_eq, entrywise_le, entrywise_lt, entrywise_ge, entrywise_gt = (
    _entrywise(name, every) for name in ("eq", "le", "lt", "ge", "gt")
)


@notation
def transpose(A: Matrix) -> Matrix:
    return matrix_of(A.width, A.size, lambda i, j: A[j, i])


@notation
def dot(x: Vector, y: Vector) -> Value:
    check_sizes(x.size.term, y.size.term)
    return total(x.size, lambda k: x[k] * y[k])


@notation
def matrix_vector(A: Matrix, x: Vector) -> Vector:
    return vector_of(A.size, lambda i: A[i] @ x)


@notation
def vector_matrix(x: Vector, A: Matrix) -> Vector:
    return vector_of(A.width, lambda j: x @ A.T[j])


@notation
def matrix_matrix(A: Matrix, B: Matrix) -> Matrix:
    return matrix_of(A.size, lambda i: A[i] @ B)


def matmul(left: Value, right: Value) -> Value:
    if not isinstance(right, Vector | Matrix):
        raise ClaimbookError("`@` multiplies vectors and matrices; to scale by a number, write `*`")
    if isinstance(left, Vector):
        return dot(left, right) if isinstance(right, Vector) else vector_matrix(left, right)
    return matrix_vector(left, right) if isinstance(right, Vector) else matrix_matrix(left, right)
