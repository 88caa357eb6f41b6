"""`nox` runs lint, types and tests. `nox -s verify` gives every claim its verdict and builds the book."""

from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.reuse_venv = "yes"
nox.options.sessions = ["lint", "types", "tests"]

ROOT = Path(__file__).parent
PYPROJECT = ROOT / "pyproject.toml"


def prepare(session: nox.Session, *groups: str, project: bool = True) -> None:
    """Install the project and these dependency groups, unless the environment has this pyproject.toml's already."""
    session.env["PYTHONDONTWRITEBYTECODE"] = ""  # compiling SymPy anew at each start would cost seconds
    if session.venv_backend == "none":
        return
    stamp, wanted = Path(session.virtualenv.location, "installed"), PYPROJECT.read_bytes() + bytes(ROOT)
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    tools = nox.project.dependency_groups(nox.project.load_toml(PYPROJECT), *groups)
    session.install(*(["--editable", "."] if project else []), *tools)
    if project:  # uv compiles nothing, and the first claims should not pay for that
        session.run("python", "-c", "import hypothesis, scipy.optimize, sympy")
    stamp.write_bytes(wanted)


@nox.session
def verify(session: nox.Session) -> None:
    """Give every claim its verdict, then build the book in book/_build/html."""
    prepare(session)
    session.run("claimbook", "book", *session.posargs)


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests."""
    prepare(session, "test")
    session.run("pytest", *(session.posargs or ["--numprocesses=auto"]))


@nox.session
def lint(session: nox.Session) -> None:
    """Check the style, and that imports run only down the layers and in no large circle."""
    prepare(session, "lint", project=False)
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports", "--no-cache", "--no-logo", env={"PYTHONPATH": "checks"})
    session.run("python", ".ci/import_circles.py", "claimbook", env={"PYTHONPATH": "checks"})


@nox.session
def types(session: nox.Session) -> None:
    """Check the types."""
    prepare(session, "test", "types")
    session.run("mypy", *session.posargs)


@nox.session
def recheck(session: nox.Session) -> None:
    """Replay every claim's evidence with cvc5 in place of Z3."""
    prepare(session)
    session.run("claimbook", "recheck", *session.posargs)


@nox.session
def browser(session: nox.Session) -> None:
    """Open the book in the Chromium on PATH."""
    prepare(session, "test", "browser")
    session.run("pytest", "tests/browser", *session.posargs)


@nox.session
def install(session: nox.Session) -> None:
    """Install from a wheel and from a git URL into fresh environments, and use each from an empty folder."""
    prepare(session, "test", "install", project=False)
    session.run("pytest", "--confcutdir=tests/install", "tests/install", *session.posargs)


@nox.session
def bench(session: nox.Session) -> None:
    """Run the benchmarks: all of them, or `-- NAME [OPTIONS]` for tests/bench/NAME.py."""
    prepare(session)
    scripts = [path for path in sorted(Path("tests/bench").glob("*.py")) if '"__main__"' in path.read_text()]
    for script in [Path(f"tests/bench/{session.posargs[0]}.py")] if session.posargs else scripts:
        session.run("python", script, *session.posargs[1:])


@nox.session
def fuzz(session: nox.Session) -> None:
    """Run the fuzzers at length: 20,000 statements, or `-- COUNT`."""
    prepare(session, "test")
    count = session.posargs[0] if session.posargs else "20000"
    session.run("pytest", "tests/fuzz", "--numprocesses=auto", env={"CLAIMBOOK_FUZZ_CASES": count})
