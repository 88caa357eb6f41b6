"""§10: the mixing theorem, with one nonexpansive map applied to every row around each step."""

from claimbook import *
from claimbook.theory.any_norm import *
from claimbook.theory.limits import tends_to
from claimbook.theory.recurrences import gronwall, growth, growth_bound
from claimbook.theory.stochastic import stochastic
from claimbook.theory.words import Labels, word

from .mixing import UNIT, Setting, any_word, mixing, rows_in, take_averaging
from .s06_2_word_lipschitz import generator_decay, generator_sensitivity


@definition
def nonexpansive(N: Map, C: Map, v: Map) -> Formula:
    """The map v takes C into C, and stretches no distance there."""
    return every(v.domain, lambda x: implies(C(x), C(v(x)))) & every(
        v.domain, lambda x, y: implies(C(x), C(y), N(v(x) - v(y)) <= N(x - y))
    )


@definition
def on_rows(v: Map, X: Matrix) -> Matrix:
    """The map v, applied to each row."""
    return matrix_of(X.size, lambda i: v(X[i]))


@definition
def between(u: Map, A: Map, v: Map, s: Value, X: Matrix) -> Matrix:
    """Generator s applies u(s) to each row, then mixes, then applies v(s) to each row."""
    return on_rows(v(s), mixing(A)(s, on_rows(u(s), X)))


def extended(u: Map, A: Map, v: Map) -> Map:
    return map_of((A.domain, A.values.domain), lambda s, X: between(u, A, v, s, X))


def row_maps(S: Setting) -> tuple[Map, Map]:
    """Declare each generator's row maps before and after mixing."""
    u, v = variables("u v", Maps(Labels, Vectors(S.d), Vectors(S.d)))
    given(every(Labels, lambda s: nonexpansive(S.N, S.C, u(s)) & nonexpansive(S.N, S.C, v(s))))
    return u, v


@lemma("row-map-step")
def row_map_step() -> Formula:
    """A nonexpansive row map increases neither the diameter of a state nor the distance between two."""
    n, d = sizes("n d")
    N, C, v = any_norm(d), function("C", Vectors(d), Truths), function("v", Vectors(d), Vectors(d))
    X, Y = matrices("X Y", n, d)
    given(nonexpansive(N, C, v), rows_in(C, X), rows_in(C, Y))
    U, V = on_rows(v, X), on_rows(v, Y)
    return both(rows_in(C, U), rows_in(C, V), spread(N, V) <= spread(N, Y), apart(N, U, V) <= apart(N, X, Y))


@row_map_step.proof
def _(proof: Proof, n: Real, N: Map, C: Map, v: Map, X: Matrix, Y: Matrix) -> None:
    opened = unfold(nonexpansive, rows_in)
    proof.have(every(n, lambda i, k: N(v(Y[i]) - v(Y[k])) <= spread(N, Y)), by=[spread_bounds(N=N, X=Y), opened])
    proof.have(every(n, lambda i: N(v(X[i]) - v(Y[i])) <= apart(N, X, Y)), by=[apart_bounds(N=N, X=X, Y=Y), opened])
    proof.have(rows_in(C, on_rows(v, X)) & rows_in(C, on_rows(v, Y)), by=[opened, unfold(on_rows)])
    proof.conclude(by=unfold(on_rows))


@lemma("extended-generator-step")
def extended_step() -> Formula:
    """With row maps around it, a generator still shrinks the diameter by 1 - η and stretches by at most 1 + L Δ/2."""
    S = Setting.declared()
    L, (u, v), s, X, Y, Δ = S.steady(), row_maps(S), variable("s", Labels), S.state("X"), S.state("Y"), real("Δ")
    given(spread(S.N, Y) <= Δ)
    U, V = between(u, S.A, v, s, X), between(u, S.A, v, s, Y)
    return both(
        rows_in(S.C, U), rows_in(S.C, V), spread(S.N, V) <= (1 - S.η) * Δ,
        apart(S.N, U, V) <= (1 + L * Δ / 2) * apart(S.N, X, Y),
    )


@extended_step.proof
def _(proof: Proof, S: Setting, L: Real, u: Map, v: Map, s: Value, X: Matrix, Y: Matrix, Δ: Real) -> None:
    P, Q = on_rows(u(s), X), on_rows(u(s), Y)
    U, V = S.A(s, P) @ P, S.A(s, Q) @ Q
    proof.have(nonexpansive(S.N, S.C, u(s)) & nonexpansive(S.N, S.C, v(s)))
    proof.have(L * Δ >= 0, by=spread_bounds(N=S.N, X=Y))
    proof.have(
        both(rows_in(S.C, P), rows_in(S.C, Q), spread(S.N, Q) <= Δ, apart(S.N, P, Q) <= apart(S.N, X, Y)),
        by=row_map_step(N=S.N, C=S.C, v=u(s), X=X, Y=Y),
    )
    proof.have(rows_in(S.C, U), by=generator_decay(**S.values, s=s, X=P, Δ=spread(S.N, P)))
    proof.have(rows_in(S.C, V) & (spread(S.N, V) <= (1 - S.η) * Δ), by=generator_decay(**S.values, s=s, X=Q, Δ=Δ))
    proof.chain(
        apart(S.N, U, V),
        "<=", (1 + L * Δ / 2) * apart(S.N, P, Q), generator_sensitivity(**S.values, L=L, s=s, X=P, Y=Q, Δ=Δ),
        "<=", (1 + L * Δ / 2) * apart(S.N, X, Y),
    )
    proof.conclude(by=[row_map_step(N=S.N, C=S.C, v=v(s), X=U, Y=V), unfold(between)])


@claim(
    "common-row-maps", title="Common row maps keep both bounds", at="§10", expect="proved", rebuilt=True,
    rests_on=["word-lipschitz"],
)
def common_row_maps() -> Formula:
    """Let each generator apply one nonexpansive map of C to every row before it mixes, and another afterwards. Under
    (M1) and (M2), a word of length m still keeps the rows in C, leaves their diameter at most D(1 - η)^m, and has the
    Lipschitz bounds of `word-lipschitz`.

    Either map may be the identity, which gives the text's two cases.
    """
    S = Setting.declared()
    L, (u, v), (w, m), X, Y = S.steady(), row_maps(S), any_word(), S.state("X"), S.state("Y")
    U, V = (word(extended(u, S.A, v), w, m, Z) for Z in (X, Y))
    bound = growth(L * S.D / 2, 1 - S.η, m)
    return both(
        rows_in(S.C, V), spread(S.N, V) <= S.D * (1 - S.η) ** m,
        apart(S.N, U, V) <= bound * apart(S.N, X, Y), bound <= S.lipschitz_bound(L),
    )


@common_row_maps.proof
def _(proof: Proof, S: Setting, L: Real, u: Map, v: Map, w: Map, m: Real, X: Matrix, Y: Matrix) -> None:
    c, r = L * S.D / 2, 1 - S.η
    U, V = (map_of(Integers, lambda k, Z=Z: word(extended(u, S.A, v), w, k, Z)) for Z in (X, Y))

    def step(t: Real) -> dict[str, Value]:
        return {**S.values, "L": L, "u": u, "v": v, "s": w(t), "X": U(t), "Y": V(t), "Δ": S.D * r**t}

    def settled(t: Real) -> Formula:
        return both(rows_in(S.C, U(t)), rows_in(S.C, V(t)), spread(S.N, V(t)) <= S.D * r**t)

    def e(t: Real | int) -> Real:
        return apart(S.N, U(t), V(t))

    proof.have(spread(S.N, Y) <= S.D, by=unfold(spread, rows_in))
    proof.have((c >= 0) & (r >= 0), by=[generator_decay(**S.values, s=w(0), X=Y, Δ=S.D), spread_bounds(N=S.N, X=Y)])
    with proof.induction(lambda k: settled(k), by=unfold(word)) as k:
        P, Q = between(u, S.A, v, w(k), U(k)), between(u, S.A, v, w(k), V(k))
        proof.have(
            both(rows_in(S.C, P), rows_in(S.C, Q), spread(S.N, Q) <= S.D * r ** (k + 1)), by=extended_step(**step(k))
        )
    decay = proof.last
    with proof.block():
        t = integer("t")
        given(t >= 0)
        proof.have(settled(t), by=decay(t))
        proof.chain(
            e(t + 1),
            "==", apart(S.N, between(u, S.A, v, w(t), U(t)), between(u, S.A, v, w(t), V(t))), unfold(word),
            "<=", (1 + c * r**t) * e(t), extended_step(**step(t)),
        )
    proof.have(e(m) <= growth(c, r, m) * e(0), by=gronwall(e=e, b=lambda t: 0, c=c, r=r, m=m))
    proof.have(e(0) == apart(S.N, X, Y), by=unfold(word))
    proof.conclude(by=[decay(m), growth_bound(c=c, r=r, m=m)])


@common_row_maps.example
def _(proof: Proof) -> None:
    take_averaging(proof, L=0, u=lambda s, x: x, v=lambda s, x: 1 - x, w=lambda k: 0, m=2, X=[[0], [1]], Y=[[1], [1]])
    proof.have(nonexpansive(absolute_value(), UNIT, map_of(Vectors(1), lambda x: x)), by=unfold(nonexpansive))
    proof.have(nonexpansive(absolute_value(), UNIT, map_of(Vectors(1), lambda x: 1 - x)), by=unfold(nonexpansive))


@claim("common-row-maps.no-consensus", title="Convergence need not survive", at="§10", expect="proved")
def no_consensus() -> Formula:
    """Mix scalar tokens by any stochastic weights, and follow each step by the half turn t ↦ -t, which is nonexpansive.
    Tokens that all start at 1 then have no limit.

    The text names a common rotation. The half turn is our choice of one.
    """
    n, limit = size("n"), real("limit")
    A, i = function("A", Vectors(n), Matrices(n, n)), index("i", n)
    given(every(Vectors(n), lambda x: stochastic(A(x))))
    half_turn = every(Reals, lambda s, t: abs(-s - (-t)) <= abs(s - t))
    return half_turn & ~tends_to(lambda m: turning(n, A)(m)[i], limit)


def turning(n: Real, A: Map) -> Map:
    return recurrence(vector_of(n, lambda j: 1), lambda k, x: -(A(x) @ x))


@lemma("equal-tokens-fixed")
def equal_tokens_fixed() -> Formula:
    """A stochastic matrix fixes a vector of equal entries."""
    n = size("n")
    A, x, c = matrix("A", n, n), vector("x", n), real("c")
    given(stochastic(A), x == c)
    return A @ x == c


@no_consensus.proof
def _(proof: Proof, n: Real, limit: Real, A: Map, i: Real) -> None:
    x, sign = turning(n, A), recurrence(exact(1), lambda k, t: -t)
    magnitude = proof.induct(lambda k: abs(sign(k)) == 1)
    with proof.induction(lambda k: x(k) == sign(k)) as k:
        proof.have(A(x(k)) @ x(k) == sign(k), by=equal_tokens_fixed(A=A(x(k)), x=x(k), c=sign(k)))
    equal = proof.last
    with proof.block(tends_to(lambda m: x(m)[i], limit)):
        N = proof.obtain(
            Integers,
            lambda N: (N >= 0) & every(Integers, lambda k: implies(k >= N, abs(x(k)[i] - limit) < 1)),
            by=[unfold(tends_to), witness(1)],
        )
        late = proof.last
        proof.have(abs(sign(N) - limit) < 1, by=[late, equal(N), witness(N)])
        proof.have(abs(sign(N + 1) - limit) < 1, by=[late, equal(N + 1), witness(N + 1)])
        proof.have(false, by=magnitude(N))


@no_consensus.example
def _(proof: Proof) -> None:
    proof.take(n=2, limit=0, A=lambda x: [[0.5, 0.5], [0.5, 0.5]], i=0)
