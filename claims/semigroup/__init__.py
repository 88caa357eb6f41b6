from claimbook import Document

document = Document(
    title="Semigroup Reasoning Model: A Scalpel",
    authors="Zixi Li",
    source="Preprint, 14 December 2025",
    assessment="""
        The paper reads a sparse circuit as a semigroup acting on states. Its account of context dilution holds: a mean
        k/n falls to a threshold θ exactly at the length ⌈k/θ⌉ (`critical-length`, `dilution-hole`). So does its
        theorem that backpropagation cannot be undone (`backprop-irreversible`).

        Its two central theorems do not hold as stated. Iteration need not converge to the anchor (`yonglin`), even for
        a continuous map of a compact interval with one fixed point. A feed-forward circuit's nodes need not match the
        generators one to one (`circuit-isomorphism.generators`), and it is not the Cayley graph of a semigroup
        (`circuit-isomorphism`). Each theorem has a true neighbour: `yonglin.repaired` and
        `circuit-isomorphism.repaired`. The wall exists if it is the anchor itself (`boundary-wall.at-the-anchor`), and
        there the Ricci tensor's entries diverge as the paper says (`wall-curvature`). A sphere of positive radius need
        not be a wall (`boundary-wall`). The theorem on the first principal component needs further conditions
        (`prior-principal-component`). The rows of Table 3 put the change of prediction between the lengths 2 and 4,
        where its caption has 14 (`dilution-table`).

        One theorem may have several refuted steps or readings, and several refutations are of harmless slips. So the
        count of refuted claims is not a count of separate errors.

        Our copy lacks pages 10–15 and 26–31, and often prints ≠ as =. A claim whose wording is on a missing page is
        judged only as the other pages cite it. A result that rests on a refuted one is unsupported, which is not the
        same as false.
    """,
)
