"""One claim's review."""

from contextlib import suppress
from pathlib import Path
from traceback import walk_tb

from claimbook.authoring import Claim
from claimbook.authoring.figures import Figure
from claimbook.authoring.stating import place_of
from claimbook.budget import Budget
from claimbook.errors import ClaimbookError
from claimbook.numeric import Unevaluable
from claimbook.results import Result
from claimbook.reviews import Review
from claimbook.verdict.ledger import Ledger
from claimbook.verdict.referee.necessity import necessity
from claimbook.verdict.referee.plotting import plot, value_of
from claimbook.verdict.referee.replay import replay_script
from claimbook.verdict.referee.sides import both_sides
from claimbook.verdict.referee.tightness import tightness
from claimbook.verdict.referee.witnesses import witness_of

_TIGHTNESS_SECONDS = 0.8


def reviewed(claim: Claim, result: Result, ledger: Ledger, budget: Budget) -> Review:
    review = Review()
    if result.verdict == "error":
        return review
    _draw_figures(claim, review)
    if result.formal is None:
        return review
    statement = claim.statement
    witness = witness_of(claim, result, ledger, budget) if result.outcome == "refuted" else None
    if witness is not None:
        review.replay = replay_script(claim.id, *witness)
    if not claim.figures and len(statement.variables) == 1:
        with suppress(Unevaluable):
            value = next(iter(witness[1].values())) if witness else None
            marked = value_of(value) if value is not None and value.sort.numeric else None
            review.plots += filter(None, [both_sides(statement, marked)])
    if result.outcome == "proved":
        review.tightness = tightness(statement, budget.part(at_most=_TIGHTNESS_SECONDS))
        review.hypotheses = necessity(claim, ledger, budget)
    return review


def _draw_figures(claim: Claim, review: Review) -> None:
    for draw in claim.figures:
        place = place_of(draw)
        try:
            if not isinstance(figure := draw(), Figure):
                raise ClaimbookError('its function must return `Figure("a caption", ...)`')
            review.plots.append(plot(figure))
        except Exception as error:  # the author's code may raise anything, and it costs only the figure
            lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == place.file]
            cause = error if isinstance(error, ClaimbookError | Unevaluable) else f"{type(error).__name__}: {error}"
            review.faults.append(f"{Path(place.file).name}:{lines[-1] if lines else place.line}: {cause}")
