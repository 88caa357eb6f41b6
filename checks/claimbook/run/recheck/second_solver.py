"""cvc5's opinion of a solver step."""

import cvc5

from claimbook.run.workers import Limits, run_one

# Cylindrical coverings decide real polynomials; incremental linearisation is often quicker, and copes with integers.
_STRATEGIES: tuple[tuple[dict[str, str], int], ...] = (
    ({"nl-cov": "true"}, 1),
    ({"nl-cov": "false", "nl-ext": "full", "nl-ext-tplanes": "true"}, 2),
    ({"nl-cov": "true", "nl-ext": "none"}, 10),
)


def smt_lib(script: str, logic: str) -> str:
    """A step as a whole SMT-LIB file, which is unsatisfiable when the step is valid."""
    name = {"real": "QF_NRA", "linear": "QF_UFLIRA", "mixed": "QF_UFNIRA"}[logic]
    return f"(set-logic {name})\n{script}\n(check-sat)\n"


def opinion(file: str) -> str:
    """`sat`, `unsat` or `unknown`. Each try has its own process, since cvc5's limits are not counted in CPU time."""
    for options, seconds in _STRATEGIES:
        answer = run_one(lambda: _solve(file, options), Limits(seconds))  # noqa: B023
        if answer in ("sat", "unsat"):
            return str(answer)
    return "unknown"


def _solve(file: str, options: dict[str, str]) -> str:
    solver = cvc5.Solver(cvc5.TermManager())
    for name, value in options.items():
        solver.setOption(name, value)
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, file, "step")
    answer = ""
    while not (command := parser.nextCommand()).isNull():
        answer = command.invoke(solver, parser.getSymbolManager())
    return answer.strip()
