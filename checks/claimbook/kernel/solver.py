"""The Z3 oracle. Only `unsat` is believed."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from threading import Event, Thread
from typing import Any

import z3

from claimbook.budget import Budget, charge
from claimbook.kernel.encoding import Encoding, Logic
from claimbook.kernel.theorem import Rejected, Theorem, rule, stated
from claimbook.terms import Term

DEFAULT_EFFORT, DEFAULT_SECONDS = 2_000_000, 2.0
_STEP_COSTS = {"linear": 5e-7, "mixed": 5e-7, "real": 2.5e-7}
_NEW_SOLVER_COST, _SCOPE_COST, _CHARACTER_COST = 1.5e-3, 3e-4, 2e-7
_RESET = "(reset)(set-option :produce-unsat-cores true)"

# Set only by `recheck`. Its `sat` or `unsat` stands in for Z3's, and Z3 answers where it is `unknown`.
second_solver: Callable[[str, Logic], str] | None = None


@cache
def _nonlinear() -> Any:
    """Z3's `qfnra-nlsat` without its `factor` step, which corrupts memory when a limit stops it midway."""
    simple = z3.With("simplify", elim_and=True, blast_distinct=True)
    purify = z3.With("purify-arith", complete=False)
    eliminate = z3.Then("propagate-values", "solve-eqs", "elim-uncnstr", "elim-term-ite", "solve-eqs")
    return z3.Then(simple, purify, eliminate, simple, "tseitin-cnf-core", simple, "nlsat")


@cache
def _context() -> Any:
    context = z3.main_ctx().ref()
    z3.Z3_eval_smtlib2_string(context, _RESET)
    return context


def _command(text: str) -> str:
    return str(z3.Z3_eval_smtlib2_string(_context(), text)).strip()


def _steps_taken() -> int:
    return int(_command("(get-info :rlimit)").strip("()").split()[1])


def solve(script: str, logic: Logic, effort: int, seconds: float, switches: Sequence[str] = ()) -> tuple[str, Any]:
    """`sat`, `unsat` or `unknown`, and the solver, for its model or for the core among the boolean `switches`.

    Z3 counts `effort` the same way on every run. The watchdog is for the places where it forgets to count.
    """
    # Python may collect an old solver on the watchdog's thread, while Z3 is at work on this one.
    z3.Z3_enable_concurrent_dec_ref(_context())
    budget, before, done = Budget(seconds), _steps_taken(), Event()
    solver = _nonlinear().solver() if logic == "real" else z3.SimpleSolver()
    solver.set(rlimit=budget.steps(_STEP_COSTS[logic], effort), ctrl_c=False)
    solver.from_string(script)

    def watch() -> None:
        while not done.wait(min(max(budget.cpu_left, 0.005), 60)):
            if budget.cpu_left <= 0:
                solver.interrupt()

    watchdog = Thread(target=watch, daemon=True)
    watchdog.start()
    try:
        answer = str(solver.check(*map(z3.Bool, switches)))
    except z3.Z3Exception:
        answer = "unknown"
    finally:
        done.set()
        watchdog.join()
    if answer != "unknown" or not budget.spent:  # one that the clock stopped is charged in full
        charge(_NEW_SOLVER_COST + _CHARACTER_COST * len(script) + _STEP_COSTS[logic] * (_steps_taken() - before))
    return answer, solver


def answer_to(
    script: str, logic: Logic, effort: int, seconds: float, switches: Sequence[str] = ()
) -> tuple[str, Sequence[str]]:
    """`sat`, `unsat` or `unknown`, and the `switches` that an `unsat` needs."""
    if logic == "linear" and effort <= DEFAULT_EFFORT:  # a long step needs the watchdog, to use all of its time
        return _linear(script, max(1, int(min(effort, seconds / _STEP_COSTS[logic]))), " ".join(switches))
    answer, solver = solve(script, logic, effort, seconds, switches)
    return answer, [str(switch.decl().name()) for switch in solver.unsat_core()] if answer == "unsat" else []


@lru_cache(maxsize=1024)
def _linear(script: str, effort: int, switches: str) -> tuple[str, Sequence[str]]:
    """Most linear steps cost less than a new solver does, so they share one, each in a scope of its own.

    A script cannot see an earlier one's assertions: its first line declares a sort, which would then be an error.
    """
    before, limit = _steps_taken(), "(set-option :reproducible-resource-limit {})".format
    try:
        answer = _command(f"(push){script}{limit(effort)}(check-sat-assuming ({switches})){limit(0)}")
        core = _command("(get-unsat-core)").strip("()").split() if answer == "unsat" and switches else []
        _command("(pop)")
    except z3.Z3Exception:
        answer, core = "unknown", []
        _command(_RESET)
    charge(_SCOPE_COST + _CHARACTER_COST * len(script) + _STEP_COSTS["linear"] * (_steps_taken() - before))
    return answer, core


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
        answer, _ = answer_to(script, logic, effort, seconds)
    if answer != "unsat":
        raise Rejected(answer)
    return goal
