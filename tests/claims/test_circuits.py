import re
from dataclasses import dataclass
from itertools import product
from random import Random

import pytest
from claims.log_precision import s07_discussion as discussion
from claims.log_precision.arithmetic import Floats, FloatSum, Table, bit_count, iterated_addition
from claims.log_precision.gates import Gate, printed, run, shape, workspace
from claims.log_precision.transformer import Transformer, compiled, measured


@pytest.mark.parametrize("least", range(7))
def test_a_threshold_gate_counts_repeated_wires(least):
    gate = Gate(("y", 0), "threshold", [("x", 0), ("x", 1), ("x", 1), ("x", 2), ("x", 2)], least)
    expected = [int((x & 1) + 2 * (x >> 1).bit_count() >= least) for x in range(8)]
    assert run(iter([gate]), 3, range(8)) == expected


def test_a_table_has_the_lemmas_size_and_depth():
    table = Table(4, 3, lambda x: x * 5 % 8)
    assert run(table.gates(), 4, range(16)) == [x * 5 % 8 for x in range(16)]
    assert shape(table.gates())[:2] == (2**4 + 4 + 3, 3)


def test_a_large_tree_counts_bits():
    draw = Random(0)
    cases = [0, 2**128 - 1, *(draw.getrandbits(128) for _ in range(50))]
    assert run(bit_count(7), 128, cases) == [case.bit_count() for case in cases]


@pytest.mark.parametrize(("count", "width"), [(1, 1), (2, 5), (3, 4), (7, 16), (12, 9)])
def test_iterated_addition_adds(count, width):
    draw, bits = Random(0), count * width
    cases = [0, 2**bits - 1, *(draw.getrandbits(bits) for _ in range(300))]
    sums = [sum(case >> i * width & 2**width - 1 for i in range(count)) for case in cases]
    assert run(iterated_addition(count, width), bits, cases) == sums


def test_iterated_addition_has_one_depth():
    assert len({shape(iterated_addition(count, 12)).depth for count in (2, 5, 9, 16)}) == 1


@pytest.mark.parametrize("floats", [Floats(1, 1), Floats(2, 2), Floats(3, 2)])
def test_rounding_gives_the_largest_float_that_is_not_above(floats):
    values = {floats.value(code) for code in range(2**floats.bits)}
    for x in range(2 * max(values) + 3):
        assert floats.value(floats.rounded(x)) == max(value for value in values if value <= x)


def test_a_float_sum_rounds_once():
    floats = Floats(2, 2)
    four, one = floats.rounded(4), floats.rounded(1)
    (output,) = run(FloatSum(floats, 3).gates(), 12, [four | one << 4 | one << 8])
    assert floats.value(output) == 6  # rounding after each addition gives 4


@dataclass(frozen=True)
class Scrambled(Transformer):
    def score(self, head, query, key):
        return (3 * query + 5 * key + head) % 4

    def update(self, state, *attended):
        return (state + sum(k * value for k, value in enumerate(attended, 2))) % 7


@pytest.mark.parametrize("model", [Transformer(1, 1), Transformer(6, 1), Scrambled(3, 2, heads=2), Scrambled(4, 3)])
def test_the_circuit_gives_the_transformers_states(model):
    bits, inputs = model.floats.bits, range(2**model.n)
    outputs = run(compiled(model), model.n, inputs)
    decoded = [[model.floats.value(y >> i * bits & 2**bits - 1) for i in range(model.n)] for y in outputs]
    assert decoded == [model.states(tokens) for tokens in inputs]
    assert len(set(outputs)) > 1


def test_attention_carries_one_token_to_another():
    model = Transformer(5, 2)
    assert any(model.states(x)[0] != model.states(x ^ 16)[0] for x in range(32))


@pytest.mark.parametrize("model", [Transformer(2, 1), Transformer(3, 2, heads=2), Transformer(4, 2)])
def test_measuring_by_parts_agrees_with_the_whole_circuit(model):
    assert measured(model) == shape(compiled(model))[:2]


def test_workspace_counts_bits_and_refuses_a_list():
    def counting():
        for i in range(256):
            yield i + 1

    def hoarding():
        seen = []
        for i in range(3):
            seen.append(i)
            yield i

    assert workspace(counting()) == 8
    with pytest.raises(TypeError, match="keeps a list"):
        workspace(hoarding())


def test_workspace_sees_what_a_loop_runs_over():
    def over(make):
        for i in make(range(4096)):
            yield i % 2

    assert workspace(over(lambda numbers: (*numbers,)), stride=512) > 4096
    assert workspace(over(lambda numbers: (i % 2 for i in numbers))) >= 12
    with pytest.raises(TypeError, match="keeps a list"):
        workspace(over(lambda numbers: [*numbers]))


def test_the_workspace_of_printing_includes_the_counters_of_the_wires():
    def wide():
        yield Gate(("y", 0), "or", (("x", i) for i in range(1024)))

    assert workspace(printed(wide())) >= 10 > workspace(wide())


def numbered(expression):
    return int.from_bytes(expression.encode())


def test_the_permutations_accept_what_python_matches():
    a, b = discussion.letters(numbered(discussion.EXPRESSION))
    for word in (word for length in range(10) for word in product("ab", repeat=length)):
        state = 0
        for letter in word:
            state = (a if letter == "a" else b)(state)
        assert (state == 0) == bool(re.fullmatch(discussion.EXPRESSION, "".join(word)))


@pytest.mark.parametrize(("expression", "order"), [("(b|ab*a)*", 2), ("((a|b)(ab*ab*a|b))*", 24), ("a*b*", 0)])
def test_easier_expressions_are_not_taken_for_s5(expression, order):
    number = numbered(expression)
    assert discussion.syntactic_group_order.function(number) == order
    assert not discussion.encodes_s5.function(number)
    assert not discussion.has_unsolvable_group.function(number)
