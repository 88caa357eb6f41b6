"""The text language means what Python would mean, prints back to itself, and refuses damaged text clearly."""

import ast
import re
from contextlib import suppress

from claimbook.printing import formal, to_text
from claimbook.read.parse import read_statement, read_term
from claimbook.read.source import InputError
from claimbook.terms import implies

from . import CASES
from .arithmetic import Undefined, Unsure, same
from .random_statements import Statements
from .spellings import Typist
from .term_values import strict_value
from .text_values import DERIVED, text_value

SCRAPS = [
    *"()[]{},.:;=<>!^&|~%@*/+-_'\"\\#$?\n\t\0 π²≤−é",
    "**",
    "//",
    "1e",
    "1e999999",
    "0x1",
    "1j",
    "1_0",
    "007",
    ":=",
]
SCRAPS += [
    "lambda",
    "lambda x:",
    "for",
    "in",
    "if",
    "else",
    "not",
    "is",
    "None",
    "True",
    "range",
    "len",
    "v",
    "e",
    "...",
    *[
        "forall",
        "exists",
        "implies",
        "∀",
        "ⁿ",
        "ᵢ",
        "₁",
        "‖",
        "⌊",
        ".T",
        "real",
        "real[n]",
        "inf",
        "norm",
        "softmax",
        "derivative",
        "binomial",
        "every",
        "compose",
    ],
]


def declared(text):
    return read_statement(text, integers=["k", "n"], vectors={"v": "n"})


def outcome(value_of, subject, point):
    try:
        return value_of(subject, point)
    except Undefined:
        return "undefined"


def samples():
    for seed in range(CASES * 2):
        random = Statements(seed)
        if seed % 4 == 1:
            random.functions += f" {DERIVED}"
        text = random.formula(3) if seed % 2 else random.problem().claim
        yield random, text, [point for point in (random.point() for _ in range(4)) if point["n"] >= 1]


def comparisons():
    """Formulas, and numbers as the left of a comparison, since a truth value hides most changes to a number."""
    for random, text, points in samples():
        yield random, text, None, points
        number = random.number(3)
        yield random, f"{number} == 0", number, points


def compare(typed, text, number, points):
    """At how many of the points the typed text was seen to mean what Python makes of the other."""
    statement, compared = declared(typed), 0
    term = statement.conclusion.args[0] if number else implies(*statement.hypotheses, statement.conclusion)
    for point in points:
        with suppress(Unsure):
            functions = point | {"v": lambda k, entries=point["v"]: entries[int(k)]}
            ours, pythons = outcome(strict_value, term, functions), outcome(text_value, number or text, point)
            assert ours == pythons if "undefined" in (ours, pythons) else same(ours, pythons), (typed, text, point)
            compared += 1
    return compared


def test_a_term_has_the_value_that_python_gives_its_text():
    """With no more brackets than Python needs."""
    assert sum(compare(ast.unparse(ast.parse(text)), text, *rest) for _, text, *rest in comparisons()) > CASES


def test_what_people_type_keeps_its_meaning_or_is_refused():
    compared = refused = 0
    for random, text, *rest in comparisons():
        try:
            compared += compare(Typist(random).typed(text), text, *rest)
        except InputError:
            refused += 1
    assert compared > CASES and refused < CASES / 3


def test_printed_text_reads_back_with_the_same_meaning():
    for _, text, points in samples():
        statement = declared(text)
        printed = to_text(statement.conclusion)
        again = to_text(read_term(printed, statement.variables))
        assert to_text(read_term(again, statement.variables)) == again
        for point in points:
            with suppress(Unsure):
                assert len({outcome(text_value, each, point) for each in (text, printed, again)}) == 1, (text, printed)


def test_damaged_text_is_read_or_refused_and_never_crashes():
    refused = 0
    for random, text, _ in samples():
        tokens = re.findall(r"\w+|\s+|.", text)
        for _ in range(random.randint(1, 3)):
            k = random.randrange(len(tokens) + 1)
            tokens[k : k + random.randrange(3)] = random.choices([*SCRAPS, *tokens], k=random.randrange(3))
        try:
            formal(declared("".join(tokens)))
        except InputError as error:
            refused += bool(str(error))
    assert CASES < refused < 2 * CASES
