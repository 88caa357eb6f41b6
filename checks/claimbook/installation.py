"""Where claimbook, the files that come with it and the other libraries lie, in a wheel and in a checkout."""

import os
import site
import sysconfig
from pathlib import Path
from typing import Literal

ENGINE = Path(__file__).resolve().parent

# Prefixes, for `str.startswith`. The first can lie inside the second.
_SITES = {*map(sysconfig.get_path, ("purelib", "platlib")), *site.getsitepackages(), site.getusersitepackages()}
SITE_PACKAGES = tuple(os.path.join(folder, "") for folder in _SITES)
PYTHONS_OWN = tuple(os.path.join(sysconfig.get_path(kind), "") for kind in ("stdlib", "scripts"))


def shipped(folder: Literal["claims", "book"]) -> Path:
    """The bundled documents, or the book's settings, styles and manual."""
    packaged = ENGINE / {"claims": "bundled", "book": "site"}[folder]
    return packaged if packaged.is_dir() else ENGINE.parent.parent / folder
