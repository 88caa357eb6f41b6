"""What a worker does for one claim. Importing this loads the engine, for the workers to inherit."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from time import process_time
from typing import Any

from msgspec.structs import replace

from claimbook.authoring import Claim
from claimbook.budget import Budget
from claimbook.errors import ClaimbookError
from claimbook.results import Result
from claimbook.run import inputs
from claimbook.run.cache import Key, key_of
from claimbook.run.evidence import flattened, stored
from claimbook.run.ledger import DiskLedger
from claimbook.run.libraries import excuse_imports
from claimbook.run.scanning import Index, claim_at, labelled
from claimbook.run.verdicts import keep_verdict
from claimbook.run.warming import rehearse, warm
from claimbook.verdict.decide import Decision, decide, declared
from claimbook.verdict.judge import Evidence

import_module("claimbook").__all__  # noqa: B018  (loads the public names)
warm("claimbook.language", "claimbook.prove", "claimbook.theory")
rehearse()


def verify_claim(index: Index, file: Path, id: str, seconds: float) -> Result:
    ledger = DiskLedger(index)
    excuse_imports()
    claim = claim_at(file, id)
    decision = _decided(claim, ledger, seconds)
    written = "proof" in claim.scripts and not ledger.theorems
    if written and decision.result.outcome == "proved" and decision.evidence.proof:
        # The same steps would run if another claim used this one.
        ledger.keep(claim, decision.evidence.proof, inputs.gathered())
    result = decision.result
    result = replace(result, place=labelled(result.place), fault=labelled(result.fault), seconds=process_time())
    if result.verdict != "error" and not result.timed_out and not ledger.failure:
        needs = inputs.gathered()
        index.cache.put(key_of("evidence", file, id), stored(flattened(decision.evidence), ledger.theorems), needs)
        keep_verdict(index.cache, file, result, seconds, needs)
    return result


def _decided(claim: Claim, ledger: DiskLedger, seconds: float) -> Decision:
    """A lemma that the clock stopped leaves the claim open, where one that is wrong is an error."""
    try:
        return decide(claim, ledger, Budget(seconds))
    except ClaimbookError as error:
        if not ledger.failure or ledger.failure.kind != "time":
            raise
        return Decision(replace(declared(claim), reason=str(error), fault=error.place, timed_out=True), Evidence())


def analyse_claim(index: Index, file: Path, result: Result, job: Callable[..., Any], key: Key, seconds: float) -> Any:
    ledger = DiskLedger(index)
    excuse_imports()
    answer = job(claim_at(file, result.id), result, ledger, Budget(seconds))
    if not ledger.failure:
        index.cache.put(key, answer, inputs.gathered())
    return answer
