"""The primitives are continuous and finite unions stay compact, but no bound holds at every depth."""

from collections.abc import Callable

from claimbook import *
from claimbook.theory.attention import masked_softmax, masked_softmax_lipschitz
from claimbook.theory.compactness import ORIGIN, S, compact_image, compact_point, compact_union, lipschitz_continuous
from claimbook.theory.continuity import continuous_arithmetic, continuous_composition, continuous_coordinates
from claimbook.theory.normalisation import layer_norm, normalised, rms_norm
from claimbook.theory.normalisation_bounds import normalised_lipschitz, rms_norm_lipschitz
from claimbook.theory.norms import norm, sum_norm
from claimbook.theory.operators import *
from claimbook.theory.stochastic import term_below_sum
from claimbook.theory.topology import *

SHIFT = map_of(Reals, lambda x: x + 1)


@claim("finite-depth-unbounded-orbit", title="Compact at each depth, and unbounded", at="§2", expect="proved")
def unbounded_orbit() -> Formula:
    """The map x + 1 takes a compact set to a compact set at each finite depth, yet every orbit is unbounded."""
    K, m, (x, B), d = function("K", Reals, Truths), integer("m"), reals("x B"), real_distance()
    given(compact(d, K), m >= 0)
    return compact(d, image(d, iterate(SHIFT, m), K)) & some(Integers, lambda k: (k >= 0) & (iterate(SHIFT, k)(x) > B))


@unbounded_orbit.proof
def _(proof: Proof, K: Map, m: Real, x: Real, B: Real) -> None:
    d, f = real_distance(), iterate(SHIFT, m)
    with proof.block():
        t = real("t")
        proof.induct(lambda k: iterate(SHIFT, k)(t) == t + k)
    closed_form, late = proof.last, ceil(abs(B - x)) + 1
    proof.have(every(Reals, lambda t: f(t) == t + m))
    proof.have(lipschitz_on(d, d, f, K, 1), by=unfold(lipschitz_on))
    proof.have(continuous_on(d, d, f, K), by=lipschitz_continuous(d=d, e=d, f=f, K=K, L=1))
    proof.have(is_pseudometric(d))
    proof.have(compact(d, image(d, f, K)), by=compact_image(d=d, e=d, f=f, K=K))
    proof.have(
        some(Integers, lambda k: (k >= 0) & (iterate(SHIFT, k)(x) > B)), by=[witness(late), closed_form(x, late)]
    )


@unbounded_orbit.example
def _(proof: Proof) -> None:
    proof.take(K=ORIGIN, m=1, x=0, B=1)
    proof.conclude(by=compact_point(d=real_distance(), K=ORIGIN))


def union(K: Map, m: Real) -> Map:
    return map_of(S, lambda x: some(m, lambda i: K(i, x)))


@claim("finite-depth-unbounded-orbit.unions", title="Finite unions stay compact", at="§2", expect="proved",
       rests_on=["attained-states-compact.nodes"])
def finite_unions() -> Formula:
    """A finite union of compact sets in one space, such as the attained states at a common width, is compact."""
    m, d, K = size("m"), function("d", S, S, Reals), function("K", Integers, S, Truths)
    given(every(m, lambda i: compact(d, K(i))))
    return compact(d, union(K, m))


@finite_unions.proof
def _(proof: Proof, m: Real, d: Map, K: Map) -> None:
    proof.have(compact(d, union(K, exact(0))), by=compact_point(d=d, K=union(K, exact(0))))
    with proof.induction(lambda c: implies(c <= m, compact(d, union(K, c)))) as c, proof.block(c < m):
        proof.have(every(S, lambda x: iff(union(K, c + 1)(x), union(K, c)(x) | K(c, x))), by=witness(c))
        proof.have(compact(d, union(K, c + 1)), by=compact_union(d=d, K=union(K, c), L=K(c), U=union(K, c + 1)))
    proof.conclude(by=proof.last(m))


@finite_unions.example
def _(proof: Proof) -> None:
    proof.take(S=Reals, m=2, d=real_distance(), K=lambda i, t: t == 0)
    proof.conclude(by=compact_point(d=real_distance(), K=ORIGIN))


def continuous(n: Real, f: Callable[[Vector], Vector]) -> Formula:
    """The map is continuous on all vectors of length n."""
    mapping = map_of(Vectors(n), f)
    width = mapping(vector_of(n, lambda i: 0)).size
    return continuous_on(vector_distance(n), vector_distance(width), mapping, map_of(Vectors(n), lambda x: true))


@lemma("lipschitz-vectors")
def lipschitz_vectors() -> Formula:
    """A Lipschitz map between vectors is continuous."""
    n, m = sizes("n m")
    f, L = function("f", Vectors(n), Vectors(m)), real("L")
    given(L >= 0, every(Vectors(n), lambda x, y: norm(f(x) - f(y)) <= L * norm(x - y)))
    return continuous(n, lambda x: f(x))


@lipschitz_vectors.proof
def _(proof: Proof, n: Real, m: Real, f: Map, L: Real) -> None:
    d, e, K = vector_distance(n), vector_distance(m), map_of(Vectors(n), lambda x: true)
    proof.have(lipschitz_on(d, e, f, K, L), by=unfold(lipschitz_on))
    proof.conclude(by=lipschitz_continuous(d=d, e=e, f=f, K=K, L=L))


@lemma("sum-norm-from-norm")
def norms_compared() -> Formula:
    """The Euclidean and sum norms bound each other."""
    x = vector("x", n := size("n"))
    return (norm(x, 1) <= n * norm(x)) & (norm(x) <= sqrt(n) * norm(x, 1))


@norms_compared.proof
def _(proof: Proof, n: Real, x: Vector) -> None:
    proof.have(norm(x, 1) <= n * norm(x), by=[entry_below_norm(x=x), unfold(sum_norm)])
    with proof.block():
        j = index("j", n)
        proof.have(
            abs(x[j]) <= norm(x, 1), by=[term_below_sum(x=vector_of(n, lambda i: abs(x[i])), j=j), unfold(sum_norm)]
        )
    proof.conclude(by=norm_from_entries(x=x, B=norm(x, 1)))


@claim("finite-depth-unbounded-orbit.primitives", title="The primitives are continuous", at="§2", expect="proved")
def primitives_continuous() -> Formula:
    """Linear maps, softmax on a fixed nonempty support, and RMSNorm and LayerNorm with a positive stabiliser are
    continuous everywhere.

    Sums, products, concatenations and activations are in `finite-depth-unbounded-orbit.combinations`.
    """
    n, m = sizes("n m")
    W, (γ, β), allowed, ε = matrix("W", n, m), vectors("γ β", n), variable("allowed", Arrays(n, Truths)), real("ε")
    given(some(n, lambda j: allowed[j]), ε > 0)
    return both(
        continuous(n, lambda x: x @ W),
        continuous(n, lambda x: masked_softmax(x, allowed)),
        continuous(n, lambda x: γ * rms_norm(x, ε)),
        continuous(n, lambda x: layer_norm(x, γ, β, ε)),
    )


@primitives_continuous.proof
def _(proof: Proof, n: Real, W: Matrix, γ: Vector, β: Vector, allowed: Array, ε: Real) -> None:
    def lipschitz(f: Callable[[Vector], Vector], L: Real) -> None:
        proof.have(continuous(n, f), by=lipschitz_vectors(f=map_of(Vectors(n), f), L=L))

    with proof.block():
        x, y = vectors("x y", n)
        proof.chain(
            norm(x @ W - y @ W),
            "<=", norm(x - y, 1) * row_norm(W), norm_of_mixture(c=x - y, Y=W, B=row_norm(W)),
            "<=", n * row_norm(W) * norm(x - y), norms_compared(x=x - y),
        )
    lipschitz(lambda x: x @ W, n * row_norm(W))
    with proof.block():
        x, y = vectors("x y", n)
        h = masked_softmax(x, allowed) - masked_softmax(y, allowed)
        proof.have(
            norm(h, 1) <= norm(x - y),
            by=[entry_below_norm(x=x - y), masked_softmax_lipschitz(allowed=allowed, x=x, y=y, M=norm(x - y))],
        )
        proof.chain(norm(h), "<=", sqrt(n) * norm(h, 1), norms_compared(x=h), "<=", sqrt(n) * norm(x - y))
    lipschitz(lambda x: masked_softmax(x, allowed), sqrt(n))
    with proof.block():
        x, y = vectors("x y", n)
        h = rms_norm(x, ε) - rms_norm(y, ε)
        proof.chain(
            norm(γ * h),
            "<=", norm(γ) * norm(h), gain_bound(γ=γ, x=h),
            "<=", norm(γ) / sqrt(ε) * norm(x - y), rms_norm_lipschitz(x=x, y=y, ε=ε),
        )
    lipschitz(lambda x: γ * rms_norm(x, ε), norm(γ) / sqrt(ε))
    with proof.block():
        x, y = vectors("x y", n)
        h = normalised(x, ε) - normalised(y, ε)
        proof.chain(
            norm(γ * h),
            "<=", norm(γ) * norm(h), gain_bound(γ=γ, x=h),
            "<=", norm(γ) / sqrt(ε) * norm(x - y), normalised_lipschitz(x=x, y=y, ε=ε),
        )
    lipschitz(lambda x: layer_norm(x, γ, β, ε), norm(γ) / sqrt(ε))


@claim("finite-depth-unbounded-orbit.combinations", title="Continuity survives combination", at="§2", expect="proved")
def combinations_continuous() -> Formula:
    """Sums and products of continuous quantities are continuous, as is a continuous activation of one, and so is any
    concatenation of them into a vector.

    Finite sums and products follow by repeating the case of two.
    """
    n, d, K, line = size("n"), function("d", S, S, Reals), function("K", S, Truths), real_distance()
    (f, g), φ, C = variables("f g", Maps(S, Reals)), function("φ", Reals, Reals), function("C", S, Vectors(n))
    given(
        continuous_on(d, line, f, K),
        continuous_on(d, line, g, K),
        continuous_on(line, line, φ, map_of(Reals, lambda t: true)),
    )
    given(every(n, lambda i: continuous_on(d, line, map_of(S, lambda x: C(x)[i]), K)))
    return both(
        continuous_on(d, line, map_of(S, lambda x: f(x) + g(x)), K),
        continuous_on(d, line, map_of(S, lambda x: f(x) * g(x)), K),
        continuous_on(d, line, compose(φ, f), K),
        continuous_on(d, vector_distance(n), C, K),
    )


@combinations_continuous.proof
def _(proof: Proof, d: Map, K: Map, f: Map, g: Map, φ: Map, C: Map) -> None:
    proof.conclude(by=[
        continuous_arithmetic(d=d, K=K, f=f, g=g),
        continuous_composition(d=d, K=K, e=real_distance(), h=real_distance(), f=f, g=φ),
        continuous_coordinates(d=d, K=K, f=C),
    ])


@combinations_continuous.example
def _(proof: Proof) -> None:
    d, same, everywhere = real_distance(), map_of(Reals, lambda t: t), map_of(Reals, lambda t: true)
    proof.take(S=Reals, n=2, d=d, K=everywhere, f=same, g=same, φ=same, C=lambda t: vector_of(2, lambda i: t))
    proof.have(continuous_on(d, d, same, everywhere), by=lipschitz_continuous(d=d, e=d, f=same, K=everywhere, L=1))
