"""Theorem 3.3, the Yonglin Formula: as printed, read charitably, step by step, and repaired."""

from claimbook import *
from claimbook.theory.intervals import continuous_between, lipschitz_on_interval, on
from claimbook.theory.limits import geometric_limit, kept_from_limit, real_line_metric, tends_to
from claimbook.theory.topology import clusters_at, real_distance

from .dynamics import LINE, any_system, contracts_towards, converges, take_flip


@claim("yonglin", title="The Yonglin Formula", at="§3.2, Theorem 3.3", expect="refuted", headline=True)
def yonglin() -> Formula:
    """In every reasoning system (S, Π, A), the iterates of Π converge to the anchor A from every state s.

    Definition 3.1 asks nothing of Π and A, and the proof takes the limit in a metric d on S. The witness is the real
    line with Π(x) = −x. It is continuous and A = 0 is its only fixed point, yet the orbit of 1 is 1, −1, 1, …

    The proof also takes orbits to be bounded and A to attract its neighbours. The theorem fails even then: see
    `yonglin.charitable`. A version that holds is `yonglin.repaired`.
    """
    d, Π, A = any_system()
    return converges(d, Π, variable("s", d.domain), A)


@yonglin.counterexample
def _(proof: Proof) -> None:
    take_flip(proof)
    proof.conclude(by=real_line_metric)


def interval_system() -> tuple[Real, Real, Map, Real]:
    """Declare a continuous self-map of a compact interval, with A as its only fixed point."""
    a, b, A = reals("a b A")
    Π = function("Π", Reals, Reals)
    given(on(a, b, A), every(Reals, lambda x: implies(on(a, b, x), on(a, b, Π(x)))), continuous_between(Π, a, b))
    given(every(Reals, lambda x: implies(on(a, b, x), iff(Π(x) == x, x == A))))
    return a, b, Π, A


def contracts_near(Π: Map, A: Real, λ: Real, ε: Real) -> Formula:
    """Equation 7."""
    return both(0 <= λ, λ < 1, ε > 0, every(Reals, lambda x: implies(abs(x - A) < ε, abs(Π(x) - A) <= λ * abs(x - A))))


def cubic(x: Real) -> Real:
    return -(x**3)


CUBIC = {"a": -1, "b": 1, "A": 0, "λ": 0.25, "ε": 0.5, "s": 1}


@lemma("cubic-two-cycle")
def cubic_two_cycle() -> Formula:
    """The map −x³ is continuous on [−1, 1], and its orbit from 1 stays at distance 1 from 0."""
    return continuous_between(cubic, -1, 1) & every(Integers, lambda k: implies(k >= 0, abs(iterate(cubic, k)(1)) == 1))


@cubic_two_cycle.proof
def _(proof: Proof) -> None:
    proof.induct(lambda k: (iterate(cubic, k)(1) == 1) | (iterate(cubic, k)(1) == -1))
    proof.have(continuous_between(cubic, -1, 1), by=lipschitz_on_interval(f=cubic, a=-1, b=1, L=3))


@claim("yonglin.charitable", title="With the proof's assumptions", at="§3.2.1", expect="refuted")
def yonglin_charitable() -> Formula:
    """If S is a compact interval, Π is continuous, and A is its only fixed point and contracts a neighbourhood, then
    every orbit converges to A.

    This is the theorem with each property that its proof appeals to, except ergodicity, for which no measure is given
    (see `yonglin.most-states`). It still fails, since ruling out other fixed points does not rule out cycles. The map
    −x³ on [−1, 1] shrinks distances fourfold within 1/2 of its only fixed point, yet swaps 1 and −1. The nearest
    version that holds is `yonglin.compact`.
    """
    a, b, Π, A = interval_system()
    λ, ε, s = reals("λ ε s")
    given(contracts_near(Π, A, λ, ε), on(a, b, s))
    return tends_to(map_of(Integers, lambda n: iterate(Π, n)(s)), A)


@yonglin_charitable.counterexample
def _(proof: Proof) -> None:
    Π, *_ = proof.take(Π=cubic, **CUBIC)
    proof.have(every(Integers, lambda k: implies(k >= 0, abs(iterate(Π, k)(1)) == 1)), by=cubic_two_cycle)
    proof.have(continuous_between(Π, -1, 1), by=cubic_two_cycle)
    proof.conclude(by=kept_from_limit(a=lambda n: iterate(Π, n)(1), limit=0, gap=1))


@yonglin_charitable.figure
def _() -> Figure:
    return Figure(
        "The orbit of 1 under Π(x) = −x³ circles the square for ever, and never nears the fixed point at the centre.",
        cobweb(cubic, -1.1, 1.1, start=1, steps=4),
        points([(0, 0)], label="the anchor A"),
        y="Π(x)",
    )


@claim("yonglin.repaired", title="Convergence under contraction", at="§3.2, Theorem 3.3", expect="proved", ours=True)
def yonglin_repaired() -> Formula:
    """In any metric space, if Π fixes A and shrinks every distance to A by one factor λ < 1, then every orbit
    converges to A.

    This asks for equation 7 on the whole space, where the paper has it only near A.
    """
    d, Π, A = any_system()
    λ = real("λ")
    given(Π(A) == A, contracts_towards(d, Π, A, λ))
    return converges(d, Π, variable("s", d.domain), A)


@yonglin_repaired.proof
def _(proof: Proof, d: Map, Π: Map, A: Value, λ: Real, s: Value) -> None:
    def distance(n: Real) -> Real:
        return d(iterate(Π, n)(s), A)

    with proof.induction(lambda k: distance(k) <= λ**k * d(s, A)) as k:
        proof.chain(distance(k + 1), "<=", λ * distance(k), "<=", λ ** (k + 1) * d(s, A))
    proof.conclude(by=geometric_limit(a=distance, limit=0, r=λ, C=d(s, A)))


@yonglin_repaired.example
def _(proof: Proof) -> None:
    proof.take(**LINE, Π=lambda x: x / 2, A=0, λ=0.5, s=1)


@claim("yonglin.step-1", title="Step 1 from Definition 3.1 alone", at="§3.2.1, equation 5", expect="refuted", ours=True)
def anchor_is_fixed() -> Formula:
    """Π(A) = A follows from Definition 3.1 alone, with nothing assumed of the anchor.

    The proof takes this as part of what an anchor is, which is reasonable. We note only that Definition 3.1 does not
    say so, and that it belongs there. The later steps here assume it.
    """
    _, Π, A = any_system()
    return A == Π(A)


@anchor_is_fixed.counterexample
def _(proof: Proof) -> None:
    proof.take(**LINE, Π=lambda x: 1 - x, A=0)


@claim(
    "yonglin.step-2-contraction", title="Step 2: stable means contracting", at="§3.2.1, equation 7", expect="refuted",
)
def stable_contracts() -> Formula:
    """A stable fixed point of a continuous map shrinks nearby distances by some factor λ < 1.

    We grant more than stability: every other state moves strictly closer to A. The map x/(1 + x) on [0, 1] does so,
    but by a factor that tends to 1 near A = 0.
    """
    a, b, Π, A = interval_system()
    given(every(Reals, lambda x: implies(on(a, b, x), x != A, abs(Π(x) - A) < abs(x - A))))

    def shrinks(λ: Real, ε: Real) -> Formula:
        return every(Reals, lambda x: implies(on(a, b, x), abs(x - A) < ε, abs(Π(x) - A) <= λ * abs(x - A)))

    return some(Reals, lambda λ, ε: both(λ < 1, ε > 0, shrinks(λ, ε)))


@stable_contracts.counterexample
def _(proof: Proof) -> None:
    Π, *_ = proof.take(Π=lambda x: x / (1 + abs(x)), a=0, b=1, A=0)
    proof.have(continuous_between(Π, 0, 1), by=lipschitz_on_interval(f=Π, a=0, b=1, L=1))
    with proof.block():
        λ, ε = reals("λ ε")
        given(λ < 1, ε > 0)
        x = proof.obtain(Reals, lambda x: both(x > 0, x < ε, x <= 1, x < 1 - λ), by=witness(smaller(ε, 1 - λ, 1) / 2))
        proof.have(abs(Π(x)) > λ * abs(x))
        proof.have(~every(Reals, lambda y: implies(0 <= y, y <= 1, abs(y) < ε, abs(Π(y)) <= λ * abs(y))), by=witness(x))


@claim("yonglin.step-2-halving", title="Step 2: the ball is halved", at="§3.2.1, Step 2", expect="refuted")
def ball_is_halved() -> Formula:
    """If Π contracts near A, it sends each small enough ball around A into the ball of half the radius.

    That needs λ ≤ 1/2. The slip is harmless, since any λ < 1 gives convergence inside the ball.
    """
    Π = function("Π", Reals, Reals)
    A, λ, ε = reals("A λ ε")
    given(contracts_near(Π, A, λ, ε))
    return some(Reals, lambda r: (r > 0) & every(Reals, lambda x: implies(abs(x - A) < r, abs(Π(x) - A) < r / 2)))


@ball_is_halved.counterexample
def _(proof: Proof) -> None:
    Π, *_ = proof.take(Π=lambda x: 3 * x / 4, A=0, λ=0.75, ε=1)
    with proof.block():
        r = real("r")
        given(r > 0)
        proof.have(~every(Reals, lambda x: implies(abs(x) < r, abs(Π(x)) < r / 2)), by=witness(3 * r / 4))


@claim("yonglin.step-3-ergodicity", title="Step 3: every orbit enters the ball", at="§3.2.1, Case 1", expect="refuted")
def orbit_enters_ball() -> Formula:
    """Under the hypotheses of `yonglin.charitable`, if an orbit accumulates at a state s that is not fixed, then the
    orbit of s enters the ball around A.

    The proof gives ergodicity as the reason, which no hypothesis supplies. This is the step that the 2-cycle breaks.
    """
    a, b, Π, A = interval_system()
    λ, ε, start, s = reals("λ ε start s")
    given(contracts_near(Π, A, λ, ε), on(a, b, start), on(a, b, s), Π(s) != s)
    given(clusters_at(real_distance(), map_of(Integers, lambda n: iterate(Π, n)(start)), s))
    return some(Integers, lambda n: (n >= 0) & (abs(iterate(Π, n)(s) - A) < ε))


@orbit_enters_ball.counterexample
def _(proof: Proof) -> None:
    Π, *_ = proof.take(Π=cubic, start=1, **CUBIC)
    orbit = map_of(Integers, lambda n: iterate(Π, n)(1))
    with proof.induction(lambda k: orbit(2 * k) == 1, why="the orbit is back at 1 after every second step") as k:
        proof.have(orbit(2 * k + 1) == -1)
    returns = proof.last
    with proof.block():
        ε, N = real("ε"), integer("N")
        given(ε > 0, N >= 0)
        proof.have(some(Integers, lambda k: (k >= N) & (abs(orbit(k) - 1) < ε)), by=[returns(N), witness(2 * N)])
    proof.have(clusters_at(real_distance(), orbit, exact(1)), by=unfold(clusters_at))
    proof.conclude(by=cubic_two_cycle)


@claim(
    "yonglin.step-3-bounded", title="Boundedness is a further assumption", at="§3.2.1, Case 2",
    expect="proved", ours=True,
)
def unbounded_orbit() -> Formula:
    """On the whole line, −x³ has 0 as its only fixed point and contracts a neighbourhood of it, yet the orbit of 2 is
    unbounded.

    The proof assumes that a reasoning system keeps its orbits bounded, as normalisation does. Our remark shows that
    this does not follow from its other assumptions, so it belongs in the theorem's statement.
    """
    Π = map_of(Reals, cubic)
    bounded = some(Reals, lambda M: every(Integers, lambda n: implies(n >= 0, abs(iterate(Π, n)(2)) <= M)))
    only_fixed_point = every(Reals, lambda x: iff(Π(x) == x, x == 0))
    return both(only_fixed_point, contracts_near(Π, exact(0), exact(0.25), exact(0.5)), ~bounded)


@unbounded_orbit.proof
def _(proof: Proof) -> None:
    Π = map_of(Reals, cubic)
    proof.have(every(Reals, lambda x: implies(abs(x) >= 2, abs(Π(x)) >= abs(x) + 1)))
    grows = proof.induct(lambda k: abs(iterate(Π, k)(2)) >= k + 2)
    with proof.block():
        M = real("M")
        escaped = grows(ceil(abs(M)))
        proof.have(~every(Integers, lambda n: implies(n >= 0, abs(iterate(Π, n)(2)) <= M)), by=escaped)
