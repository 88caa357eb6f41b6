"""Where the files that come with claimbook lie, in a wheel and in a checkout."""

from pathlib import Path
from typing import Literal

ENGINE = Path(__file__).resolve().parent


def shipped(folder: Literal["claims", "book"]) -> Path:
    """The bundled documents, or the book's settings, styles and manual."""
    packaged = ENGINE / {"claims": "bundled", "book": "site"}[folder]
    return packaged if packaged.is_dir() else ENGINE.parent.parent / folder
