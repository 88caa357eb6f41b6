"""The book as a reader meets it, opened from the disk."""

from html import escape
from pathlib import Path
from urllib.parse import quote, unquote, urldefrag, urlparse

import pytest
from playwright.sync_api import expect

SURVEY = """() => {
  document.querySelectorAll("details").forEach((details) => (details.open = true));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (element) => element.textContent;
  return {
    ids: all("[id]").map((element) => element.id),
    links: all("a[href]").map((link) => new URL(link.getAttribute("href"), location).href),
    untypeset: [...all("merror, .math:not(:has(math)), .formula:not(:has(math))").map(text),
                ...all("mi, mo").map(text).filter((symbol) => /\\\\[a-z]/.test(symbol))],
    overflow: document.documentElement.scrollWidth - innerWidth,
  };
}"""


@pytest.mark.parametrize("book", ["sample", "bundled"])
def test_every_page_is_whole_and_fits_a_phone(page, book, request):
    page.set_viewport_size({"width": 390, "height": 800})
    surveys = {}
    for path in sorted(request.getfixturevalue(book).glob("**/*.html")):
        if "_static" not in path.parts:
            page.goto(path.as_uri())
            surveys[path.as_uri()] = page.evaluate(SURVEY)
    assert {url: survey["untypeset"] for url, survey in surveys.items() if survey["untypeset"]} == {}
    assert [url for url, survey in surveys.items() if survey["overflow"] > 0] == []

    def leads_somewhere(link):
        url, anchor = urldefrag(link)
        if url in surveys:
            return not anchor or unquote(anchor) in surveys[url]["ids"]
        return not url.startswith("file:") or Path(unquote(urlparse(url).path)).is_file()

    assert {link for survey in surveys.values() for link in survey["links"] if not leads_somewhere(link)} == set()


def test_maths_is_set_in_the_books_own_font(page, sample):
    page.goto((sample / "claims/cube.html").as_uri())
    assert page.evaluate("document.fonts.load('1em \"Book Maths\"').then((faces) => faces.length)") == 1
    expect(page.locator(".conclusion math msup").first).to_be_visible()


def test_markup_in_a_claim_stays_text(page, sample):
    page.goto((sample / "claims/cube.html").as_uri())
    for text in ("From 1 on <script>console.error(1)</script>", r"**Not bold**, {not}`a role`", r"<script>\foo{"):
        expect(page.locator("article")).to_contain_text(text)
    expect(page.locator(".book-title")).to_contain_text("<script>console.error(1)</script> on *bounds* & $x$")


def test_search_finds_a_claim_by_its_words_and_shows_titles_as_text(page, sample):
    page.goto((sample / "index.html").as_uri())
    page.locator(".search-button-field").first.click()
    page.keyboard.type("parabola\n")
    page.locator("#search-results a", has_text="Exponential").click()
    expect(page.locator("article h1")).to_contain_text("Exponential")
    page.goto((sample / "search.html").as_uri() + "?q=" + quote(escape("on <script>console.error(1)</script>")))
    expect(page.locator("#search-results a", has_text="From 1 on <script>")).to_be_visible()


def test_a_search_for_a_number_puts_the_documents_claim_before_our_repair(page, sample):
    page.goto((sample / "search.html").as_uri() + "?q=" + quote("theorem 2"))
    expect(page.locator("#places a")).to_contain_text(["Squares stay below cubes", "(ours)"])
    page.goto((sample / "search.html").as_uri() + "?q=" + quote("from 1 on <script>console"))
    expect(page.locator("#places")).to_have_count(0)


def test_the_filter_narrows_the_table(page, sample):
    page.goto((sample / "index.html").as_uri())
    rows = page.locator("table.claims tbody tr:visible")
    expect(rows).to_have_count(8)
    page.locator(".tally [data-show=refuted]").click()
    expect(rows).to_have_count(2)
    page.get_by_label("Words").fill("theorem 2")
    expect(rows).to_have_count(1)
    page.get_by_label("Verdict", exact=True).select_option("")
    expect(rows).to_have_count(1)
    page.get_by_label("Whose").select_option("")
    expect(rows).to_contain_text(["refuted", "ours"])


def test_the_graph_marks_what_is_unsupported_and_leads_to_the_claims(page, sample):
    page.goto((sample / "documents/sample.html").as_uri())
    marked = page.locator(".graph a.shaken").evaluate_all("(boxes) => boxes.map((box) => box.dataset.id)")
    assert sorted(marked) == ["corollary", "moral", "products"]
    page.locator(".graph a[data-id=moral]").click()
    expect(page.locator(".banner")).to_contain_text("Unsupported")
    page.locator("nav.chapters a", has_text="Few bits").click()
    expect(page.locator(".banner")).to_contain_text("n = 1, 2, 3")


def test_plots_follow_the_colour_scheme(page, sample):
    colours = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        page.goto((sample / "claims/log-tangent.html").as_uri())
        colours.add(page.locator(".plot .stroke").first.evaluate("(curve) => getComputedStyle(curve).stroke"))
    assert len(colours) == 2
