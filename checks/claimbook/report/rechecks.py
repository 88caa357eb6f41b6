"""The outcome of `recheck`, as text."""

from collections.abc import Sequence

from claimbook.documents import Rechecked
from claimbook.report.terminal import printable


def print_rechecks(reports: Sequence[Rechecked]) -> None:
    """Every claim has a line. A lemma has one only if there is something to say."""
    shown = [report for report in reports if not report.lemma or report.fault or report.undecided]
    width = min(max((len(report.id) for report in shown), default=0), 48)
    for report in shown:
        status = "FAILED" if report.fault else "replayed" if report.replayed else "no evidence"
        steps = f"{report.confirmed} of {_steps(report)} solver steps confirmed" if _steps(report) else ""
        verdict = "lemma" if report.lemma else report.verdict
        remarks = "; ".join(filter(None, ["ours" * report.ours, "denied" * report.denied, report.fault or steps]))
        print(printable(f"  {status:11}  {report.id:{width}}  {verdict:12}  {remarks}".rstrip()))
        for name in report.undecided:
            print(f"{'':15}cvc5 could not decide {name}, which only Z3 confirms")
    lemmas, failures = sum(report.lemma for report in reports), sum(bool(report.fault) for report in reports)
    confirmed, total = sum(report.confirmed for report in reports), sum(map(_steps, reports))
    undecided = sum(len(report.undecided) for report in reports)
    print(f"\nClaims replayed: {sum(report.replayed for report in reports) - lemmas}. Lemmas replayed: {lemmas}.")
    print(
        f"Solver steps: {total}. cvc5 confirmed {confirmed}{f' ({confirmed / total:.1%})' if total else ''}, "
        f"left {undecided} undecided and contradicted {total - confirmed - undecided}."
    )
    print(f"{failures} failed." if failures else "All the evidence stands.")


def _steps(report: Rechecked) -> int:
    return report.confirmed + len(report.undecided) + len(report.contradicted)
