import json

import pytest

from claimbook.checking.problems import Problem, read_problems
from claimbook.terms import INT


def read(**fields):
    [problem] = read_problems(json.dumps({"claim": "x**3 > n"} | fields), "file")
    return problem


@pytest.mark.parametrize(
    ("key", "value", "meant"),
    [
        *[(key, ["x > 0"], "given") for key in ("assumptions", "Hypotheses", "givne", "where", "side_conditions", "h")],
        *[(key, "x is positive", "given") for key in ("assume", "premises", "domain", "such that", "preConditions")],
        *[(key, ["n"], "integers") for key in ("integer", "ints", "intergers", "naturals")],
        *[(key, {"x": "n"}, "vectors") for key in ("vector", "matrices", "arrays")],
        *[(key, {"n": "integer"}, "variables") for key in ("vars", "var", "varaibles", "types", "kinds")],
    ],
)
def test_a_key_that_may_be_a_slip_is_refused(key, value, meant):
    assert f'"{key}" would be ignored; write "{meant}"' in read(**{key: value}).reason


def test_a_set_of_numbers_is_no_remark_when_nothing_else_gives_the_range():
    assert 'write "given"' in read(domain="positive reals").reason
    assert 'write "integers"' in read(over="the integers").reason
    assert 'write "given"' in read(restrictions="x > 0").reason
    assert isinstance(read(domain="integers", integers=["n"]), Problem)


def test_remarks_are_ignored():
    remarks = {"expect": "false", "why": "x > 0", "source": "Theorem 2", "tags": ["cubic"], "witness": {"x": "0"}}
    remarks |= {"domain": "algebra", "type": "inequality", "version": 1, "note": "x > 0 is missing", "status": "x"}
    remarks |= {"statement": "for x > 0", "variables": ["x", "n"], "interesting": True, "assumptions": []}
    assert isinstance(problem := read(**remarks), Problem)
    assert problem.read() == read().read()


@pytest.mark.parametrize(
    "fields", [{"integers": "x n"}, {"integers": ["x, n"]}, {"variables": {"x n": "integer"}}, {"variables": "x n: ℤ"}]
)
def test_several_names_in_one_string(fields):
    assert [variable.term.sort for variable in read(**fields).read().statement.variables] == [INT, INT]
