"""Terms and statements, printed in the text language and in LaTeX."""

from claimbook.printing.latex import to_latex
from claimbook.printing.shapes import membership
from claimbook.printing.statements import formal, show, show_sorts, statement_latex
from claimbook.printing.text import to_text

__all__ = ["formal", "membership", "show", "show_sorts", "statement_latex", "to_latex", "to_text"]
