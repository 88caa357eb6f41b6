"""Statements and terms from the text language."""

from collections.abc import Iterable, Mapping, Sequence

from claimbook.read.reader import CONSTANTS, FUNCTIONS, Reader
from claimbook.read.source import MAX_CHARACTERS, InputError, Source
from claimbook.terms import INT, REAL, Statement, Term, Variable, arrow, subterms, var

MAX_HYPOTHESES = MAX_VARIABLES = 100

Length = str | int | Sequence[str | int]  # "n", 3, or for a matrix "n, m" or ["n", "m"]


def read_statement(
    claim: str, given: Iterable[str] = (), integers: Iterable[str] = (), vectors: Mapping[str, Length] | None = None
) -> Statement:
    """For all values of the variables, which are real unless declared, `given` implies `claim`."""
    given, integers, vectors = list(given), list(integers), vectors or {}
    if len(given) > MAX_HYPOTHESES or sum(map(len, given)) > MAX_CHARACTERS:
        raise InputError(f"`given` is over the limit of {MAX_HYPOTHESES} formulas or {MAX_CHARACTERS:,} characters")
    _check_count(len(integers) + len(vectors))
    variables = {name: Variable(var(name, INT)) for name in (_name(typed, "integers") for typed in integers)}
    for typed, length in vectors.items():
        _declare_vector(_name(typed, "vectors"), length, variables)
    reader = Reader(variables)
    sources = [Source(text, f"given {number}" if len(given) > 1 else "given") for number, text in enumerate(given, 1)]
    hypotheses = [reader.read_formula(source) for source in sources]
    conclusion = reader.read_formula(last := Source(claim, "claim"))
    _check_count(len(reader.variables))
    _refuse_e_as_base(hypotheses, conclusion, [*sources, last])
    sizes = dict.fromkeys(size for variable in variables.values() for size in variable.shape if size.op != "num")
    # Before the rest, since it guards them.
    positive = [size >= 1 for size in sizes]
    others = [hypothesis for hypothesis in hypotheses if hypothesis not in positive]
    return Statement.of(reader.variables.values(), [*positive, *others], conclusion)


def read_term(text: str, variables: Iterable[Variable] = ()) -> Term:
    """A number, formula, list or lambda. A name that is not among the variables is real."""
    return Reader({variable.name: variable for variable in variables}).read(Source(text, "term"))


def _check_count(variables: int) -> None:
    if variables > MAX_VARIABLES:
        raise InputError(f"there are {variables:,} variables, and the limit is {MAX_VARIABLES}; use a vector")


def _name(typed: str, label: str) -> str:
    source = Source(typed, f"a name in `{label}`")
    token, *rest = source.tokens
    if rest or token.kind != "name":
        source.fail(token, "this is not one name; declare each variable on its own")
    if token.text in CONSTANTS or token.text in FUNCTIONS:
        source.fail(token, f"`{token.text}` already has a meaning; use another name")
    return token.text


def _declare_vector(name: str, length: Length, variables: dict[str, Variable]) -> None:
    if name in variables:
        raise InputError(f"`{name}` is declared twice, as a vector and as an integer or a length")
    parts = str(length).split(",") if isinstance(length, str | int) else [str(part) for part in length]
    if not 1 <= len(parts) <= 2:
        raise InputError(f"`{name}` needs one length, or two for a matrix")
    shape, sort = [], REAL
    for part in parts:
        source = Source(part, f"the length of `{name}`")
        for token in source.tokens:
            if token.kind == "name" and token.text not in (*CONSTANTS, *FUNCTIONS):
                variables.setdefault(token.text, Variable(var(token.text, INT)))
        size = Reader(variables).read(source)
        if size.sort is not INT or name in variables or (size.op == "num" and size.data < 1):
            source.fail(0, "a length is a whole number from 1 up, such as `n`, `n + 1` or `3`")
        shape.append(size)
        sort = arrow(INT, sort)
    variables[name] = Variable(var(name, sort), tuple(shape))


def _refuse_e_as_base(hypotheses: list[Term], conclusion: Term, sources: list[Source]) -> None:
    e = var("e")
    powers = {part for part in subterms(conclusion, *hypotheses) if part.op == "pow" and part.args[0] is e}
    exponentials = {power for power in powers if power.args[1].op != "num"}
    if not powers or any(e in part.args and part not in exponentials for part in subterms(*hypotheses)):
        return
    for source in reversed(sources):
        for token in source.tokens:
            if token.text == "e":
                source.fail(token, "`e` is a variable here; write `E` or `exp(x)`, or constrain `e` in `given`")
