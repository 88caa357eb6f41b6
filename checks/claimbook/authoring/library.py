"""Which lemmas a proof may use unasked."""

from functools import cache
from importlib import import_module
from typing import Any

from claimbook.authoring.claims import Claim, declared
from claimbook.installation import ENGINE
from claimbook.kernel import Theorem, borrow
from claimbook.prove.goal import Library
from claimbook.terms import Term

_THEORY = "claimbook.theory."


def library_for(user: Claim | None) -> Library:
    """Only lemmas that come before the claim, so that no proof is circular."""
    borrowed = cache(borrow)

    def laws(call: Term) -> list[Theorem]:
        return [borrowed(law) for law in call.data.laws if user is None or _precedes(law, user)]

    return Library(laws, cache(lambda: [borrowed(lemma) for lemma in _tagged(user)]))


def _precedes(lemma: Claim, user: Claim) -> bool:
    """The library comes before every document, even a part of it that is loaded late."""
    return lemma.serial < user.serial or (_in_theory(lemma) and not _in_theory(user))


def _tagged(user: Claim | None) -> list[Claim]:
    """A document's own first. Within the library, a module sees those that it imports, whatever else is loaded."""
    if user is not None and _in_theory(user):
        imported = {_module_of(value) for value in user.function.__globals__.values()}
        found = [each for each in declared if each.automatic and _module_of(each) in imported and _precedes(each, user)]
        return sorted(found, key=lambda lemma: lemma.id)
    own = [each for each in declared if user and each.automatic and not _in_theory(each) and _precedes(each, user)]
    return [*own, *_tagged_in_theory()]


@cache
def _tagged_in_theory() -> list[Claim]:
    for path in sorted((ENGINE / "theory").glob("*.py")):
        if b"automatic=True" in path.read_bytes():
            import_module(_THEORY + path.stem)
    return sorted((each for each in declared if each.automatic and _in_theory(each)), key=lambda lemma: lemma.id)


def _module_of(value: Any) -> str:
    """Of a lemma or a definition."""
    return getattr(vars(value).get("function"), "__module__", "") if hasattr(value, "__dict__") else ""


def _in_theory(claim: Claim) -> bool:
    return _module_of(claim).startswith(_THEORY)
