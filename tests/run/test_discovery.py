from pathlib import Path

import pytest

from claimbook.run.project import Project

DOCUMENT = 'from claimbook import Document\ndocument = Document(title="A paper", authors="Its authors")\n'


def test_documents_come_in_order_with_their_sources(folder):
    folder.write("claims/paper/__init__.py", DOCUMENT)
    second = folder.claim("claims/paper/s2/b.py", "b", head="from ..a import K")
    folder.claim("claims/paper/a.py", "a", head="K = 1")
    folder.claim("claims/lone-file.v2.py", "lone")
    with Project() as project:
        lone, paper = project.verify()
    assert (lone.id, paper.id, paper.title, paper.authors) == ("claims", "paper", "A paper", "Its authors")
    assert [(r.id, r.verdict, r.document) for m in paper.modules for r in m.results] == [
        ("a", "proved", "paper"),
        ("b", "proved", "paper"),
    ]
    assert (paper.modules[1].file, paper.modules[1].source) == (str(second), second.read_text())


def test_folders_with_one_name_stay_apart_and_shadow_no_library(folder):
    for side, bound in (("left", 0), ("right", 1)):
        folder.write(f"{side}/json/helper.py", f"BOUND = {bound}")
        folder.claim(
            f"{side}/json/a.py", side, "x * x >= BOUND", head="import json; json.dumps; from .helper import BOUND"
        )
    lines = folder.lines("verify", "left", "right")
    assert [(line["verdict"], line["document"]) for _, line in sorted(lines.items())] == [
        ("proved", "json"),
        ("refuted", "json-2"),
    ]


def test_no_claim_is_lost_to_a_reused_name_a_loop_or_a_factory(folder):
    folder.write(
        "claims/factory.py",
        """
        from claimbook import *
        def make(k):
            return claim(f"made-{k}", expect="proved")(lambda: exact(k) >= 0)
        """,
    )
    folder.claim("claims/a.py", "first", head="from .factory import make\nfor k in (1, 2): make(k)")
    with open("claims/a.py", "a") as module:
        module.write("it = None\n")
    assert list(folder.verdicts("-j1")) == ["made-1", "made-2", "first"]
    assert folder.verdicts("made-2") == {"made-2": "proved"}


def test_a_whole_project_as_target_runs_none_of_its_scripts(folder):
    folder.claim("claims/a.py", "a")
    folder.claim("appendix/b.py", "b")
    folder.write("train.py", "open('trained', 'w')")
    assert list(folder.verdicts(".", "-j1")) == ["b", "a"]
    assert not Path("trained").exists()


def test_a_target_imports_no_other_module(folder):
    folder.claim("claims/a.py", "a")
    folder.write("claims/b.py", "open('imported', 'w')")
    assert folder.verdicts("claims/a.py") == folder.verdicts("a") == {"a": "proved"}
    assert not Path("imported").exists()


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        (b"x = 1\ndef (", 2, "SyntaxError"),
        (b"\n\nimport no_such_library", 3, "no_such_library"),
        (b"import good", 1, "from .good import"),
        (b"from claimbook import *\nclaim('Bad Id', expect='proved')(lambda: 1)", 2, "is not an id"),
        (b"\nraise SystemExit(0)", 2, "sys.exit"),
        ("x = 1".encode("utf-16"), 1, "UTF-8"),
        ("x = 'é'".encode("latin-1"), 1, "UTF-8"),
    ],
)
def test_a_broken_module_is_named_and_the_others_go_on(folder, source, line, cause):
    folder.claim("claims/good.py", "good")
    Path("claims/broken.py").write_bytes(source)
    run = folder.run("verify")
    assert run.status == 1
    assert f"claims/broken.py:{line}\n" in run.out
    assert cause in run.out
    assert "1 proved, 1 error" in run.out
    assert "Traceback" not in run.out + run.err


def test_a_byte_order_mark_and_windows_line_ends_change_nothing(folder):
    module = folder.claim("claims/a.py", "a")
    module.write_bytes(b"\xef\xbb\xbf" + module.read_bytes().replace(b"\n", b"\r\n"))
    assert folder.verdicts() == {"a": "proved"}


@pytest.mark.parametrize("targets", [(), ("twice",)])
def test_a_duplicate_id_names_both_places(folder, targets):
    folder.claim("claims/a.py", "twice")
    folder.claim("claims/b.py", "twice")
    run = folder.run("verify", *targets)
    assert run.status == 1
    assert "claims/b.py:4: twice\n    duplicate id: `twice` is already declared at claims/a.py:4" in run.out


@pytest.mark.parametrize(
    ("targets", "message"),
    [((), "--bundled"), (("missing.py",), "no such file"), (("empty",), "no claim was found in empty")],
)
def test_finding_nothing_is_an_error(folder, targets, message):
    Path("empty").mkdir()
    run = folder.run("verify", "--json", *targets)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_a_mistyped_id_gets_a_suggestion(folder, monkeypatch):
    monkeypatch.setattr("claimbook.run.sources.shipped", lambda _: Path("none"))
    folder.claim("claims/a.py", "square-is-positive")
    run = folder.run("show", "square-is-postive")
    assert run.status == 2
    assert "did you mean `square-is-positive`" in run.err


def test_bundled_takes_the_shipped_documents_instead(folder, monkeypatch):
    monkeypatch.setattr("claimbook.run.sources.shipped", lambda _: Path("shipped"))
    folder.claim("claims/a.py", "mine")
    folder.claim("shipped/paper/a.py", "theirs")
    assert (list(folder.verdicts()), list(folder.verdicts("--bundled"))) == (["mine"], ["theirs"])


def test_plugins_add_claims_and_lend_lemmas(folder, monkeypatch):
    folder.write("site/pack/__init__.py", DOCUMENT)
    folder.write("site/pack/helper.py", "ZERO = 0")
    folder.claim("site/pack/a.py", "packed", "x * x >= ZERO", head="from pack.helper import ZERO")
    folder.write("site/pack-1.dist-info/METADATA", "Name: pack\nVersion: 1\n")
    folder.write("site/pack-1.dist-info/entry_points.txt", "[claimbook.claims]\npack = pack\ngone = no_such_pack\n")
    monkeypatch.syspath_prepend("site")
    folder.claim("claims/a.py", "mine", by="'packed'", conclusion="x * x + 1 > 0")
    assert folder.verdicts() == {"mine": "proved", "packed": "proved", "gone": "error"}
    assert folder.verdicts("claims") == {"mine": "proved"}
