"""Terms and statements, printed in the text language and in LaTeX."""

from claimbook.printing.shapes import membership
from claimbook.printing.statements import formal, show, show_sorts, statement_latex, to_latex, to_text

__all__ = ["formal", "membership", "show", "show_sorts", "statement_latex", "to_latex", "to_text"]
