from claimbook import Document

document = Document(
    title="(Realistic) LLMs are not super powerful",
    authors="jemoka.com",
    source="https://www.jemoka.com/posts/kbhllms_are_suprisingly_useless/",
    assessment="""
        An exposition of Merrill and Sabharwal's theorem that transformers of logarithmic precision lie in uniform TC⁰.
        We found nothing against its theorems. Two details need more care, and neither affects them: the length of a
        float written as an integer (`float-sum-circuit.padding`), and a normaliser that may be zero
        (`attention-normaliser`). Two informal conclusions go beyond what is shown (`regex-synthesis`,
        `transformers-divide`).

        No finite check can prove an asymptotic theorem. So we built the circuits that the proofs describe, and checked
        them at small sizes: see `threshold-simulation.construction`. Those verdicts are bounded, and are about our
        circuits, not about the theorems. The regular expression in the discussion is as hard as the article says
        (`regex-s5`).
    """,
)
