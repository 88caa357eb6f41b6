"""A chapter on which objects in a transformer are compact, and which bounds hold at every depth."""

from claimbook import Document

document = Document(
    title="The transformer is not excused",
    assessment="""
        The chapter is careful, and we found no error in what we could state. Its bounds are proved at every length,
        width and depth, among them the one Lipschitz constant for all words of pure mixing (`word-lipschitz`). Its
        counterexamples hold too (`two-token-not-closed`, `iterates-not-equicontinuous`). A few conclusions are
        conditional on textbook theorems, such as that of Arzelà and Ascoli (`compact-monoid-closure`).

        Two remarks need at least two tokens, which the text says only earlier in their paragraph (`floored-not-monoid`,
        `positive-not-closed`). What it cites from other chapters is not checked (`operational-profile`).

        Our copy lost the displayed formulas. We rebuilt them from the proofs around them, and each such claim says so.
        Its verdict is on our reconstruction, which may differ from what the author wrote.
    """,
)
