"""`claimbook book`, as a user runs it in a folder of their own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from claimbook.errors import ClaimbookError
from claimbook.installation import shipped
from claimbook.report.book import build
from claimbook.report.book.pages import Book
from claimbook.reviews import TrustedBase

MODULE = '''
from claimbook import claim, real

@claim("{id}", expect="proved")
def only():
    """{words}"""
    return real("x") ** 2 >= {bound}
'''


def test_a_book_follows_its_claims(tmp_path):
    def write(id, words="As first written.", bound=0):
        (tmp_path / "claims" / f"{id}.py").write_text(MODULE.format(id=id, words=words, bound=bound))

    def book():
        command, environment = [sys.executable, "-m", "claimbook", "book"], os.environ | {"CLAIMBOOK_CACHE": "cache"}
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    (tmp_path / "claims").mkdir()
    (tmp_path / "book").mkdir()
    (tmp_path / "book/_config.yml").write_text("title: Mine & <i>yours</i> ✓ 𝔸", encoding="utf-8-sig")
    write("first")
    write("second")
    run = book()
    assert run.returncode == 0, run.stderr
    index = Path(run.stdout.splitlines()[-1])
    site = index.parent
    assert site == tmp_path / "book/_build/html"
    assert "Mine &amp; &lt;i&gt;yours&lt;/i&gt; ✓ 𝔸" in index.read_text()
    assert not [page for page in site.rglob("*.html") if "<i>yours" in page.read_text()]
    assert not (site / "manual").exists()

    untouched = tmp_path / "cache/book/site/html/claims/second.html"
    before = untouched.stat().st_mtime_ns
    write("first", "As edited.", bound=1)
    assert book().returncode == 1
    assert "As edited." in (site / "claims/first.html").read_text()
    assert "As edited." in index.read_text()
    assert untouched.stat().st_mtime_ns == before
    assert [result["verdict"] for result in json.loads((site / "results.json").read_text())["results"]] == [
        "refuted",
        "proved",
    ]

    (tmp_path / "claims/first.py").unlink()
    assert book().returncode == 0
    assert not (site / "claims/first.html").exists()
    assert not any("claims/first" in path.read_text() for path in site.glob("*.*") if path.suffix != ".inv")


def test_a_warning_fails_the_build_each_time(tmp_path, monkeypatch):
    settings = shutil.copytree(shipped("book"), tmp_path / "book", ignore=shutil.ignore_patterns("_build", "*.md"))
    (settings / "manual/page.md").write_text("# Page\n\n[gone](missing.md)\n")
    monkeypatch.setattr(build, "shipped", lambda _: settings)
    for _ in range(2):
        with pytest.raises(ClaimbookError, match=r"book/manual/page\.md:3.*missing"):
            build.build(Book("Title", [], TrustedBase([], {}, {})), tmp_path / "out", tmp_path / "work", manual=True)
    assert not (tmp_path / "out").exists()
