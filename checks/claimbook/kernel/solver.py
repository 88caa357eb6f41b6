"""The Z3 oracle. Only `unsat` is believed."""

from collections.abc import Callable, Sequence
from functools import cache
from threading import Event, Thread
from time import process_time
from typing import Any

import z3

from claimbook.kernel.encoding import Encoding, Logic
from claimbook.kernel.theorem import Rejected, Theorem, rule, stated
from claimbook.terms import Term

DEFAULT_EFFORT, DEFAULT_SECONDS = 2_000_000, 2.0

# Set only by `recheck`. Its `sat` or `unsat` stands in for Z3's, and Z3 answers where it is `unknown`.
second_solver: Callable[[str, Logic], str] | None = None


@cache
def _nonlinear() -> Any:
    """Z3's `qfnra-nlsat` without its `factor` step, which corrupts memory when a limit stops it midway."""
    simple = z3.With("simplify", elim_and=True, blast_distinct=True)
    purify = z3.With("purify-arith", complete=False)
    eliminate = z3.Then("propagate-values", "solve-eqs", "elim-uncnstr", "elim-term-ite", "solve-eqs")
    return z3.Then(simple, purify, eliminate, simple, "tseitin-cnf-core", simple, "nlsat")


def solve(script: str, logic: Logic, effort: int, seconds: float, switches: Sequence[str] = ()) -> tuple[str, Any]:
    """`sat`, `unsat` or `unknown`, and the solver, for its model or for the core among the boolean `switches`.

    Z3 counts `effort` the same way on every run. The CPU limit is for the places where it forgets to count.
    """
    # Python may collect an old solver on the watchdog's thread, while Z3 is at work on this one.
    z3.Z3_enable_concurrent_dec_ref(z3.main_ctx().ref())
    solver = _nonlinear().solver() if logic == "real" else z3.SimpleSolver()
    solver.set(rlimit=effort, ctrl_c=False)
    solver.from_string(script)
    deadline, done = process_time() + seconds, Event()

    def watch() -> None:
        while not done.wait(min(max(deadline - process_time(), 0.005), 60)):
            if process_time() >= deadline:
                solver.interrupt()

    watchdog = Thread(target=watch, daemon=True)
    watchdog.start()
    try:
        return str(solver.check(*map(z3.Bool, switches))), solver
    except z3.Z3Exception:
        return "unknown", solver
    finally:
        done.set()
        watchdog.join()


def query(logic: Logic, goal: Term, *premises: Theorem) -> str:
    """The SMT-LIB script that is unsatisfiable when the step is valid."""
    return Encoding(logic).script([*map(stated, premises), ~goal])


@rule
def smt(
    logic: Logic, goal: Term, *premises: Theorem, effort: int = DEFAULT_EFFORT, seconds: float = DEFAULT_SECONDS
) -> Term:
    """The goal follows from the premises by propositional logic, congruence and polynomial arithmetic."""
    script = query(logic, goal, *premises)
    answer = second_solver(script, logic) if second_solver else "unknown"
    if answer == "unknown":
        answer, _ = solve(script, logic, effort, seconds)
    if answer != "unsat":
        raise Rejected(answer)
    return goal
