from html import unescape

import pytest
from msgspec.structs import replace

from claimbook.documents import CheckedDocument, CheckedModule
from claimbook.report.book.graph import pictures
from claimbook.report.book.links import slug
from claimbook.report.book.pages import Book
from claimbook.report.book.plan import Plan
from claimbook.report.book.plots import Axis
from claimbook.report.book.render import notebook_html, render
from claimbook.results import VERDICTS, Assumption, Math, Place, Result, Step
from claimbook.reviews import TrustedBase


def planned(*results, library=(), source=""):
    module = CheckedModule("m.py", source, "", [replace(result, document="paper") for result in results])
    paper = CheckedDocument("paper", "A paper", modules=[module])
    return Plan(Book("Title", [paper], TrustedBase([], {}, {}), list(library)))


def html(plan, name):
    return "".join(section.html for section in render(name, plan.pages[name]))


def test_readings_share_the_page_of_their_claim():
    plan = planned(Result("a.step", "refuted"), Result("b", "proved"), Result("a", "proved"))
    assert plan.chapters["documents/paper"] == ["claims/b", "claims/a"]
    assert [entry.link.href for entry in plan.pages["claims/a"].entries] == ["claims/a.html", "claims/a.html#a.step"]
    assert [finding.link.id for finding in plan.pages["index"].findings] == ["a.step"]


def test_what_rests_on_a_refuted_claim_is_unsupported_unless_it_is_proved():
    plan = planned(
        Result("false", "refuted"),
        Result("near", "open", rests_on=["false", "far"]),
        Result("far", "unformalised", rests_on=["near"]),
        Result("saved", "proved", rests_on=["false"]),
        Result("safe", "open", rests_on=["saved", "unknown"]),
    )
    links = plan.pages["index"].claims
    assert [link.id for link in links if link.unsupported] == ["near", "far"]
    assert [link.id for link in links if link.shaken] == ["near", "far", "saved"]
    assert "does not make it false" in html(plan, "claims/far")


def test_scope_and_assumptions_stand_beside_the_verdict_everywhere():
    plan = planned(
        Result("a", "bounded", scope="n = 1, 2", assumes=[Assumption("gates", "computation")], headline=True)
    )
    for name in ("index", "documents/paper", "claims/a"):
        assert "n = 1, 2" in html(plan, name)
        assert "gates" in html(plan, name)
    assert 'href="claims/a.html"' in html(plan, "trust")


def test_our_claims_are_marked_everywhere_and_counted_nowhere():
    plan = planned(
        Result("remark", "proved", ours=True, headline=True),
        Result("a.repaired", "proved", title="Mended", ours=True),
        Result("a.harsh", "refuted", ours=True),
        Result("a.step", "open", rests_on=["a.harsh"]),
        Result("a", "proved", uses=["remark"]),
    )
    front, paper = plan.pages["index"], plan.pages["documents/paper"]
    assert front.counts == front.shelves[0].counts == paper.counts == {"proved": 1, "open": 1}
    assert front.findings == []
    assert not any(link.shaken for link in front.claims)
    for links in (front.claims, [link for family in paper.families for link in family.links]):
        assert [link.ours for link in links] == [False, False, True, True, True]
    for name in ("index", "documents/paper"):
        assert html(plan, name).count('<tr data-verdict="proved" data-document="A paper" data-whose="ours"') == 2
    assert "remark (ours)</text>" in html(plan, "documents/paper")
    assert plan.pages["claims/remark"].title == "remark (ours)"
    assert "Mended (ours)" in [section.heading for section in render("claims/a", plan.pages["claims/a"])]
    assert html(plan, "claims/a").count("The document does not assert it") == 2


def test_a_conditional_denial_is_never_shown_as_a_proof():
    denied = Result("a", "conditional", denial="refuted", assumes=[Assumption("book", "cited")], rests_on=["b"])
    plan = planned(replace(denied, derivation=[Step("conclude")]), Result("b", "open"))
    assert plan.pages["index"].counts == {"denied": 1, "open": 1}
    assert [finding.link.qualifier for finding in plan.pages["index"].findings] == ["refuted, assuming book"]
    for page in (notebook_html(denied), html(plan, "documents/paper"), html(plan, "claims/a")):
        assert "conditionally denied" in page
        assert "verdict conditional" not in page
    assert "<h3>Disproof" in html(plan, "claims/a")


@pytest.mark.parametrize("blame", ["module", "engine", None])
def test_an_error_is_blamed_only_where_it_arose(blame):
    page = html(planned(Result("a", "error", blame=blame)), "claims/a")
    assert ("Its module is broken" in page, "claimbook itself failed" in page) == (blame == "module", blame == "engine")


def test_a_library_lemma_gets_a_page_that_links_back():
    plan = planned(Result("a", "proved", uses=["helper"]), library=[Result("helper", "proved")])
    assert 'href="../library/helper.html"' in html(plan, "claims/a")
    assert 'href="../claims/a.html"' in html(plan, "library/helper")


def test_only_a_used_lemma_loses_its_verdict():
    library = [Result("step", "open", lemma=True), Result("broken", "error", lemma=True), Result("other", "open")]
    rows = planned(Result("a", "proved", uses=["step", "broken", "other"]), library=library).pages["library"].lemmas
    assert {link.id: link.verdict for link, *_ in rows} == {"step": "lemma", "broken": "error", "other": "open"}


def test_a_helper_lemma_is_not_counted_among_the_claims():
    plan = planned(Result("a", "proved"), Result("helper", "proved", lemma=True), Result("bad", "error", lemma=True))
    assert plan.pages["index"].counts == {"proved": 1, "error": 1}
    assert plan.chapters["library"] == ["library/helper"]


def test_the_graph_follows_a_use_through_lemmas():
    claims = Result("a", "proved"), Result("b", "proved", uses=["helper"], rests_on=["a"])
    (edge,) = planned(*claims, library=[Result("helper", "proved", uses=["a"])]).pages["documents/paper"].edges
    assert (edge.source.id, edge.target.id, edge.by_document) == ("a", "b", False)


@pytest.mark.parametrize("verdict", VERDICTS)
def test_every_text_stays_text(verdict):
    text = '"><script>{{ 1/0 }}</script> `*x*`'
    step = Step("block", note=text, by=[text], steps=[Step("have", Math("", "x"), note="inner")])
    texts = dict.fromkeys(["reason", "scope", "at", "title", "words"], text)
    result = Result(text, verdict, notes=[text], searched=[text], derivation=[step], rests_on=[text], **texts)
    plan = planned(replace(result, place=Place("m.py", 1), headline=True), source=text)
    for page in [notebook_html(result), *(html(plan, name) for name in plan.pages if name != "trust")]:
        assert "<script>" not in page
        assert text in unescape(page)


def test_names_that_differ_get_files_that_differ():
    names = ["a-b", "A-b", "a/b", "a b", "..", "../a", "x" * 300, "x" * 301]
    assert len({slug(name).lower() for name in names}) == len(names)
    assert not any("/" in slug(name) or slug(name).startswith(".") for name in names)


def test_a_page_does_not_grow_with_its_module():
    results = [Result(f"c{k}", "proved", place=Place("m.py", 5 * k + 1)) for k in range(200)]
    plan = planned(*results, source="".join(f"claim_{k}\n\n\n\n\n" for k in range(200)))
    (source,) = plan.pages["claims/c7"].sources
    assert (source.first_line, source.code.strip()) == (36, "claim_7")


def test_a_large_graph_is_split_and_keeps_every_arrow():
    plan = planned(*(Result(f"c{k}", "proved", uses=[f"c{k - 1}"]) for k in range(200)))
    drawn = pictures(plan.pages["documents/paper"].edges)
    assert len(drawn) > 1
    assert sum(len(picture.arrows) for picture in drawn) == 199


def test_axes_have_round_ticks():
    def labels(values, log=False):
        return [label for _, label in Axis(values, 0, 100, log=log).ticks()]

    assert labels([-0.1, 0.5]) == ["−0.1", "0", "0.1", "0.2", "0.3", "0.4", "0.5"]
    assert labels([1, 3]) == ["1", "2", "3"]
    assert labels([100, 1e6], log=True) == ["100", "1000", "10000", "10⁵", "10⁶"]
    assert labels([2.5, 2.5])
