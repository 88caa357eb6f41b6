"""What the chapter refers to, and does not contain."""

from claimbook import *

operational_profile = unformalised(
    "operational-profile",
    title="The inverse chapter, and the operational profile",
    at="§7, §14",
    words="The inverse chapter bounds the conditioning of mixing and normalisation, and a hypothesis asks whether "
    "adequate models differ in the cost of the operations that they realise.",
    reason="Neither is stated in this chapter, and the author presents the second as a question for experiment.",
    needs="the text of the inverse chapter, and definitions of an adequate model and of the cost of an operation.",
)
