"""However a module gets its data, its verdict follows them."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from claimbook.installation import shipped
from claimbook.run import inputs
from claimbook.run.loading import load
from claimbook.run.sources import modules_in
from claimbook.run.workers import Limits, run_one

HEAD = "from claimbook import *\nfrom pathlib import Path\n"
FOLLOWED = {
    "dot-folder": "value = Path('.data/c.txt').read_text()",
    "update-mode": "value = open('c.txt', 'r+').read()",
    "append-mode": "file = open('c.txt', 'a+'); file.seek(0); value = file.read()",
    "bytes-path": "value = open(b'c.txt').read()",
    "beside": "import os; value = Path(os.path.dirname(__file__), '../c.txt').resolve().open().read()",
    "python-text": "exec(open('settings.py').read())",
    "io": "from io import open; value = open('c.txt').read()",
    "loader": "value = __loader__.get_data('c.txt')",
    "absent": "try: value = open('negative/c.txt').read()\nexcept OSError: value = 1",
}
UNFOLLOWED = {
    "descriptor": "import os; value = os.read(os.open('c.txt', os.O_RDONLY), 9)",
    "raw-file": "import io; value = io.FileIO('c.txt').read()",
    "resources": "value = (__loader__.get_resource_reader(__name__).files() / '../c.txt').read_text()",
    "runpy": "import runpy; value = runpy.run_path('settings.py')['value']",
    "importlib": "import importlib; value = importlib.import_module('os').environ['C']",
    "loadtxt": "import numpy as np; value = round(float(np.loadtxt('c.txt')))",
    "fromfile": "from numpy import fromfile; value = fromfile('c.txt', int, sep=' ')[0]",
    "sqlite": "import sqlite3; [(value,)] = sqlite3.connect('c.db').execute('pragma user_version')",
    "environment": "from os import getenv; value = getenv('C')",
    "through-eval": 'value = eval(\'__import__("os").environ["C"]\', {})',
    "listing": "value = 1 - 2 * len(list(Path('negative').glob('*')))",
    "exists": "import os.path; value = -1 if os.path.exists('negative/c.txt') else 1",
    "size": "value = 3 - 2 * Path('c.txt').stat().st_size",
    "link": "value = Path('link').resolve().read_text()",
    "subprocess": "import subprocess; value = subprocess.check_output(['cat', 'c.txt'])",
    "optional-import": "try: from . import extra; value = -1\nexcept ImportError: value = 1",
}
POSITIVE = """
@claim("{id}", expect="proved")
def positive():
    return real("x") ** 2 + int(value) > 0
"""


@pytest.fixture
def set_data(folder, monkeypatch):
    def write(value):
        for file in ("c.txt", ".data/c.txt", f"target{value}"):
            folder.write(file, str(value))
        folder.write("settings.py", f"value = {value}")
        monkeypatch.setenv("C", str(value))
        Path("link").unlink(missing_ok=True)
        os.symlink(f"target{value}", "link")
        with closing(sqlite3.connect("c.db")) as database:
            database.execute(f"pragma user_version = {value}")
        if value < 0:
            folder.write("negative/c.txt", str(value))
            folder.write("claims/extra.py", "")

    return write


def test_no_verdict_outlives_its_data(folder, set_data):
    readers = FOLLOWED | UNFOLLOWED
    for id, reading in readers.items():
        folder.write(f"claims/m-{id}.py", f"{HEAD}{reading}{POSITIVE.format(id=id)}")
    set_data(1)
    assert folder.verdicts() == dict.fromkeys(readers, "proved")
    assert folder.ran(*(f"claims/m-{id}.py" for id in FOLLOWED)) == set()
    set_data(-1)
    assert folder.verdicts() == dict.fromkeys(readers, "refuted")


@pytest.mark.parametrize(
    ("reading", "kept"),
    [
        ("import time", False),
        ("from datetime import date", False),
        ("import socket", False),
        ("import random; random.random()", False),
        ("from random import Random; Random()", False),
        ("import numpy; numpy.random.default_rng()", False),
        ("open('/dev/urandom', 'rb').read(1)", False),
        ("open('log', 'a+').write('x')", False),
        ("from random import Random; Random(0).random()", True),
        ("import numpy; numpy.linalg.norm(numpy.ones(2)).round()", True),
    ],
)
def test_the_clock_and_chance_are_not_cached(folder, reading, kept):
    folder.claim("claims/a.py", "a", first=reading)
    assert folder.verdicts() == {"a": "proved"}
    assert folder.lines("verify")["a"]["cached"] == kept


def test_a_lemma_and_a_list_of_claims_follow_the_environment_and_still_recheck(folder, monkeypatch):
    folder.write(
        "claims/base.py",
        """
        import os
        from claimbook import *

        f = symbol("f", Reals)

        @cited("large", source="A textbook")
        def large():
            return f >= int(os.environ["C"])

        @lemma("positive")
        def positive():
            return f >= 1

        positive.proof(lambda proof: proof.conclude(by=large))
        """,
    )
    folder.claim("claims/a.py", "a", "symbol('f', Reals) > 0", expect="conditional", by="'positive'")
    folder.write("claims/b.py", f"{HEAD}import os\nclaim('b' + os.environ['C'], expect='proved')(lambda: true)")
    monkeypatch.setenv("C", "2")
    assert folder.verdicts() == {"a": "conditional", "b2": "proved"}
    assert folder.run("recheck").status == 0
    monkeypatch.setenv("C", "0")
    assert folder.verdicts() == {"a": "error", "b0": "proved"}


def test_a_helper_is_looked_for_again_on_another_path(folder, monkeypatch):
    folder.write("claims/a.py", f"{HEAD}from shared_constants import value{POSITIVE.format(id='a')}")
    for value, verdict in ((1, "proved"), (-1, "refuted")):
        folder.write(f"lib{value}/shared_constants.py", f"value = {value}")
        monkeypatch.syspath_prepend(f"lib{value}")
        assert (folder.verdicts(), folder.ran()) == ({"a": verdict}, set())


def test_the_bundled_documents_can_be_cached():
    def unfollowed():
        return next(
            (file for file in modules_in(shipped("claims")) if load(file) and inputs.THIS_RUN in inputs.needs), None
        )

    assert run_one(unfollowed, Limits(60)) is None
