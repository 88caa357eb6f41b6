"""What the chapter refers to, and does not contain."""

from claimbook import *

operational_profile = unformalised(
    "operational-profile",
    title="The inverse chapter, and the operational profile",
    at="§3c, §7, §14",
    words="The inverse chapter bounds the conditioning of mixing and normalisation, and a hypothesis asks whether "
    "equally adequate models pay different costs for basic mathematical operations.",
    reason="Neither is stated in this chapter, and the author presents the second as a question for experiment.",
    needs="the text of the inverse chapter, and definitions of an adequate model and of the cost of an operation.",
)
