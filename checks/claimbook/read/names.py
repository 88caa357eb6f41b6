"""When two spellings are one name, and when a name could be taken for something else."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import pairwise

from claimbook.printing.atoms import GREEK_NAMES
from claimbook.read.source import Source, Token

# Copying from a PDF changes the font of a letter, and not the letter. Bold, script and variant forms are other symbols.
_SAME_LETTER = (
    "MATHEMATICAL ITALIC",
    "FULLWIDTH",
    "LATIN SMALL LIGATURE",
    "MICRO SIGN",
    "PLANCK CONSTANT",
    "SUBSCRIPT",
)
_CONSTANTS = {"π": "pi", "ℯ": "e", "ⅇ": "e"}
_LOOK_ALIKES = str.maketrans("ɑɛɡϵοаеорсухіјѕАВЕКМНОРСТХΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "αεgεoaeopcyxijsABEKMHOPCTXABEZHIKMNOPTYX")
_UNBRACKETED_CALL = re.compile(r"(sin|cos|tan|log|ln|exp|sqrt)\d*[^\W\d_]\d*")
SUBSCRIPT_DIGITS = "₀₁₂₃₄₅₆₇₈₉"
_SHORT_PRODUCT = 3  # letters


def normal_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", "".join(map(_plain_letter, typed)))
    return _CONSTANTS.get(name, name)


def _plain_letter(letter: str) -> str:
    font, *codes = unicodedata.decomposition(letter).split() or [""]
    if font.startswith("<") and unicodedata.name(letter).startswith(_SAME_LETTER) and letter != "ℏ":
        return "".join(chr(int(code, 16)) for code in codes)
    return letter


def refuse_doubtful_names(texts: Sequence[tuple[Source, list[Token]]], undeclared: Collection[str]) -> None:
    """A new variable is made of any name, so a name that was meant otherwise would change the statement unseen."""
    tokens = [token for _, each in texts for token in each]
    names = {token.text for token in tokens if token.kind == "name"} | {"π"}
    informal = any(token.typed in ("^", "=", "|") or token.text == "raised" for token in tokens)
    informal |= any(left.kind == "number" and right.kind == "name" for left, right in pairwise(tokens))
    seen: dict[str, str] = {}
    for source, each in texts:
        for previous, token in zip([each[-1], *each], each, strict=False):
            if token.kind != "name":
                continue
            name = token.text
            if (twin := seen.setdefault(name.translate(_LOOK_ALIKES), name)) != name:
                source.fail(
                    token, f"`{name}` and `{twin}` look alike but are different letters; keep to one, or rename"
                )
            stem = name.rstrip("0123456789")
            if token.typed[-1] in SUBSCRIPT_DIGITS and (other := f"{stem}_{name.removeprefix(stem)}") in names:
                source.fail(token, f"`{token.typed}` is the name `{name}`, which is not `{other}`; keep to one")
            if informal and name in undeclared and _runs_together(name, names, previous.kind == "number"):
                source.fail(
                    token,
                    f"`{name}` could be one name or several; write a product as `x*y` and a function as `sin(x)`, "
                    f'or declare it with `--var "{name}: real"`',
                )


def _runs_together(name: str, names: Collection[str], after_number: bool) -> bool:
    letters = re.findall(r"[^\W\d_]\d*", name)
    if name in GREEK_NAMES or len(letters) < 2 or "".join(letters) != name:
        return False
    if "π" in letters or _UNBRACKETED_CALL.fullmatch(name) or (after_number and len(letters) <= _SHORT_PRODUCT):
        return True
    return all(letter in names for letter in letters)
