"""A claim for each thing that a page can show."""

from claimbook import (
    Figure,
    Formula,
    Proof,
    Real,
    claim,
    cobweb,
    computed,
    curves,
    definition,
    exp,
    given,
    guide,
    log,
    points,
    real,
    reals,
    region,
    series,
    size,
    total,
    unformalised,
    vectors,
)


@definition
def square(t: Real) -> Real:
    """A number times itself."""
    return t * t


@claim("log-tangent", at="Lemma 1", title="The logarithm lies below its tangent", expect="proved", headline=True)
def log_tangent() -> Formula:
    """A concave function stays under each of its tangents."""
    x = real("x")
    given(x > 0)
    return log(x) <= x - 1


@claim("cube", at="Theorem 2", title="Squares stay below cubes", expect="refuted", headline=True)
def cube() -> Formula:
    """The square of a positive number is at most its cube."""
    x = real("x")
    given(x > 0)
    return square(x) <= x**3


@claim("cube.repaired", at="Theorem 2", title="From 1 on <script>console.error(1)</script>", expect="proved", ours=True)
def cube_repaired() -> Formula:
    r"""It holds from 1 on. **Not bold**, {not}`a role`, \frac{not}{latex}."""
    x, y = reals("x <script>\\foo{")
    given(x >= 1, y > 5)
    return square(x) <= x**3 + y * 0


@cube_repaired.proof
def _(proof: Proof, x: Real) -> None:
    proof.chain(square(x), "==", x**2, "<=", x**3, why="since x is at least 1")
    proof.have(log(x) <= x - 1, by=log_tangent)


@cube_repaired.figure
def _() -> Figure:
    return Figure("Powers <i>steepen</i>.", curves(lambda t, m: t**m, 0, 1.2, each=[1, 2, 4]), guide(x=1))


corollary = unformalised(
    "corollary", at="Corollary 3", words="All is well.", reason="It is vague.", needs="a meaning.", rests_on=["cube"]
)
moral = unformalised("moral", words="So it stays.", reason="It is vague.", needs="a meaning.", rests_on=["corollary"])


@claim("products", at="Lemma 4", expect="proved", rests_on=["cube"])
def products() -> Formula:
    """An inner product is at most the sum of the squares."""
    n = size("n")
    x, y = vectors("x y", n)
    return x @ y <= total(n, lambda i: x[i] ** 2 + y[i] ** 2)


@claim("exponential", at="Lemma 5", expect="refuted")
def exponential() -> Formula:
    """The exponential stays below a parabola."""
    x = real("x")
    return exp(x) <= 1 + x + x**2


@computed
def bits(n: int) -> int:
    """How many binary digits n has."""
    return n.bit_length()


@claim("few-bits", at="Table 1", expect="bounded", sizes={"n": [1, 2, 3]})
def few_bits() -> Formula:
    """A number has no more digits than its value."""
    n = size("n")
    return bits(n) <= n


@few_bits.figure
def _() -> Figure:
    return Figure("Digits.", series(lambda n: bits(n), [2**k for k in range(12)]), log_x=True)


@products.figure
def _() -> Figure:
    triangle = region(lambda p, q: (0 < q) & (q < p) & (p < 1), x=(0, 1), y=(0, 1))
    return Figure("A triangle.", triangle, points([(0.625, 0.625)], label="on its edge"))


@products.figure
def _() -> Figure:
    return Figure("An orbit.", cobweb(lambda x: -(x**3), -1, 1, start=0.95, steps=6))
