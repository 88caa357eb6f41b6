"""§12: the error of computing on a finite net."""

from claimbook import *
from claimbook.theory.compactness import S, distance
from claimbook.theory.topology import is_pseudometric, lipschitz_on, maps_into, real_distance
from claimbook.theory.words import triangle_through


@claim("quantised-table", title="The error of a finite table", at="§12", expect="proved", rebuilt=True)
def quantised_table() -> Formula:
    """If Q rounds each point of K to within δ, and f moves by at most ω between points at most δ apart, the table
    Q∘f∘Q is within δ + ω of f."""
    d, K, (f, Q), (δ, ω), x = (
        distance("d", S),
        function("K", S, Truths),
        variables("f Q", Maps(S, S)),
        reals("δ ω"),
        variable("x", S),
    )
    given(maps_into(f, K, K), every(S, lambda y: implies(K(y), K(Q(y)) & (d(y, Q(y)) <= δ))))
    given(every(S, lambda y, z: implies(K(y), K(z), d(y, z) <= δ, d(f(y), f(z)) <= ω)), K(x))
    return d(f(x), Q(f(Q(x)))) <= δ + ω


@quantised_table.proof
def _(proof: Proof, d: Map, K: Map, f: Map, Q: Map, x: Value) -> None:
    proof.have(K(Q(x)) & K(f(Q(x))), by=unfold(maps_into))
    proof.conclude(by=triangle_through(d=d, x=f(x), y=f(Q(x)), z=Q(f(Q(x)))))


@quantised_table.example
def _(proof: Proof) -> None:
    proof.take(d=real_distance(), K=lambda t: abs(t) <= 1, f=lambda t: -t, Q=lambda t: 0, δ=1, ω=1, x=1)


@claim("quantised-chain", title="The error of a chain of tables", at="§12", expect="proved", rebuilt=True)
def quantised_chain() -> Formula:
    """If step j is L(j)-Lipschitz and stage j rounds to within δ(j), the errors obey
    e(m + 1) ≤ L(m) e(m) + δ(m + 1). So e(m) is at most the sum over j ≤ m of δ(j) times the product of the later
    Lipschitz constants.

    Each stage has its own set K(j) and distance d(j), inside one ambient set.
    """
    d, K, (f, Q) = (
        function("d", Integers, S, S, Reals),
        function("K", Integers, S, Truths),
        variables("f Q", Maps(Integers, S, S)),
    )
    (L, δ), x, m = variables("L δ", Maps(Integers, Reals)), variable("x", S), integer("m")
    given(
        m >= 0,
        K(0, x),
        every(
            Integers,
            lambda j: implies(
                j >= 0,
                both(
                    is_pseudometric(d(j)),
                    L(j) >= 0,
                    maps_into(f(j), K(j), K(j + 1)),
                    lipschitz_on(d(j), d(j + 1), f(j), K(j), L(j)),
                    every(S, lambda y: implies(K(j, y), K(j, Q(j, y)) & (d(j, y, Q(j, y)) <= δ(j)))),
                ),
            ),
        ),
    )
    exact_state, rounded = recurrence(x, lambda j, y: f(j, y)), recurrence(Q(0, x), lambda j, y: Q(j + 1, f(j, y)))
    e, following = (d(j, exact_state(j), rounded(j)) for j in (m, m + 1))
    return (following <= L(m) * e + δ(m + 1)) & (e <= propagated(L, δ, m))


def propagated(L: Map, δ: Map, m: Real) -> Real:
    return total(m + 1, lambda j: δ(j) * product(span(j, m), lambda k: L(k)))


@quantised_chain.proof
def _(proof: Proof, d: Map, K: Map, f: Map, Q: Map, L: Map, δ: Map, x: Value, m: Real) -> None:
    stage = proof.last
    u, v = recurrence(x, lambda j, y: f(j, y)), recurrence(Q(0, x), lambda j, y: Q(j + 1, f(j, y)))

    def e(t: Real) -> Real:
        return d(t, u(t), v(t))

    with proof.block():
        j = integer("j")
        given(j >= 0, K(j, u(j)), K(j, v(j)))
        a, b = f(j, u(j)), f(j, v(j))
        proof.have(
            both(L(j) >= 0, K(j + 1, a), K(j + 1, b), d(j + 1, a, b) <= L(j) * e(j)),
            by=[stage(j), unfold(maps_into, lipschitz_on)],
        )
        proof.have(
            both(is_pseudometric(d(j + 1)), K(j + 1, v(j + 1)), d(j + 1, b, v(j + 1)) <= δ(j + 1)), by=stage(j + 1)
        )
        proof.have(
            both(L(j) >= 0, K(j + 1, u(j + 1)), K(j + 1, v(j + 1)), e(j + 1) <= L(j) * e(j) + δ(j + 1)),
            by=triangle_through(d=d(j + 1), x=a, y=b, z=v(j + 1)),
        )
    step = proof.last
    with proof.induction(lambda t: both(K(t, u(t)), K(t, v(t)), e(t) <= propagated(L, δ, t)), by=stage(0)) as t:
        proof.have(both(L(t) >= 0, K(t + 1, u(t + 1)), K(t + 1, v(t + 1))), by=step(t))
        proof.chain(
            e(t + 1),
            "<=", L(t) * e(t) + δ(t + 1), step(t),
            "<=", L(t) * propagated(L, δ, t) + δ(t + 1),
            "==", propagated(L, δ, t + 1), propagation_step(L=L, δ=δ, t=t),
        )
    proof.conclude(by=[proof.last(m), step(m)])


@quantised_chain.example
def _(proof: Proof) -> None:
    proof.take(
        S=Reals, d=lambda j, s, t: abs(s - t), K=lambda j, t: abs(t) <= 1, f=lambda j, t: -t, Q=lambda j, t: 0,
        L=lambda j: 1, δ=lambda j: 1, x=1, m=2,
    )


@lemma("propagation-step")
def propagation_step() -> Formula:
    """One more step multiplies each earlier error by its constant, and adds its own."""
    (L, δ), t = variables("L δ", Maps(Integers, Reals)), integer("t")
    given(t >= 0)
    return propagated(L, δ, t + 1) == L(t) * propagated(L, δ, t) + δ(t + 1)


@propagation_step.proof
def _(proof: Proof, L: Map, t: Real) -> None:
    proof.have(
        every(t + 1, lambda j: product(span(j, t + 1), lambda k: L(k)) == product(span(j, t), lambda k: L(k)) * L(t))
    )
