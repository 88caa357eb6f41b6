"""Mutation testing of the kernel, the judge and the ledger: how many small faults do the quick tests notice?

    python tests/bench/mutation.py [--count N] [--seed S] [--only NUMBER...]

Each mutant changes one node of one file, in a copy of the tree, and meets that file's tests in a forked process.
mutmut skips decorated functions, which every rule is, so the mutants are made here.
"""

import argparse
import ast
import os
import resource
import shutil
import sys
from collections import Counter
from copy import deepcopy
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

ROOT, SECONDS = Path(__file__).parents[2], 15
RULES, PITFALLS, JUDGE = (f"kernel/test_{name}.py" for name in ("rules", "pitfalls", "judge"))
SHORTCUTS, BISECTION = "authoring/test_no_shortcuts.py", "kernel/test_bisection.py"
CONCLUSIONS, EDGES = "kernel/test_conclusions.py", "fuzz/test_edges.py"


def fuzz(*names):
    return [f"fuzz/test_rules.py::test_{name}" for name in names]


TESTS = {
    "kernel/axioms.py": ["kernel/test_axioms.py"],
    "kernel/bisection.py": [BISECTION, PITFALLS, *fuzz("bisect")],
    "kernel/calculus.py": [BISECTION, CONCLUSIONS, EDGES, *fuzz("differentiate")],
    "kernel/definedness.py": [RULES, PITFALLS, "kernel/test_derivatives.py", EDGES, *fuzz("definedness")],
    "kernel/encoding.py": [RULES, CONCLUSIONS, *fuzz("smt")],
    "kernel/evaluation.py": ["kernel/test_evaluation.py", PITFALLS, EDGES, *fuzz("evaluate")],
    "kernel/intervals.py": [BISECTION, EDGES, *fuzz("bisect")],
    "kernel/limits.py": [BISECTION, PITFALLS, *fuzz("limit")],
    "kernel/normal.py": [RULES, PITFALLS, EDGES, *fuzz("normalise")],
    "kernel/ring.py": [RULES, PITFALLS, *fuzz("normalise")],
    "kernel/rules.py": [RULES, CONCLUSIONS, *fuzz("peel", "unfold", "rewrite")],
    "kernel/solver.py": [RULES, CONCLUSIONS, PITFALLS],
    "kernel/theorem.py": [RULES, CONCLUSIONS, JUDGE],
    "verdict/judge.py": [SHORTCUTS, JUDGE],
    "verdict/ledger.py": [SHORTCUTS, JUDGE],
}
SWAPS = {ast.Lt: ast.LtE, ast.Gt: ast.GtE, ast.Eq: ast.NotEq, ast.Is: ast.IsNot, ast.In: ast.NotIn, ast.And: ast.Or}
SWAPS |= {ast.Add: ast.Sub, ast.Mult: ast.Div, ast.BitAnd: ast.BitOr}
SWAPS |= {new: old for old, new in SWAPS.items()}


def variants(node):
    """What could stand in this node's place."""
    changed = deepcopy(node) if isinstance(node, ast.Compare | ast.BinOp | ast.BoolOp) else None
    match node:
        case ast.Compare(ops=[first, *_]):
            changed.ops[0] = SWAPS[type(first)]()
            yield changed
        case ast.BinOp(op=op) | ast.BoolOp(op=op) if type(op) in SWAPS:
            changed.op = SWAPS[type(op)]()
            yield changed
            yield from node.values[:1] if isinstance(node, ast.BoolOp) else ()
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.IfExp(body=body, orelse=otherwise):
            yield from (body, otherwise)
        case ast.Constant(int(value)) if value in (0, 1, 2):
            yield ast.Constant(not value if isinstance(value, bool) else 1 - value % 2)
        case ast.Raise() | ast.Expr(ast.Call(ast.Name("need"))):
            yield ast.Pass()


def mutants(package):
    for name in TESTS:
        tree = ast.parse((package / name).read_text())
        annotations = (getattr(node, key, None) for node in ast.walk(tree) for key in ("annotation", "returns"))
        inert = {part for annotation in annotations if annotation for part in ast.walk(annotation)}
        for node in ast.walk(tree):
            yield from ((name, node, variant) for variant in variants(node) if node not in inert)


def mutated(source, node, variant):
    lines = source.splitlines(keepends=True)
    start = sum(map(len, lines[: node.lineno - 1])) + node.col_offset
    end = sum(map(len, lines[: node.end_lineno - 1])) + node.end_col_offset
    text = "pass" if isinstance(variant, ast.Pass) else f"({ast.unparse(variant)})"
    return source[:start] + text.encode() + source[end:]


def first_failure(copy, tests):
    """The file of the first test that fails, or "" if all pass."""
    note = copy / "failure.txt"

    class Recorder:
        def pytest_runtest_logreport(self, report):
            if report.failed:
                note.write_text(report.location[0])
                os._exit(1)

    note.write_text("a crash, a failed import or the time limit")
    if (pid := os.fork()) == 0:
        try:
            os.chdir(copy / "tests")
            sys.path.insert(0, str(copy / "checks"))
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
            resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
            options = ["-x", "--assert=plain", "--tb=no", "--disable-plugin-autoload", "-p", "no:cacheprovider"]
            os._exit(pytest.main([*options, *tests], [Recorder()]))
        finally:
            os._exit(1)
    return note.read_text() if os.waitpid(pid, 0)[1] else ""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=200, help="how many mutants to sample")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", type=int, nargs="+", help="the numbers of the sampled mutants to try")
    options, killers = parser.parse_args(), Counter()
    for library in ("z3", "flint", "mpmath", "msgspec", "numpy"):
        import_module(library)
    with TemporaryDirectory() as folder:
        copy, package = Path(folder), Path(folder) / "checks" / "claimbook"
        for name in ("checks", "tests"):
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        for test in dict.fromkeys(test for tests in TESTS.values() for test in tests):
            if first_failure(copy, [test]):
                sys.exit(f"{test} fails with no mutation")
        sys.dont_write_bytecode = True
        every = list(mutants(package))
        Random(options.seed).shuffle(every)
        for number in options.only or range(min(options.count, len(every))):
            name, node, variant = every[number]
            path, source = package / name, (package / name).read_bytes()
            path.write_bytes(mutated(source, node, variant))
            killers[killer := first_failure(copy, TESTS[name])] += 1
            path.write_bytes(source)
            change = f"{ast.unparse(node)[:70]} -> {ast.unparse(variant)[:70]}"
            print(
                f"{number} {name}:{node.lineno} {change}: {f'killed by {killer}' if killer else 'SURVIVED'}", flush=True
            )
    print(f"killed {killers.total() - killers['']} of {killers.total()} tried, from {len(every)} mutants")


if __name__ == "__main__":
    main()
