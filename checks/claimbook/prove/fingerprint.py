"""A number for each term, equal for terms that are equal as rational functions. It only suggests."""

from functools import cache
from zlib import crc32

from claimbook.terms import Term

PRIME = 2**61 - 1


@cache
def fingerprint(term: Term) -> int:
    if term.op == "num":
        return _quotient(term.data.numerator, term.data.denominator)
    if not term.args or not all(arg.sort.numeric for arg in term.args):
        return pow(3, term.key % PRIME, PRIME)
    first, *rest = map(fingerprint, term.args)
    match term.op:
        case "add":
            return (first + sum(rest)) % PRIME
        case "sub":
            return (first - rest[0]) % PRIME
        case "neg":
            return -first % PRIME
        case "mul":
            for factor in rest:
                first = first * factor % PRIME
            return first
        case "div":
            return _quotient(first, rest[0])
        case "pow" if first and (k := small_integer(rest[0])) is not None:
            return pow(first, k, PRIME)
    return pow(3, hash((crc32(term.op.encode()), first, *rest)) % PRIME, PRIME)


def small_integer(value: int, limit: int = 128) -> int | None:
    """The integer of at most this size that has this fingerprint."""
    k = (value + limit) % PRIME - limit
    return k if k <= limit else None


def _quotient(numerator: int, denominator: int) -> int:
    return numerator * pow(denominator, -1, PRIME) % PRIME if denominator % PRIME else 0
