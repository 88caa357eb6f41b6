"""Pure mixing, as §6 sets it up: a state X is replaced by A(X) X, with A(X) stochastic."""

from dataclasses import dataclass

from claimbook import *
from claimbook.theory.any_norm import absolute_value, any_norm, apart, is_norm
from claimbook.theory.compactness import ORIGIN, compact_point
from claimbook.theory.norms import norm, sum_norm
from claimbook.theory.stochastic import distribution, stochastic
from claimbook.theory.topology import compact, maps_into, real_distance, uniformly_within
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


def take_single_point(proof: Proof, **others: object) -> None:
    """Give an example in which C is one point, so that it is plainly compact and every word is the identity on it."""
    N, C = absolute_value(), map_of(Vectors(1), lambda u: u[0] == 0)
    A = map_of((Integers, Matrices(2, 1)), lambda s, X: matrix_of([[1, 0], [1, 0]]))
    proof.take(n=2, d=1, N=N, C=C, D=0, Labels=Integers, A=A, η=1, **others)
    proof.have(is_norm(N), by=averaging_mixes())
    proof.have(
        both(convex(C), mixes(A, C, 1), steady(A, C, N, 0)),
        by=unfold(convex, mixes, steady, stochastic, overlap, sum_norm),
    )
    distance = map_of(Vectors(1), lambda u, v: N(u - v))
    proof.have(compact(distance, C), by=compact_point(d=distance, K=C))
    with proof.block():
        w, X = function("w", Integers, Integers), matrix("X", 2, 1)
        given(rows_in(C, X))
        proof.induct(lambda m: word(mixing(A), w, m, X) == X, by=unfold(word, rows_in))
    proof.conclude(by=[unfold(apart, uniformly_within, maps_into), witness(map_of(Integers, lambda k: 0, Integers))])


def take_origin(proof: Proof, **others: object) -> None:
    """Give an example on the compact set {0}."""
    proof.take(d=real_distance(), K=ORIGIN, **others)
    proof.have(compact(real_distance(), ORIGIN), by=compact_point(d=real_distance(), K=ORIGIN))
    proof.conclude(by=witness(1))
