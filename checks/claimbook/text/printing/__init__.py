"""Terms and statements, printed in the text language and in LaTeX."""

from claimbook.text.printing.latex import to_latex
from claimbook.text.printing.shapes import membership
from claimbook.text.printing.statements import formal, show, show_sorts, statement_latex
from claimbook.text.printing.text import to_text

__all__ = ["formal", "membership", "show", "show_sorts", "statement_latex", "to_latex", "to_text"]
