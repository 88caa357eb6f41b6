"""Each of these proved claims, changed a little so that it is false, is refuted, and its proof is rejected."""

from pathlib import Path
from shutil import copytree
from textwrap import dedent

import pytest

from claimbook.documents import results_of
from claimbook.run.project import Project

CLAIMS = Path(__file__).parents[2] / "claims"

# id, module, text, its false replacement, and a witness where the search cannot find one
VARIANTS = [
    ("softmax-lipschitz", "transformer/s03a_softmax_lipschitz.py", "1) <= norm(x - y", "1) <= 0.99 * norm(x - y", ""),
    ("iterate-closed-form", "transformer/s09_2_closed_form.py", "(exact(1) / 4) ** m", "(exact(1) / 3) ** m", ""),
    ("two-token-not-closed", "transformer/s05_two_token_family.py", "!= J @ Q", "!= Q @ J", ""),
    (
        "two-token-family",
        "transformer/s05_two_token_family.py",
        "p2 < p1, p1 < 1) |",
        "p2 < p1, p1 < 0.7) |",
        """
        @two_token_family.counterexample
        def _(proof):
            proof.take(p1=0.75, p2=0.5)
            proof.have(attained(0.75, 0.5), by=[unfold(attained), witness(sqrt(log(3)), 0)])
        """,
    ),
    (
        "layernorm-image",
        "transformer/s03c_layernorm_image.py",
        "lambda u: both(zero_sum(u), norm(u) <= radius(R, d, ε)",
        "lambda u: both(zero_sum(u), norm(u) <= 0.99 * radius(R, d, ε)",
        """
        @layernorm_image.counterexample
        def _(proof):
            R, ε, γ, β, y = proof.take(R=2, ε=3, γ=[1] * 4, β=[0] * 4, y=[0.5, 0.5, -0.5, -0.5])
            proof.have(some(Vectors(4), lambda z: (norm(z) <= R) & (y == layer_norm(z, γ, β, ε))), by=witness(2 * y))
            proof.have(every(Vectors(4), lambda u: implies(y == β + γ * u, norm(u) > 0.99 * radius(R, 4, ε))))
        """,
    ),
    (
        "mask-transitivity",
        "transformer/s04_mask_transitivity.py",
        "& iff(on_mask(identity(n), E), every(n",
        "& iff(on_mask(identity(n), E), some(n",
        """
        @mask_transitivity.counterexample
        def _(proof):
            proof.take(E=[[true, false], [true, false]])
        """,
    ),
    (
        "yonglin.repaired",
        "semigroup/s03_yonglin.py",
        "contracts_towards(d, Π, A, λ))",
        "λ <= 1, every(d.domain, lambda x: d(Π(x), A) <= λ * d(x, A)))",
        """
        @yonglin_repaired.counterexample
        def _(proof):
            proof.take(**LINE, Π=lambda x: x, A=0, λ=1, s=1)
            proof.induct(lambda k: iterate(lambda x: x, k)(1) == 1)
            proof.conclude(by=kept_from_limit(a=lambda n: abs(iterate(lambda x: x, n)(1)), limit=0, gap=1))
        """,
    ),
    (
        "backprop-irreversible",
        "semigroup/s06_6_backpropagation.py",
        "given(slope(a) != slope(b))",
        "given(a != b)",
        """
        @irreversible.counterexample
        def _(proof):
            proof.take(W=[[1]], slope=lambda x: 1, a=0, b=1)
        """,
    ),
    (
        "circuit-isomorphism.repaired",
        "semigroup/s07_2_isomorphism.py",
        "word(g, p, 1) == g[p(0)]))",
        "word(g, p, 1) == g[0]))",
        """
        @repaired.counterexample
        def _(proof):
            g = proof.take(S=Reals, m=2, g=[lambda x: x + 1, lambda x: 2 * x])[1]
            proof.have(is_word(edge(1, 1), 1, 2) & (word(g, edge(1, 1), 1)(0) != g[0](0)))
            agree = every(Letters, lambda p: implies(is_word(p, 1, 2), word(g, p, 1) == g[0]))
            proof.have(~agree, by=witness(edge(1, 1)))
        """,
    ),
]


@pytest.mark.parametrize(("id", "module", "true", "false", "witness"), VARIANTS, ids=[row[0] for row in VARIANTS])
def test_a_false_variant_is_refuted_and_the_proof_rejected(tmp_path, monkeypatch, id, module, true, false, witness):
    document = Path(module).parent
    copytree(CLAIMS / document, tmp_path / "claims" / document)
    changed = tmp_path / "claims" / module
    source = changed.read_text(encoding="utf-8")
    assert true in source
    changed.write_text(source.replace(true, false, 1) + "\n" + dedent(witness), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    with Project([id], jobs=1) as run:
        (result,) = results_of(run.verify())
    assert result.verdict == "refuted", result.reason
    assert "so this step fails" in result.reason
    assert Path(result.fault.file).name == changed.name
