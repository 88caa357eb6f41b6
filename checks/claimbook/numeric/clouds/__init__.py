"""Terms at many points at once. They choose methods and drop false subgoals, and prove nothing.

| cloud | numbers | a point gives a value to |
|---|---|---|
| `FloatCloud` | NumPy, with an estimate of the rounding error | each coordinate, such as x, v(i) or a sum |
| `InstanceCloud` | the same | each variable, vectors included, so that sums are computed |
| `BallCloud` | Arb, which needs no NumPy and never overflows | each variable, which is a real number |

`numeric.sampling` makes clouds that meet hypotheses.
"""
