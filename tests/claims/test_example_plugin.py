from pathlib import Path

from claimbook.documents import failed, results_of
from claimbook.run.project import Project


def test_each_famous_lemma_gets_its_expected_verdict():
    with Project([Path(__file__).parents[1] / "example_plugin" / "famous_lemmas"], jobs=1) as run:
        results = results_of(run.verify())
    assert {result.id for result in results if result.verdict == "refuted"} == {"adam-summation", "gelu-lipschitz"}
    assert [(result.id, result.reason) for result in results if failed(result)] == []
