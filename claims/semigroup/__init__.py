from claimbook import Document

document = Document(
    title="Semigroup Reasoning Model: A Scalpel",
    authors="Zixi Li",
    source="Preprint, 14 December 2025",
    assessment="""
        The paper reads a sparse circuit as a semigroup acting on states. Its account of context dilution holds: a mean
        k/n falls to a threshold θ exactly at the length ⌈k/θ⌉ (`critical-length`, `dilution-hole`).

        Its two general theorems do not hold as stated. Iteration need not converge to the anchor (`yonglin`), even for
        a continuous map of a compact interval with one fixed point, and a circuit is not isomorphic to a semigroup
        under any of our four readings (`circuit-isomorphism`). Each has a true neighbour: `yonglin.repaired` and
        `circuit-isomorphism.repaired`. The rows of Table 3 put the change of prediction between the lengths 2 and 4,
        where its caption has 14 (`dilution-table`).

        Our copy lacks pages 10–15 and 26–31, and often prints ≠ as =. A claim whose wording is on a missing page is
        judged only as the other pages cite it. A result that rests on a refuted one is unsupported, which is not the
        same as false.
    """,
)
