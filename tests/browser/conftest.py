import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]


def built(folder, out, *arguments):
    command = [sys.executable, "-m", "claimbook", "book", "--out", str(out), *arguments]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert (out / "index.html").exists(), run.stdout + run.stderr
    return out


@pytest.fixture(scope="session")
def bundled(tmp_path_factory):
    return built(ROOT, tmp_path_factory.mktemp("bundled"), "--bundled")


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """A small book whose texts are full of markup."""
    folder = tmp_path_factory.mktemp("sample")
    return built(folder, folder / "html", str(Path(__file__).with_name("sample")))


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need Chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """Fails the test on a console error, a missing file, a request beyond the disk, or a script from a claim's text."""
    context, problems = browser.new_context(offline=True), []
    page = context.new_page()
    page.on("console", lambda message: message.type == "error" and problems.append(f"{page.url}: {message.text}"))
    page.on("pageerror", lambda error: problems.append(f"{page.url}: {error}"))
    page.on("requestfailed", lambda r: "ABORTED" in r.failure or problems.append(f"missing: {r.url}"))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or problems.append(f"outside: {r.url}"))
    yield page
    context.close()
    assert not problems
