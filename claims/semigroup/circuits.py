"""Sparse circuits (Definitions 7.1 and 7.2), and words in their node operators (equation 66, Definition 7.8).

The nodes are 0, …, m − 1 and carry one number each. A word or a path is a length k and a map p from places to nodes.
"""

from dataclasses import dataclass
from typing import Any

from claimbook import *

DETECTOR, AGGREGATOR, THRESHOLD = range(3)
Operators = Maps(Reals, Reals)
Letters = Maps(Integers, Integers)


@definition(phrase="#1, #2 and #3 form a circuit")
def is_circuit(E: Array, W: Matrix, ρ: Array) -> Formula:
    """The edges are the connections of nonzero weight. Each node is a detector (0), aggregator (1) or threshold (2)."""
    m = W.size
    return every(m, lambda u, v: iff(E[u, v], W[u, v] != 0)) & every(m, lambda v: (0 <= ρ[v]) & (ρ[v] <= 2))


@definition(latex="g^{#1, #2, #3}_{#4}")
def node_operator(σ: Array, w: Vector, b: Vector, v: Integer) -> Map:
    """Equation 66: the node's activation function, after its input weight and bias."""
    return map_of(Reals, lambda s: σ[v](w[v] * s + b[v]))


@dataclass(frozen=True)
class Circuit:
    m: Real
    E: Array
    W: Matrix
    σ: Array
    ρ: Array
    w: Vector
    b: Vector

    @property
    def g(self) -> Array:
        """The node operators."""
        return array_of(self.m, lambda v: node_operator(self.σ, self.w, self.b, v))


def any_circuit() -> Circuit:
    """Declare a circuit of any size."""
    m = size("m")
    E, W = variable("E", Arrays(m, Arrays(m, Truths))), matrix("W", m, m)
    σ, ρ = variable("σ", Arrays(m, Operators)), variable("ρ", Arrays(m, Integers))
    given(is_circuit(E, W, ρ))
    return Circuit(m, E, W, σ, ρ, *vectors("w b", m))


def take_circuit(
    proof: Proof, nodes: list[tuple[int, Any]], edges: dict[tuple[int, int], float], **other: Any
) -> Circuit:
    """Take a circuit from its nodes' roles and functions and its edges' weights. By default g_v is σ_v."""
    m = len(nodes)
    values = {
        "m": m,
        "E": [[true if (u, v) in edges else false for v in range(m)] for u in range(m)],
        "W": [[edges.get((u, v), 0) for v in range(m)] for u in range(m)],
        "σ": [activation for _, activation in nodes],
        "ρ": [role for role, _ in nodes],
        "w": [1] * m,
        "b": [0] * m,
    }
    return Circuit(*proof.take(**(values | other))[: len(values)])


@definition
def is_word(p: Map, k: Integer, m: Integer) -> Formula:
    """The first k values of p are nodes."""
    return (k >= 0) & every(k, lambda j: (0 <= p(j)) & (p(j) < m))


@definition
def is_path(p: Map, k: Integer, E: Array) -> Formula:
    """The first k ≥ 1 values of p are nodes, each with an edge to the next."""
    return both(k >= 1, is_word(p, k, E.size), every(k - 1, lambda j: E[p(j), p(j + 1)]))


@definition
def word(g: Array, p: Map, k: Integer) -> Map:
    """Equation 70: the operators of the nodes p(0), …, p(k − 1), applied in that order."""
    S = g[0].domain
    return map_of(S, lambda s: recurrence(s, lambda j, x: g[p(j)](x), S)(k))


@definition
def path_function(σ: Array, W: Matrix, p: Map, k: Integer) -> Map:
    """Equation 60: the first node's activation, then each edge's weight and the next node's activation."""
    return map_of(Reals, lambda s: recurrence(σ[p(0)](s), lambda j, x: σ[p(j + 1)](W[p(j), p(j + 1)] * x))(k - 1))


@definition(phrase="#1 is a semigroup that holds #2")
def is_semigroup_of(G: Map, g: Array) -> Formula:
    """The set of maps G holds each of the operators g, and is closed under composition."""
    closed = every(G.domain, lambda f, h: implies(G(f), G(h), G(compose(f, h))))
    return every(g.size, lambda v: G(g[v])) & closed


@definition(phrase="#1 is a bijection onto #2")
def is_bijection(Φ: Array, G: Map) -> Formula:
    """Φ sends the nodes into the set G, one to one and onto."""
    m = Φ.size
    return both(
        every(m, lambda v: G(Φ[v])),
        every(m, lambda u, v: implies(Φ[u] == Φ[v], u == v)),
        every(G.domain, lambda f: implies(G(f), some(m, lambda v: Φ[v] == f))),
    )
