"""A guess at which terms are non-negative, so that only likely signs are put to the prover."""

from collections.abc import Iterable

from claimbook.kernel.ring import is_ring_operation
from claimbook.prove.functions import is_nonnegative
from claimbook.terms import ZERO, Term, subterms, unfolded
from claimbook.terms.binding import body_of, spine


def _name(term: Term) -> object:
    function, _ = spine(term)
    return function.data.name if function.op == "call" else function


class Signs:
    def __init__(self, formulas: Iterable[Term]) -> None:
        """Whatever a fact bounds from below is taken as likely to be non-negative."""
        self._bounded: set[object] = set()
        self._positive: set[object] = set()
        for part in subterms(*formulas):
            if part.op in ("le", "lt", "eq") and part.args[0].sort.numeric:
                self._bounded.update(map(_name, part.args if part.op == "eq" else part.args[1:]))
                if part.op == "lt" or (part.op == "le" and part.args[0] is not ZERO):
                    self._positive.add(_name(part.args[1]))

    def likely_positive(self, term: Term) -> bool:
        """For a term that is likely to be non-negative."""
        if term.op in ("abs", "ite", "bound") or (term.op == "pow" and term.args[0].op in ("sub", "add")):
            return False
        if term.op in ("sum", "prod"):
            return self.likely_positive(body_of(term.args[2]))
        if term.op in ("mul", "pow"):
            return all(map(self.likely_positive, term.args[: 1 if term.op == "pow" else None]))
        return spine(term)[0].op != "var" or _name(term) in self._positive

    def likely_nonnegative(self, term: Term) -> bool:
        if term.op == "num":
            return bool(term.data >= 0)
        if is_nonnegative(term.op) or term.op in ("abs", "pi", "bound") or _name(term) in self._bounded:
            return True
        if term.op == "pow":
            even = is_ring_operation(term) and term.args[1].data % 2 == 0
            return even or self.likely_nonnegative(term.args[0])
        if term.op in ("sum", "prod", "bigmax", "bigmin"):
            return self.likely_nonnegative(body_of(term.args[2]))
        if term.op == "mul" and len(term.args) == 2 and term.args[0] is term.args[1]:
            return True
        if term.op in ("add", "mul", "div", "min", "ite"):
            return all(self.likely_nonnegative(arg) for arg in term.args if arg.sort.numeric)
        if term.op == "max":
            return any(map(self.likely_nonnegative, term.args))
        function, _ = spine(term)
        opened = unfolded(term, [function.data.name]) if function.op == "call" else term
        return opened is not term and self.likely_nonnegative(opened)
