"""Typed array expressions have the values that NumPy gives the same text."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import numpy as np
from scipy import special

from claimbook.printing import formal
from claimbook.read import vocabulary
from claimbook.read.parse import read_statement
from claimbook.read.source import InputError

from . import CASES
from .arithmetic import Unsure
from .term_values import strict_value

N, M = 3, 2
KINDS = {"x y": "real[n]", "w": "real[m]", "A B": "real[m, n]", "S": "real[n, n]", "F": "real[n] -> real"}

# Each hole is filled with an expression of its kind: a number T, a vector X or W of length n or m, a matrix P or Q.
FORMS = {
    "T": """t; 2; X @ X; W @ W; norm(X); norm(W, 1); norm(X, inf); X[1]; P[1, 2]; P[0][1]; sum(X); prod(W); max(X);
        min(W); len(W); log_sum_exp(X); F(X); T*T; T - T; X @ Q @ X; sum(z*z for z in X); (T if X[0] < T else T)""",
    "X": """x; y; X + X; X - T; T*X; X*X; X/(1 + X**2); -X; abs(X); 2**tanh(X); relu(X); sigmoid(X); softmax(X); Q @ X;
        X @ Q; W @ P; P.T @ W; P[1]; sum(P[k]*W[k] for k in range(m)); sum(Q[k] for k in range(n) if k != 1)""",
    "W": "w; P @ X; W - W; T + W; P.T[2]; gelu(W); softplus(W)",
    "P": "A; B; P + P; P*T; P - X; P*P; P @ Q; sign(P); P**3",
    "Q": "S; identity(n); Q.T; P.T @ P; Q @ Q; Q - Q; sum(Q*k for k in range(1, 3))",
}
NUMPY = {
    "norm": np.linalg.norm,
    "inf": np.inf,
    "prod": np.prod,
    "tanh": np.tanh,
    "sign": np.sign,
    "identity": np.identity,
    "relu": lambda z: np.maximum(z, 0),
    "gelu": lambda z: z * special.ndtr(z),
    "softplus": lambda z: np.logaddexp(0, z),
    "sigmoid": special.expit,
    "softmax": special.softmax,
    "log_sum_exp": special.logsumexp,
    "F": lambda z: z[0] - 2 * z[2],
}


def expression(random, kind, depth):
    forms = [form.strip() for form in FORMS[kind].split(";")]
    form = random.choice(forms if depth else [form for form in forms if not set(form) & set(FORMS)])
    return "".join(f"({expression(random, c, depth - 1)})" if _is_hole(form, k) else c for k, c in enumerate(form))


def _is_hole(form, position):
    return form[position] in FORMS and form[position - 1 : position] != "."


def as_function(array):
    return Fraction(float(array)) if np.ndim(array) == 0 else lambda k: as_function(array[int(k)])


def test_values_are_numpys():
    compared = 0
    for seed in range(CASES):
        random, numbers = Random(seed), np.random.default_rng(seed)
        text = expression(random, "T", 3)
        shapes = {"t": (), "x": N, "y": N, "w": M, "A": (M, N), "B": (M, N), "S": (N, N)}
        arrays = {name: numbers.integers(-12, 13, shape) / 8 for name, shape in shapes.items()}
        point = {name: as_function(array) for name, array in arrays.items()} | {"n": Fraction(N), "m": Fraction(M)}
        point["F"] = lambda z: z(Fraction(0)) - 2 * z(Fraction(2))
        term, _ = read_statement(f"({text}) == 0", variables=KINDS).conclusion.args
        with suppress(Unsure):
            assert np.isclose(float(strict_value(term, point)), eval(text, NUMPY | arrays | {"n": N, "m": M})), text
            compared += 1
    assert compared > 0.8 * CASES


def test_any_word_on_any_arguments_is_read_or_refused():
    words = [*vocabulary.CORE, *vocabulary.library_index(), "F", "x", "range"]
    arguments = "t; n; 2; inf; -inf; x; w; A; S; F; exp; norm; t > 0; real; real[n]; range(n); [1, t]; [x, w]; [t > 0]"
    arguments += "; lambda z: z; lambda z: z > 0; lambda a, b: a - b; lambda z: F(z); z for z in real; z > 0 for z in x"
    read = 0
    for seed in range(CASES * 4):
        random = Random(seed)
        called = f"{random.choice(words)}({', '.join(random.choices(arguments.split('; '), k=random.randrange(4)))})"
        with suppress(InputError):
            read += bool(formal(read_statement(f"{called} == {called}", variables=KINDS)))
    assert read > CASES / 10
