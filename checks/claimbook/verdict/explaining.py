"""What a reader is told of a verdict that was reached with no written proof."""

from claimbook.budget import Budget
from claimbook.kernel import Theorem
from claimbook.kernel.definedness import defined, own_condition
from claimbook.kernel.normal import normal
from claimbook.printing import show, to_text
from claimbook.prove.methods.closed import prove_closed
from claimbook.results import Step
from claimbook.terms import FALSE, FOLDS, REAL, TRUE, Statement, Term, conjunction, implies, plain, substitute, subterms
from claimbook.verdict.judge import Point, specialised
from claimbook.verdict.used_facts import used_facts

MAX_REMARKS, MAX_CASE_SIZE = 12, 12
MAX_STATED, MAX_NAMED, MAX_FACT_SIZE = 6, 8, 60
_ORACLES = {"smt": "Z3's arithmetic", "evaluate": "exact and interval arithmetic"}


def outline(statement: Statement, theorem: Theorem) -> list[Step]:
    """The facts that the proof used, and the lines that the provers marked for the reader, each with its case."""
    steps = list(theorem.ancestry())
    standing = {part for given in statement.hypotheses for part in subterms(plain(given), under_binders=False)}
    lines: dict[tuple[Term, str], None] = {}
    for step in (step for step in steps if step.rule == "remark" and not _has_stand_in(step.formula, statement)):
        case = sorted(to_text(given) for given in step.hypotheses - standing if given.size <= MAX_CASE_SIZE)
        lines.setdefault((step.formula, str(step.arguments[1]) + (f", where {' and '.join(case)}" if case else "")))
    remarks = [Step("have", show(formula), note=note) for formula, note in list(lines)[-MAX_REMARKS:]]
    facts = [fact for fact in used_facts(theorem) if not any(note.startswith(fact.name) for _, note in lines)]
    # Beside the provers' own lines, a fact's name is enough.
    stated = [] if remarks else [fact for fact in facts if _is_readable(fact.formula, statement)][:MAX_STATED]
    shown = [*(Step("have", show(_without_evident_guards(formula)), note=name) for formula, name in stated), *remarks]
    others = list(dict.fromkeys(fact.name for fact in facts if fact.name not in {name for _, name in stated}))
    oracles = " and ".join(name for rule, name in _ORACLES.items() if any(step.rule == rule for step in steps))
    goal = statement.conclusion if theorem.formula is statement.formula else FALSE
    if not others and any(formula is plain(goal) for formula, _ in lines):
        return shown
    notes = [f"by {oracles}"] if oracles and not remarks else []
    if others:
        notes.append(f"using: {'; '.join(others[-MAX_NAMED:])}")
    return [*shown, Step("conclude", show(goal), note=", ".join(notes))]


def _without_evident_guards(formula: Term) -> Term:
    """A law is fitted to its arguments by guards such as x*y == y*x."""
    if formula.op != "implies":
        return formula
    guard, conclusion = formula.args
    kept = [part for part in (guard.args if guard.op == "and" else [guard]) if normal(part) is not TRUE]
    return implies(conjunction(*kept), conclusion) if kept else conclusion


def _is_readable(formula: Term, statement: Statement) -> bool:
    return formula.size <= MAX_FACT_SIZE and formula.free <= {variable.term for variable in statement.variables}


def _has_stand_in(formula: Term, statement: Statement) -> bool:
    """Provers name sums and entries by real variables of their own, which would mean nothing to the reader."""
    foreign = formula.free - {variable.term for variable in statement.variables}
    has_sums = any(part.op in FOLDS for part in subterms(statement.formula))
    return any("#" in variable.data or (has_sums and variable.sort is REAL) for variable in foreign)


def missing_value(statement: Statement, point: Point) -> str:
    """Which part of the statement has no value at the point, and what it needs."""
    statement = specialised(statement, point.sorts)
    values = {variable.term: value for variable, value in zip(statement.variables, point.values, strict=True)}
    whole, budget = implies(*statement.hypotheses, statement.conclusion), Budget(0.3)

    def culprit(condition: Term) -> Term:
        parts = condition.args if condition.op == "and" else condition.args[1:] if condition.op == "implies" else ()
        failing = (part for part in parts if len(parts) == 1 or prove_closed(~substitute(part, values), budget))
        return condition if (part := next(failing, None)) is None else culprit(part)

    needed = culprit(defined(whole))
    for part in subterms(whole, under_binders=False):
        own = own_condition(part)
        if needed is own or (own.op == "and" and needed in own.args):
            return f"{to_text(part)} has no value at the witness: it needs {to_text(needed)}"
    return f"a term has no value at the witness: the statement needs {to_text(needed)}"
