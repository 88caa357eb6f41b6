"""The text language means what Python would mean, prints back to itself, and refuses damaged text clearly."""

import re
from contextlib import suppress

from claimbook.printing import formal, to_text
from claimbook.read.parse import read_statement, read_term
from claimbook.read.source import InputError

from . import CASES
from .arithmetic import Undefined, Unsure
from .random_statements import Statements
from .term_values import strict_value
from .text_values import text_value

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
        text = random.formula(3) if seed % 2 else random.problem().claim
        yield random, text, [point for point in (random.point() for _ in range(4)) if point["n"] >= 1]


def test_a_term_has_the_value_that_python_gives_its_text():
    compared = 0
    for _, text, points in samples():
        term = declared(text).conclusion
        for point in points:
            with suppress(Unsure):
                functions = point | {"v": lambda k, entries=point["v"]: entries[int(k)]}
                assert outcome(strict_value, term, functions) == outcome(text_value, text, point), (text, point)
                compared += 1
    assert compared > CASES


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
