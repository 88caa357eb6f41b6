"""What a stranger does: install into a fresh environment, then work in an empty folder."""

import json
import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[2]
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "CLAIMBOOK"))}


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*arguments):
    return run(sys.executable, "-m", "uv", *arguments)


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Built from the source distribution, so that both are tested."""
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(params=["wheel", "git"])
def environment(request, tmp_path):
    source = request.getfixturevalue("wheel") if request.param == "wheel" else f"claimbook @ git+{ROOT.as_uri()}"
    uv("venv", "--python", sys.executable, tmp_path / "venv")
    uv("pip", "install", "--python", tmp_path / "venv", source)
    return tmp_path / "venv"


def test_the_wheel_takes_no_name_but_its_own(wheel):
    names = ZipFile(wheel).namelist()
    assert {name.partition("/")[0].partition("-")[0] for name in names} == {"claimbook"}
    assert not [name for name in names if "/_build/" in name]


def test_from_an_empty_folder(environment, tmp_path):
    (folder := tmp_path / "empty").mkdir()

    def claimbook(*arguments):
        return run(environment / "bin" / "claimbook", *arguments, cwd=folder)

    def verified(*arguments):
        return {line["id"]: line for line in map(json.loads, claimbook("verify", "--json", *arguments).splitlines())}

    def book(*arguments):
        return Path(claimbook("book", *arguments).splitlines()[-1]).read_text(encoding="utf-8")

    assert "softmax-lipschitz" in book("--bundled")
    assert verified("--bundled")["softmax-lipschitz"]["verdict"] == "proved"

    claimbook("new", "demo")
    assert {id: line["verdict"] for id, line in verified().items()} == {"demo": "proved"}
    assert "My paper" in book("--out", "mine")
    claimbook("recheck")

    uv("pip", "install", "--python", environment, ROOT / "tests" / "example_plugin")
    plugged = [line for id, line in verified().items() if id != "demo"]
    assert plugged
    assert all("site-packages" in line["place"] for line in plugged)
