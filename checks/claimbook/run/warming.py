"""Work that each worker would repeat, done once before they are forked."""

from importlib import import_module
from pkgutil import walk_packages

from claimbook import kernel
from claimbook.budget import Budget
from claimbook.prove.derived import conjoined, conjuncts, truth
from claimbook.prove.facts import facts_about
from claimbook.prove.goal import Goal, Library
from claimbook.prove.obligations import prove_obligations
from claimbook.prove.portfolio import prove
from claimbook.terms import INT, REAL, apply, arrow, eq, lam, make, var

_REHEARSAL_SECONDS, _MOST_CONJUNCTS, _MOST_PRODUCTS = 10.0, 4, 20


def warm(*packages: str) -> None:
    """Import every module of some of our packages, and start Z3."""
    for package in map(import_module, packages):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    truth()


def rehearse() -> None:
    """Prove the small laws that most written proofs use, by taking a typical step. Their proofs are remembered."""
    from claimbook.prove.methods.logic.products import products  # an easy `check` never loads this

    x, y, i, n, v = var("x"), var("y"), var("i", INT), var("n", INT), var("v", arrow(INT, REAL))
    facts_about([make("exp", x), make("exp", y), make("log", x), make("log", y), x**y, y**n])
    for count in range(2, _MOST_CONJUNCTS + 1):
        conjuncts(conjoined([kernel.assume(x > k) for k in range(count)]))
    list(products([x**2 * y >= x**2], [eq(x, y), x * y >= x**2], _MOST_PRODUCTS))
    prove_obligations(make("sum", 0, n, lam(i, apply(v, i) ** 2)) >= 0, Budget(_REHEARSAL_SECONDS), Library())
    signs = make("all", 0, n, lam(i, apply(v, i) >= 0)) & (x > 0)
    step = make("sum", 0, n, lam(i, apply(v, i))) / x >= 0
    prove(Goal(step, [kernel.assume(signs)], Budget(_REHEARSAL_SECONDS)), "logic")
