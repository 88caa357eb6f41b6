"""Table 1, the spectrum of the gradient covariance, and the observation that is drawn from it."""

from claimbook import *


def rounds_to(value: Real, printed: float) -> Formula:
    """The value is printed so, to one decimal."""
    return abs(value - printed) <= 0.05


@definition
def fits_table(λ: Vector, rest: Real) -> Formula:
    """The ten leading eigenvalues λ, in order, and the sum of the 502 others give Table 1, to one decimal."""
    whole = total(10, lambda i: λ[i]) + rest

    def percent(first: int, last: int) -> Real:
        return 100 * total(span(first, last), lambda i: λ[i]) / whole

    rows = [(2847.3, 71.2, 71.2), (421.6, 10.5, 81.7), (289.4, 7.2, 88.9)]
    return both(
        every(9, lambda i: λ[i] >= λ[i + 1]), 0 <= rest, rest < 502, rest <= 502 * λ[9], whole > 0,
        *(both(rounds_to(λ[i], value), rounds_to(percent(i, i + 1), share), rounds_to(percent(0, i + 1), so_far))
          for i, (value, share, so_far) in enumerate(rows)),
        λ[3] < 100, percent(3, 4) < 2.5, rounds_to(percent(0, 10), 98.5),
    )


SPECTRUM = (Vectors(10), Reals)
LEADING, REST = vector_of([2847.3, 421.6, 289.4, *[54.7] * 7]), 60


@claim("spectrum-table", title="Table 1 is consistent", at="§6.7.2, Table 1", expect="proved")
def spectrum_table() -> Formula:
    """Some spectrum of 512 eigenvalues gives every eigenvalue, percentage and cumulative percentage of Table 1.

    Each printed figure may be off by half a unit of its last decimal. The last 502 eigenvalues enter only by their
    sum, which they may share equally.
    """
    return some(SPECTRUM, lambda λ, rest: fits_table(λ, rest))


@spectrum_table.proof
def _(proof: Proof) -> None:
    proof.have(fits_table(LEADING, REST))
    proof.conclude(by=witness(LEADING, REST))


@claim("spectrum-first-ratio", title="The first ratio", at="§6.7.2, Observation 6.11", expect="proved")
def first_ratio() -> Formula:
    """However the first two eigenvalues were rounded, their ratio rounds to 6.8; and a tenth of 512 rounds to 51."""
    first, second = reals("first second")
    given(rounds_to(first, 2847.3), rounds_to(second, 421.6))
    return rounds_to(first / second, 6.8) & (abs(exact(512) / 10 - 51) <= 0.5)


@claim(
    "spectrum-tenth-ratio.repaired", title="The tenth ratio is at least 51", at="§6.7.2, Observation 6.11",
    expect="proved", ours=True,
)
def tenth_ratio_repaired() -> Formula:
    """In every spectrum that fits Table 1, the first eigenvalue is more than 51 times the tenth."""
    λ, rest = vector("λ", 10), real("rest")
    given(fits_table(λ, rest))
    return λ[0] > 51 * λ[9]


@tenth_ratio_repaired.proof
def _(proof: Proof, λ: Vector, rest: Real) -> None:
    leading = total(10, lambda i: λ[i])
    whole = proof.let("whole", leading + rest)
    proof.have(both(whole > 0, 100 * leading / whole <= 98.55), by=unfold(whole, fits_table))
    proof.have(100 * λ[0] / whole >= 71.15, by=unfold(whole, fits_table))
    proof.have(71.15 * leading <= 98.55 * λ[0], why="the first holds 71.2% and the ten hold 98.5%")


@tenth_ratio_repaired.example
def _(proof: Proof) -> None:
    proof.take(λ=LEADING, rest=REST)


@claim("spectrum-tenth-ratio", title="The tenth ratio", at="§6.7.2, Observation 6.11", expect="refuted")
def tenth_ratio() -> Formula:
    """Some spectrum that fits Table 1 has a first eigenvalue about 30 times its tenth.

    We allow any ratio from 20 to 40. At 30, the tenth eigenvalue is near 95, and the ten would hold over 105% of the
    variance.
    """
    return some(SPECTRUM, lambda λ, rest: both(fits_table(λ, rest), 20 * λ[9] <= λ[0], λ[0] <= 40 * λ[9]))


@tenth_ratio.counterexample
def _(proof: Proof) -> None:
    with proof.block():
        λ, rest = vector("λ", 10), real("rest")
        given(fits_table(λ, rest), 20 * λ[9] <= λ[0])
        proof.have(λ[0] > 40 * λ[9], by=tenth_ratio_repaired(λ=λ, rest=rest))


unformalised(
    "effective-rank", title="The effective rank", at="§6.7.2, Observation 6.11",
    words="The effective rank of the gradient covariance is about 10.",
    reason="The term is not defined. Ten components hold 98.5% of the variance, as Table 1 says; the usual effective "
    "ranks, by entropy or by participation ratio, are smaller.",
    needs="a definition of effective rank.",
)
unformalised(
    "reported-measurements", title="The measurements", at="Tables 1–2; Figure 5; abstract",
    words="The trained model has the reported spectrum and alignment scores, and a 30-line simulator reproduces it.",
    reason="These are measurements, and our copy has neither data nor code, and lacks pages 26–31.",
    needs="the model, the data and the code.",
)
