"""Pure mixing, as §6 sets it up: a state X is replaced by A(X) X, with A(X) stochastic."""

from dataclasses import dataclass

from claimbook import *
from claimbook.theory.any_norm import absolute_value, any_norm, apart, is_norm
from claimbook.theory.compactness import compact_image, compact_same, lipschitz_continuous
from claimbook.theory.heine_borel import bolzano_weierstrass, interval
from claimbook.theory.norms import norm, sum_norm
from claimbook.theory.stochastic import distribution, stochastic
from claimbook.theory.topology import compact, continuous_on, image, real_distance
from claimbook.theory.words import Labels, word


@definition
def overlap(A: Matrix) -> Real:
    """The least probability mass that two rows have in common."""
    return minimum(A.size, lambda i, k: total(A.width, lambda j: smaller(A[i, j], A[k, j])))


@definition(phrase="#1 is convex")
def convex(C: Map) -> Formula:
    """The set C has every finite convex combination of its points."""
    return every(Integers, lambda m: implies(m >= 1, every(
        (Vectors(m), Arrays(m, C.domain)), lambda p, Y: implies(distribution(p), every(m, lambda j: C(Y[j])), C(p @ Y))
    )))


@definition(phrase="#2 has its rows in #1")
def rows_in(C: Map, X: Matrix) -> Formula:
    """Every row of X lies in C, so that X is a state."""
    return every(X.size, lambda i: C(X[i]))


@definition
def mixes(A: Map, C: Map, η: Real) -> Formula:
    """(M1): at every state, each generator's matrix is stochastic, with overlap at least η."""
    return every(
        (A.domain, A.values.domain), lambda s, X: implies(rows_in(C, X), stochastic(A(s, X)) & (overlap(A(s, X)) >= η))
    )


@definition
def steady(A: Map, C: Map, N: Map, L: Real) -> Formula:
    """(M2): from state to state, each row of weights moves in the sum norm by at most L times the distance."""
    return every((A.domain, A.values.domain, A.values.domain), lambda s, X, Y: implies(
        rows_in(C, X), rows_in(C, Y), every(X.size, lambda i: norm(A(s, X)[i] - A(s, Y)[i], 1) <= L * apart(N, X, Y))
    ))


@notation
def mixing(A: Map) -> Map:
    """The generators: label s takes X to A(s, X) X."""
    return map_of((A.domain, A.values.domain), lambda s, X: A(s, X) @ X)


def convex_domain() -> tuple[Real, Real, Map, Map, Real]:
    """Declare the number of tokens, their width, a norm N, and a convex set C of diameter at most D."""
    n, d = sizes("n d")
    N, C, D = any_norm(d), function("C", Vectors(d), Truths), real("D")
    given(convex(C), every(Vectors(d), lambda u, v: implies(C(u), C(v), N(u - v) <= D)))
    return n, d, N, C, D


@dataclass(frozen=True)
class Setting:
    """Declares n tokens in a convex set C of diameter at most D, under any norm N, and generators that meet (M1)."""

    n: Real
    d: Real
    N: Map
    C: Map
    D: Real
    A: Map
    η: Real

    @classmethod
    def declared(cls) -> "Setting":
        n, d, N, C, D = convex_domain()
        A, η = function("A", Labels, Matrices(n, d), Matrices(n, n)), real("η")
        given(η > 0, mixes(A, C, η))
        return cls(n, d, N, C, D, A, η)

    def state(self, name: str) -> Matrix:
        X = matrix(name, self.n, self.d)
        given(rows_in(self.C, X))
        return X

    def steady(self) -> Real:
        """Add (M2), and give its constant."""
        L = real("L")
        given(L >= 0, steady(self.A, self.C, self.N, L))
        return L

    def lipschitz_bound(self, L: Real) -> Real:
        return exp(L * self.D / (2 * self.η))

    def after(self, w: Map, m: Real | int, X: Matrix) -> Matrix:
        """The state X after the first m letters of the word w."""
        return word(mixing(self.A), w, m, X)  # type: ignore[return-value]

    @property
    def states(self) -> Map:
        return map_of(Matrices(self.n, self.d), lambda X: rows_in(self.C, X))

    @property
    def distance(self) -> Map:
        return map_of(Matrices(self.n, self.d), lambda X, Y: apart(self.N, X, Y))

    @property
    def vector_distance(self) -> Map:
        return map_of(Vectors(self.d), lambda u, v: self.N(u - v))

    @property
    def values(self) -> dict[str, Value]:
        """For passing this setting on to a lemma."""
        return vars(self)


def any_word() -> tuple[Map, Real]:
    """Declare a sequence of labels, and how many of them to apply."""
    w, m = function("w", Integers, Labels), integer("m")
    given(m >= 0)
    return w, m


UNIT = map_of(Vectors(1), lambda u: (u[0] >= 0) & (u[0] <= 1))
HALVES = map_of((Integers, Matrices(2, 1)), lambda s, X: matrix_of(2, 2, lambda i, j: 0.5))


@lemma("averaging-mixes")
def averaging_mixes() -> Formula:
    """Replacing two tokens in [0, 1] by their mean meets every hypothesis of §6."""
    N = absolute_value()
    return both(is_norm(N), convex(UNIT), mixes(HALVES, UNIT, 1), steady(HALVES, UNIT, N, 0))


@averaging_mixes.proof
def _(proof: Proof) -> None:
    proof.conclude(by=unfold(is_norm, convex, mixes, steady, stochastic, overlap, sum_norm, distribution))


def take_averaging(proof: Proof, **others: object) -> None:
    """Give an example in which two tokens in [0, 1] are replaced by their mean."""
    proof.take(n=2, d=1, N=absolute_value(), C=UNIT, D=1, Labels=Integers, A=HALVES, η=1, **others)
    proof.have(
        both(
            is_norm(absolute_value()), convex(UNIT), mixes(HALVES, UNIT, 1), steady(HALVES, UNIT, absolute_value(), 0)
        ),
        by=averaging_mixes(),
    )


AT_MEAN = map_of(Matrices(2, 1), lambda X: matrix_of(2, 1, lambda i, j: (X[0, 0] + X[1, 0]) / 2))


@lemma("unit-compact")
def unit_compact() -> Formula:
    """The tokens in [0, 1] form a compact set."""
    return compact(map_of(Vectors(1), lambda u, v: absolute_value()(u - v)), UNIT)


@unit_compact.proof
def _(proof: Proof) -> None:
    d, e = real_distance(), map_of(Vectors(1), lambda u, v: absolute_value()(u - v))
    K, f = interval(exact(1)), map_of(Reals, lambda t: vector_of([(t + 1) / 2]))
    proof.have(compact(d, K), by=bolzano_weierstrass(B=1))
    proof.have(continuous_on(d, e, f, K), by=lipschitz_continuous(d=d, e=e, f=f, K=K, L=1))
    proof.have(compact(e, image(e, f, K)), by=compact_image(d=d, e=e, f=f, K=K))
    with proof.block():
        u = vector("u", 1)
        proof.have(iff(UNIT(u), image(e, f, K)(u)), by=[unfold(image), witness(2 * u[0] - 1)])
    proof.conclude(by=compact_same(d=e, K=image(e, f, K), L=UNIT))


@lemma("averaging-settles")
def averaging_settles() -> Formula:
    """After one step of averaging, both tokens stay at their mean."""
    (w, m), X = (function("w", Integers, Integers), size("m")), matrix("X", 2, 1)
    return word(mixing(HALVES), w, m, X) == AT_MEAN(X)


@averaging_settles.proof
def _(proof: Proof, w: Map, X: Matrix) -> None:
    proof.induct(lambda k: word(mixing(HALVES), w, k, X) == AT_MEAN(X), start=1, by=unfold(word))


def take_compact_averaging(proof: Proof, **others: object) -> None:
    """Give the example of `take_averaging`, for a claim that needs C to be compact."""
    take_averaging(proof, **others)
    proof.conclude(by=unit_compact)


def take_settled_averaging(proof: Proof, **others: object) -> None:
    """Give the example of `take_averaging`, for a claim about the limit of long words, which is `AT_MEAN`."""
    take_averaging(proof, **others)
    N, w = absolute_value(), map_of(Integers, lambda k: 0, Integers)
    with proof.block():
        Z = matrix("Z", 2, 1)
        given(rows_in(UNIT, Z))
        proof.have(rows_in(UNIT, AT_MEAN(Z)), by=unfold(rows_in))
        with proof.block():
            t = integer("t")
            given(t >= 0)
            gap = apart(N, word(mixing(HALVES), w, t, Z), AT_MEAN(Z))
            with proof.block(t == 0):
                proof.have(word(mixing(HALVES), w, t, Z) == Z, by=unfold(word))
                proof.have(gap <= 0**t, by=unfold(apart, rows_in))
            with proof.block(t >= 1):
                proof.have(gap <= 0**t, by=[averaging_settles(w=w, m=t, X=Z), unfold(apart)])
            proof.have(gap <= 0**t)
        proof.have(rows_in(UNIT, AT_MEAN(Z)) & every(Integers, lambda t: implies(
            t >= 0, apart(N, word(mixing(HALVES), w, t, Z), AT_MEAN(Z)) <= 0**t
        )))


def take_interval(proof: Proof, **others: object) -> None:
    """Give an example on the compact interval [-1, 1], on which halving is continuous."""
    d, K = real_distance(), interval(exact(1))
    proof.take(d=d, K=K, **others)
    proof.have(compact(d, K), by=bolzano_weierstrass(B=1))
    proof.have(continuous_on(d, d, halved, K), by=lipschitz_continuous(d=d, e=d, f=halved, K=K, L=1))
    proof.conclude(by=witness(1))


def halved(t: Real) -> Real:
    return t / 2
