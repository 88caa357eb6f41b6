"""A citation is taken to be true, but never to be defined."""

from functools import cache

from claimbook.authoring.assumptions import Citation
from claimbook.authoring.computations import where_computed
from claimbook.budget import Budget
from claimbook.errors import ClaimbookError
from claimbook.kernel import Theorem, borrow
from claimbook.kernel.definedness import well_defined
from claimbook.printing import to_text
from claimbook.prove.goal import Library
from claimbook.prove.statements import prove_defined
from claimbook.terms import Term

_SECONDS = 5.0


@cache
def definedness_of(citation: Citation) -> Theorem:
    """In the kernel 1/0 is 0, so a citation of `t * (1/t) == 1` with no hypothesis would prove anything."""
    here = citation.place

    def laws(call: Term) -> list[Theorem]:
        """Leaves out the lemmas below the citation, which may use it."""
        return [borrow(law) for law in call.data.laws if law.place.file != here.file or law.place.line < here.line]

    condition = where_computed(well_defined(citation.statement))
    outcome = prove_defined(citation.statement, condition, Budget(_SECONDS), Library(laws))
    if isinstance(outcome, Theorem):
        return outcome
    error = ClaimbookError(
        f"the citation `{citation.id}` is defined only where {to_text(outcome)}, which was not proved"
        " from its hypotheses; add that condition to them"
    )
    error.place = here
    raise error
