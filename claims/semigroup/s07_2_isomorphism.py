"""Theorem 7.4, that a circuit is isomorphic to a semigroup, under several readings.

The theorem speaks of the semigroup G of Theorem 5.4, which is on a page that our copy lacks, and it does not say which
structure on the nodes is preserved. Each reading follows one of its sentences, and lets it choose G, or the maps.
"""

from claimbook import *

from .circuits import (
    AGGREGATOR,
    DETECTOR,
    THRESHOLD,
    Circuit,
    Letters,
    Operators,
    any_circuit,
    is_bijection,
    is_path,
    is_semigroup_of,
    is_word,
    path_function,
    take_circuit,
    word,
)
from .monoid import any_operators, generated_by, is_monoid_of, joined, joined_words, spelled, word_maps
from .s01_semigroups import circuits_subsemigroups

Sets = Maps(Operators, Truths)
HALVING = [1, 1, 0.5, 1]  # input weights: the aggregator takes the mean over a context of length 2
SOURCES = ["circuit-decomposition", "reasoning-semigroup"]


def bracket_counter(proof: Proof, **other: object) -> Circuit:
    """The paper's own design: two like detectors feed an aggregator, which feeds a threshold."""
    detector = (DETECTOR, lambda x: where(x == 1, 1, 0))
    nodes = [detector, detector, (AGGREGATOR, lambda x: x), (THRESHOLD, lambda x: where(x > 0.15, 1, 0))]
    return take_circuit(proof, nodes, {(0, 2): 0.5, (1, 2): 0.5, (2, 3): 1}, **other)


@claim(
    "circuit-isomorphism.whole-semigroup", title="A bijection onto the whole semigroup", at="§7.2, Theorem 7.4",
    expect="refuted", ours=True,
)
def circuit_isomorphism() -> Formula:
    """For every sparse circuit there is a bijection Φ from its nodes onto the semigroup G that holds their operators.

    We take the words "an isomorphism Φ: V → G" as they stand, though the paper probably means onto the generators. The
    definition of G is on a page that our copy lacks, so G may be any set of maps that holds the node operators and is
    closed under composition, and Φ any bijection. Nodes carry one number each, which is the case d = 1.

    The witness has four nodes, of which one halves its input. Its powers all differ, so G is infinite.
    """
    C = any_circuit()
    return some((Sets, Arrays(C.m, Operators)), lambda G, Φ: is_semigroup_of(G, C.g) & is_bijection(Φ, G))


@lemma("powers-of-halving")
def powers_of_halving() -> Formula:
    """Four nodes cannot be matched with a set of maps that is closed under composition and holds the halving map."""
    G, Φ, halve = variable("G", Sets), variable("Φ", Arrays(4, Operators)), variable("halve", Operators)
    given(every(Operators, lambda f, h: implies(G(f), G(h), G(compose(f, h)))))
    given(G(halve), every(Reals, lambda x: halve(x) == x / 2))
    return ~is_bijection(Φ, G)


@powers_of_halving.proof
def _(proof: Proof, G: Map, Φ: Array, halve: Map) -> None:
    with proof.block(is_bijection(Φ, G)):
        power = halve
        for times in range(2, 7):
            proof.have(G(compose(halve, power)), by=witness(halve, power))
            power = compose(halve, power)
            value = exact(1) / 2**times
            with proof.block(why="Φ is onto"):
                v = proof.obtain(4, lambda v, power=power: Φ[v] == power, by=witness(power))
                proof.chain(Φ[v](1), "==", power(1), "==", value)
                proof.have(either(*(Φ[u](1) == value for u in range(4))))
        proof.have(false, why="four nodes cannot give five different values")


@circuit_isomorphism.counterexample
def _(proof: Proof) -> None:
    g = bracket_counter(proof, w=HALVING).g
    with proof.block():
        G, Φ = variable("G", Sets), variable("Φ", Arrays(4, Operators))
        given(is_semigroup_of(G, g))
        proof.have(G(g[2]), by=witness(2))
        proof.have(every(Reals, lambda x: g[2](x) == x / 2), why="the aggregator halves its input")
        proof.have(~is_bijection(Φ, G), by=powers_of_halving(G=G, Φ=Φ, halve=g[2]))


def one_of(g: Array) -> Map:
    return map_of(Operators, lambda f: some(g.size, lambda v: f == g[v]))


@claim(
    "circuit-isomorphism.generators", title="A bijection onto the generators", at="§7.2.1, Conclusion",
    expect="refuted", rests_on=SOURCES,
)
def onto_generators() -> Formula:
    """For every sparse circuit there is a bijection from its nodes onto the set of their operators, the generators.

    This reading follows the last lines of the proof. The witness is the paper's own design, with
    two like detectors: four nodes have three operators, since the proof gives every detector the same one.
    """
    C = any_circuit()
    return some(Arrays(C.m, Operators), lambda Φ: is_bijection(Φ, one_of(C.g)))


@lemma("four-into-three")
def four_into_three() -> Formula:
    """There is no bijection from four nodes onto a set of at most three elements."""
    S = space("S")
    Φ, G, (f, g, h) = variable("Φ", Arrays(4, S)), function("G", S, Truths), variables("f g h", S)
    given(every(S, lambda x: implies(G(x), either(x == f, x == g, x == h))))
    return ~is_bijection(Φ, G)


@four_into_three.proof
def _(proof: Proof, Φ: Array, G: Map, f: Value, g: Value, h: Value) -> None:
    with proof.block(is_bijection(Φ, G)):
        for v in range(4):
            proof.have(either(Φ[v] == f, Φ[v] == g, Φ[v] == h), by=witness(Φ[v]))
        proof.have(both(*(Φ[u] != Φ[v] for v in range(4) for u in range(v))))
        proof.have(false, why="the pigeonhole principle")


@onto_generators.counterexample
def _(proof: Proof) -> None:
    g = bracket_counter(proof).g
    proof.have(g[0] == g[1], why="the detectors are alike")
    with proof.block():
        Φ = variable("Φ", Arrays(4, Operators))
        proof.have(~is_bijection(Φ, one_of(g)), by=four_into_three(Φ=Φ, G=one_of(g), f=g[1], g=g[2], h=g[3]))


@claim(
    "circuit-isomorphism.three-generators", title="A bijection onto three generators", at="§7.2.1, Property 1",
    expect="refuted", ours=True,
)
def onto_three_generators() -> Formula:
    """For every sparse circuit there is a bijection from its nodes onto the generators of update, mean and threshold.

    The paper speaks of three types of generator. We ask whether three maps, whichever they are, could serve.
    """
    C = any_circuit()
    return some((Arrays(3, Operators), Arrays(C.m, Operators)), lambda h, Φ: is_bijection(Φ, one_of(h)))


@onto_three_generators.counterexample
def _(proof: Proof) -> None:
    bracket_counter(proof)
    with proof.block():
        h, Φ = variable("h", Arrays(3, Operators)), variable("Φ", Arrays(4, Operators))
        proof.have(~is_bijection(Φ, one_of(h)), by=four_into_three(Φ=Φ, G=one_of(h), f=h[0], g=h[1], h=h[2]))


@claim(
    "circuit-isomorphism.surjective", title="Onto the whole semigroup", at="§7.2.1, Property 1",
    expect="refuted", ours=True,
)
def surjective() -> Formula:
    """The node operators exhaust the semigroup: the composite of two of them is the operator of some node.

    The proof shows that Φ reaches each generator, and calls it surjective. It probably means onto the generators, which
    is true. We ask whether it is onto all of G.
    """
    C = any_circuit()
    u, v = indices("u v", C.m)
    return some(C.m, lambda t: every(Reals, lambda s: C.g[t](s) == C.g[v](C.g[u](s))))


@surjective.counterexample
def _(proof: Proof) -> None:
    bracket_counter(proof, w=HALVING, u=2, v=2)
    proof.conclude(by=witness(1))


@claim("circuit-isomorphism.injective", title="The proof's Φ is one to one", at="§7.2.1, Conclusion", expect="refuted")
def injective() -> Formula:
    """Different nodes have different operators. The proof concludes that Φ is bijective, and does not argue this."""
    C = any_circuit()
    u, v = indices("u v", C.m)
    given(u != v)
    return some(Reals, lambda s: C.g[u](s) != C.g[v](s))


@injective.counterexample
def _(proof: Proof) -> None:
    bracket_counter(proof, u=0, v=1)


@definition
def is_cayley_graph(E: Array, g: Array) -> Formula:
    """The nodes can be matched with a semigroup of the operators g, so that the edges are the steps from f to g_i∘f."""
    m = E.size

    def edges_match(Φ: Array) -> Formula:
        return every(m, lambda u, v: iff(E[u, v], some(m, lambda i: Φ[v] == compose(g[i], Φ[u]))))

    return some(
        (Sets, Arrays(m, Operators)), lambda G, Φ: both(is_semigroup_of(G, g), is_bijection(Φ, G), edges_match(Φ))
    )


@claim(
    "circuit-isomorphism.sink", title="No feed-forward circuit is a Cayley graph", at="§7.2.1",
    expect="proved", ours=True,
)
def sink() -> Formula:
    """No circuit whose edges all run forwards is the Cayley graph of a semigroup of its operators.

    The last node has no outgoing edge, and every vertex of a Cayley graph has one.
    """
    m = size("m")
    E, g = variable("E", Arrays(m, Arrays(m, Truths))), variable("g", Arrays(m, Operators))
    given(every(m, lambda u, v: implies(E[u, v], u < v)))
    return ~is_cayley_graph(E, g)


@sink.proof
def _(proof: Proof, m: Real, E: Array, g: Array) -> None:
    with proof.block():
        G, Φ = variable("G", Sets), variable("Φ", Arrays(m, Operators))
        given(is_semigroup_of(G, g), is_bijection(Φ, G))
        given(every(m, lambda u, v: iff(E[u, v], some(m, lambda i: Φ[v] == compose(g[i], Φ[u])))))
        step = compose(g[0], Φ[m - 1])
        proof.have(G(g[0]) & G(Φ[m - 1]))
        proof.have(G(step), by=witness(g[0], Φ[m - 1]))
        v = proof.obtain(m, lambda v: Φ[v] == step, by=witness(step))
        proof.have(E[m - 1, v], by=witness(0), why="an edge leaves the last node")
        proof.have(false)


@sink.example
def _(proof: Proof) -> None:
    proof.take(E=[[false, true], [false, false]], g=[lambda x: x + 1, lambda x: 2 * x])


@claim(
    "circuit-isomorphism", title="The circuit is the Cayley graph", at="§7.2, Theorem 7.4 and its conclusion",
    expect="refuted", headline=True, rests_on=SOURCES,
)
def cayley_graph() -> Formula:
    """The graph of every sparse circuit is isomorphic to the Cayley graph of the semigroup of its operators.

    This is the proof's last sentence, which says what the isomorphism preserves. The definition of the semigroup is on
    a page that our copy lacks, so it may be any set of maps that holds the node operators and is closed under
    composition. Nodes carry one number each, which is the case d = 1.

    The witness is the paper's own design, but by `circuit-isomorphism.sink` any feed-forward circuit would do. The
    conclusion's other sentence is `circuit-isomorphism.generators`. What survives is `circuit-isomorphism.repaired`.
    """
    C = any_circuit()
    return is_cayley_graph(C.E, C.g)


@cayley_graph.counterexample
def _(proof: Proof) -> None:
    C = bracket_counter(proof)
    proof.have(~is_cayley_graph(C.E, C.g), by=sink(E=C.E, g=C.g))


def paths_are_words(C: Circuit, g: Array) -> Formula:
    return every((Letters, Integers, Reals), lambda p, k, x: implies(
        k >= 2, is_path(p, k, C.E), path_function(C.σ, C.W, p, k)(x) == word(g, p, k)(x)
    ))


def edge(u: int, v: int) -> Map:
    return map_of(Integers, lambda j: where(j == 0, u, v), Integers)


@claim(
    "circuit-isomorphism.edge-weights", title="Paths compute their words, for scalar states",
    at="§7.2.1, equations 66–71; Observation 7.9", expect="refuted", ours=True,
)
def edge_weights() -> Formula:
    """The weights and biases of equation 66 can be chosen so that each path with an edge computes its word.

    We ask only for Property 3, where the state is one number. Equation 69 then has a weight for each edge, and equation
    66 one for each node. In the witness, two nodes each feed two others, with the weights 1, 1, 1 and 2, which are not
    products of one number for each end. With a coordinate for each node, as the paper may intend, this obstacle goes.
    """
    C = any_circuit()

    def operators(w: Vector, b: Vector) -> Array:
        return Circuit(C.m, C.E, C.W, C.σ, C.ρ, w, b).g

    return some(Vectors(C.m), lambda a, c: paths_are_words(C, operators(a, c)))


@edge_weights.counterexample
def _(proof: Proof) -> None:
    weights: dict[tuple[int, int], float] = {(0, 2): 1, (0, 3): 1, (1, 2): 1, (1, 3): 2}
    C = take_circuit(proof, [(AGGREGATOR, lambda x: x)] * 4, weights)
    with proof.block():
        a, c = vectors("a c", 4)
        given(paths_are_words(C, Circuit(C.m, C.E, C.W, C.σ, C.ρ, a, c).g))
        agree = proof.last
        for (u, v), weight in weights.items():
            proof.have(a[u] * a[v] == weight, by=[agree(edge(u, v), 2, 0), agree(edge(u, v), 2, 1)])
        proof.have(false)


@claim(
    "circuit-isomorphism.repaired", title="Words map onto the generated monoid", at="§7.2, Theorem 7.4",
    expect="proved", ours=True,
)
def repaired() -> Formula:
    """Sending each node to its operator extends to a homomorphism from the words over the nodes onto the monoid that
    the operators generate.

    This holds for any operators on any state space. The empty word gives the identity, one letter
    gives its operator, joining words composes their maps, and the maps of words are exactly the generated monoid.
    It is not one to one in general, and it does not involve the edges.
    """
    g = any_operators()
    m, S = g.size, g[0].domain
    return both(
        every(Letters, lambda p: word(g, p, 0) == map_of(S, lambda s: s)),
        every(Letters, lambda p: implies(is_word(p, 1, m), word(g, p, 1) == g[p(0)])),
        every((Letters, Integers, Letters, Integers), lambda p, k, q, l: implies(
            is_word(p, k, m), is_word(q, l, m),
            is_word(joined(p, k, q), k + l, m)
            & (word(g, joined(p, k, q), k + l) == compose(word(g, q, l), word(g, p, k))),
        )),
        every(Maps(S, S), lambda f: iff(generated_by(g, f), spelled(g, f))),
    )


@repaired.proof
def _(proof: Proof, m: Real, g: Array) -> None:
    S = g[0].domain
    identity, words = map_of(S, lambda s: s), word_maps(g)
    empty = proof.have(every(Letters, lambda p: word(g, p, 0) == identity), by=unfold(word))
    proof.have(every(Letters, lambda p: word(g, p, 1) == g[p(0)]), by=unfold(word))
    proof.have(is_semigroup_of(words, g), by=circuits_subsemigroups(g=g))
    proof.have(words(identity), by=[empty(edge(0, 0)), unfold(word_maps), witness(edge(0, 0), 0)])
    proof.have(is_monoid_of(words, g))
    with proof.block(why="so they include the generated monoid"):
        f = variable("f", Maps(S, S))
        given(generated_by(g, f))
        proof.have(words(f), by=witness(words))
        proof.have(spelled(g, f), by=unfold(word_maps))
    with proof.block(why="and each is in every monoid of the operators"):
        G, p, k = variable("G", Maps(Maps(S, S), Truths)), variable("p", Letters), integer("k")
        given(is_monoid_of(G, g), is_word(p, k, m))
        with proof.induction(lambda n: implies(n <= k, G(word(g, p, n))), by=empty(p)) as n, proof.block(n < k):
            proof.have(word(g, p, n + 1) == compose(g[p(n)], word(g, p, n)), by=unfold(word))
            proof.have(G(g[p(n)]) & G(word(g, p, n)))
            proof.have(G(word(g, p, n + 1)), by=witness(g[p(n)], word(g, p, n)))
        proof.have(G(word(g, p, k)), by=proof.last(k))
    proof.conclude(by=joined_words(g=g))


@repaired.example
def _(proof: Proof) -> None:
    proof.take(S=Reals, m=2, g=[lambda x: x + 1, lambda x: 2 * x])


unformalised(
    "orbit-analysis", title="Circuit analysis reduces to orbits", at="Corollaries 7.5 and 7.10",
    rests_on=["circuit-isomorphism"],
    words="Understanding a sparse circuit reduces to analysing the orbits of its semigroup.",
    reason="The corollaries list questions to ask, and do not say what understanding or a reduction is.",
    needs="a property of circuits, and the property of orbits that is said to decide it.",
)
