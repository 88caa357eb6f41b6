"""The trusted base, read off the kernel itself."""

import platform
from importlib.metadata import version
from inspect import getdoc

from claimbook.installation import ENGINE
from claimbook.kernel.axioms import axioms
from claimbook.kernel.theorem import RULES
from claimbook.printing import show
from claimbook.reviews import Trusted, TrustedBase

_ORACLES = {
    "smt": "Z3 decides it, and only its answer `unsat` is believed.",
    "normalise": "FLINT's polynomials compute the normal form.",
    "evaluate": "Arb's ball arithmetic computes it.",
    "bisect": "Arb's ball arithmetic checks each box of a bisection.",
}
_CODE = ("kernel/*.py", "terms/*.py", "verdict/judge.py", "verdict/ledger.py")
_TOOLS = ("claimbook", "z3-solver", "python-flint", "cvc5", "sympy", "mpmath", "scipy", "hypothesis", "jupyter-book")


def trusted_base() -> TrustedBase:
    items = [Trusted(f"axiom:{name}", "axiom", name, statement=show(formula)) for name, formula in axioms().items()]
    for name, rule in RULES.items():
        description = f"{getdoc(rule) or ''}\n\n{_ORACLES.get(name, '')}".strip()
        items.append(Trusted(f"rule:{name}", "oracle" if name in _ORACLES else "rule", name, description))
    files = (path for pattern in _CODE for path in sorted(ENGINE.glob(pattern)))
    return TrustedBase(
        items,
        {path.relative_to(ENGINE).as_posix(): path.read_bytes().count(b"\n") for path in files},
        {"Python": platform.python_version()} | {tool: version(tool) for tool in _TOOLS},
    )
