"""Points that meet hypotheses. Each number is a seeded `Draw`, placed within the bounds that `bounds` reads.

| call | gives |
|---|---|
| `spreading.spread(variables, hypotheses)` | a `BallCloud` at many scales, in order if there is one variable |
| `crowding.crowded(gap, hypotheses)` | a `FloatCloud` that meets equations too, and is dense where the gap is least |
| `instances.instances(hypotheses)` | an `InstanceCloud`, for hypotheses about vectors and sums |
| `repair.Repair(space, conditions).built(...)` | one point from numbers of the caller's choice, for a search |
| `models.model_of(formulas, ...)` | one point from Z3, for a set too thin to hit by chance |
"""
