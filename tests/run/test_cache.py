import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from claimbook.run import inputs
from claimbook.run.project import Project


def test_only_an_edited_module_and_its_dependants_run(folder):
    folder.write("claims/helper.py", "BOUND = 0")
    folder.claim("claims/a.py", "a", "x * x >= BOUND", head="from .helper import BOUND")
    folder.claim("claims/b.py", "b")
    assert (folder.ran(), folder.ran()) == ({"a", "b"}, set())
    folder.edit("claims/b.py", ">= 0", ">= -1")
    assert folder.ran() == {"b"}
    before = os.stat("claims/helper.py")
    folder.edit("claims/helper.py", "0", "1")
    os.utime("claims/helper.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert folder.ran() == {"a"}
    assert folder.verdicts()["a"] == "refuted"


@pytest.mark.parametrize(
    ("file", "reading"),
    [
        ("data/bound.txt", "int(open('data/bound.txt').read()[-1])"),
        ("claims/bound.csv", "int(__import__('pathlib').Path(__file__).with_name('bound.csv').read_text()[-1])"),
        ("lib/outside_helper.py", "__import__('outside_helper').B"),
    ],
)
def test_data_files_and_outside_helpers_count(folder, monkeypatch, file, reading):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    folder.write(file, "B = 0")
    monkeypatch.syspath_prepend("lib")
    folder.claim("claims/a.py", "a", f"x * x >= {reading}")
    assert (folder.verdicts(), folder.ran()) == ({"a": "proved"}, set())
    before = os.stat(file)
    os.utime(folder.write(file, "B = 1"), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert folder.verdicts() == {"a": "refuted"}


def test_the_engine_and_the_solvers_are_in_the_key(tmp_path, monkeypatch):
    (rule := tmp_path / "kernel" / "rules.py").parent.mkdir()
    monkeypatch.setattr(inputs, "ENGINE", tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    versions = []
    for change in (rule.touch, lambda: rule.write_text("#"), (tmp_path / "z3_solver-9.dist-info").mkdir):
        change()
        versions.append(inputs.engine_version())
    assert len(set(versions)) == 3
    assert {name.partition("-")[0].lower() for name in inputs._installed_solvers()} == set(inputs._SOLVERS)


def test_a_cached_run_imports_no_solver_and_no_claim(folder):
    folder.claim("claims/a.py", "a", head="open('imported', 'w')")
    assert folder.python("-m", "claimbook", "verify").returncode == 0
    os.remove("imported")
    run = folder.python("-X", "importtime", "-m", "claimbook", "verify")
    assert "(1 cached)" in run.stdout
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "msgspec" in imported
    assert not imported & {"z3", "flint", "sympy", "numpy", "claimbook.terms"}
    assert not Path("imported").exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda own, other: b"",
        lambda own, other: own[:-9],
        lambda own, other: own.replace(b"refuted", b"bounded"),
        lambda own, other: other,
    ],
    ids=["empty", "cut", "altered", "swapped"],
)
def test_damage_never_changes_a_verdict(folder, damage):
    folder.claim("claims/a.py", "a", "x > 0", expect="refuted")
    folder.claim("claims/b.py", "b")
    expected = folder.verdicts()
    one, other = Path(".claimbook").glob("*/result-*")
    contents = one.read_bytes(), other.read_bytes()
    one.write_bytes(damage(*contents))
    other.write_bytes(damage(*reversed(contents)))
    assert folder.verdicts() == expected == {"a": "refuted", "b": "proved"}


def test_a_cache_that_cannot_be_written_costs_only_time(folder):
    folder.claim("claims/a.py", "a")
    folder.write(".claimbook", "mine")
    assert folder.verdicts() == {"a": "proved"}
    assert Path(".claimbook").read_text() == "mine"


def test_no_cache_neither_reads_nor_writes(folder):
    folder.claim("claims/a.py", "a")
    assert folder.ran("--no-cache") == {"a"}
    assert os.listdir() == ["claims"]
    assert folder.ran() == folder.ran("--no-cache") == {"a"}


def test_old_versions_are_pruned_but_nothing_foreign(folder):
    ours = folder.write(f".claimbook/{'0' * 16}/result-{'0' * 32}.entry", "")
    theirs = folder.write(f".claimbook/{'0' * 16}/notes.txt", "mine")
    os.utime(ours.parent, (0, 0))
    folder.claim("claims/a.py", "a")
    folder.run("verify")
    assert (ours.exists(), theirs.exists()) == (False, True)


def test_shards_split_the_claims_and_their_caches_merge_elsewhere(folder, monkeypatch):
    for name in "abc":
        folder.claim(f"first/claims/{name}.py", name)
    monkeypatch.chdir("first")
    parts = []
    for shard in (1, 2, 3, 4):
        parts += folder.ran("--shard", f"{shard}/4")
        shutil.copytree(".", "../merged", dirs_exist_ok=True)
        shutil.rmtree(".claimbook")
    assert parts == ["a", "b", "c"]
    monkeypatch.chdir("../merged")
    assert folder.ran() == set()


def test_two_runs_at_once_agree(folder):
    for k in range(4):
        folder.claim(f"claims/m{k}.py", f"c{k}")
    runs = [subprocess.Popen([sys.executable, "-m", "claimbook", "verify"], stdout=subprocess.PIPE) for _ in range(2)]
    assert all(b"4 proved. All as expected." in run.communicate(timeout=300)[0] for run in runs)


def test_a_faulty_claim_costs_only_its_own_verdict_and_is_not_cached(folder):
    faults = {
        "loops": "while True: pass",
        "exits": "raise SystemExit",
        "crashes": "__import__('os').abort()",
        "hoards": "bytearray(2 << 30)",
        "prints": "print('chatter')",
    }
    for id, statement in faults.items():
        folder.claim(f"claims/{id}.py", id, first=statement)
    with Project(cache=Path(".claimbook"), seconds=0.6) as project:
        results = {result.id: result for module in project.verify()[0].modules for result in module.results}
    assert results.pop("prints").verdict == "proved"
    assert {id: (result.verdict, str(result.fault)) for id, result in results.items()} == {
        id: ("open" if id == "loops" else "error", f"claims/{id}.py:7") for id in results
    }
    assert len(list(Path(".claimbook").glob("*/result-*"))) == 1


def spy(claim, result, ledger, budget):
    with open("log", "a") as log:
        log.write("x")
    return f"{claim.id} is {result.verdict}"


def test_a_second_job_is_cached_like_a_verdict(folder):
    def analysed():
        with Project(cache=Path(".claimbook")) as project:
            project.verify()
            return project.analyse(spy, str), Path("log").read_text()

    folder.claim("claims/a.py", "a")
    assert analysed() == analysed() == ({"a": "a is proved"}, "x")
    folder.edit("claims/a.py", ">=", "<")
    assert analysed() == ({"a": "a is refuted"}, "xx")
