"""How the library's definitions are written. Any other definition prints as `name(arguments)`."""

import re
from typing import NamedTuple

from claimbook.printing.reading import Level, shown_arguments
from claimbook.terms import Term


class Notation(NamedTuple):
    """Templates over the arguments that are shown. With no text template, the text is a plain call."""

    latex: str
    operands: tuple[Level, ...]  # how tightly each argument must hold together to go without brackets
    level: Level = Level.ATOM
    text: str = ""
    binds: int | None = None  # this argument is a function, shown by its value; its variable is the last field


_ANY, _SIDE, _FACTOR, _ATOM = Level.BINDER, Level.SUM, Level.PRODUCT, Level.ATOM
JUXTAPOSED = "{0} {1}"


def _relation(latex: str, text: str = "") -> Notation:
    return Notation(f"{{0}} {latex} {{1}}", (_SIDE, _SIDE), Level.RELATION, text and f"{{0}} {text} {{1}}")


def _product(latex: str, text: str) -> Notation:
    return Notation(latex, (_FACTOR, Level.SIGN), Level.PRODUCT, text)


def _norm(subscript: str) -> Notation:
    return Notation(rf"{{{{\left\lVert {{0}}\right\rVert }}}}_{{{{{subscript}}}}}", (_ANY,))


def _phrase(words: str) -> Notation:
    """A property in words, such as "{0} is compact"."""
    latex = re.sub(r"(?:^|(?<=\}))[^{}]+", r"\\text{{\g<0>}}", words)
    return Notation(latex, (_SIDE,) * words.count("{"), Level.RELATION)


NOTATION: dict[str, Notation] = {
    "entrywise_add": Notation("{0} + {1}", (_SIDE, Level.OPEN), Level.SUM, "{0} + {1}"),
    "entrywise_sub": Notation("{0} - {1}", (_SIDE, Level.OPEN), Level.SUM, "{0} - {1}"),
    "entrywise_mul": _product(JUXTAPOSED, "{0}*{1}"),
    "entrywise_div": _product("{0}/{1}", "{0}/{1}"),
    "entrywise_eq": _relation("=", "=="),
    "entrywise_le": _relation(r"\le", "<="),
    "entrywise_lt": _relation("<", "<"),
    "entrywise_ge": _relation(r"\ge", ">="),
    "entrywise_gt": _relation(">", ">"),
    "dot": Notation(r"{{\left\langle {0}, {1}\right\rangle }}", (_ANY, _ANY)),
    "matrix_vector": _product(JUXTAPOSED, "{0} @ {1}"),
    "matrix_matrix": _product(JUXTAPOSED, "{0} @ {1}"),
    "vector_matrix": Notation(r"{{{0}}}^{{\top}} {1}", (_ATOM, Level.SIGN), Level.PRODUCT, "{0} @ {1}"),
    "transpose": Notation(r"{{{0}}}^{{\top}}", (_ATOM,), Level.POWER, "{0}.T"),
    "iterate": Notation(r"{{{0}}}^{{{1}}}", (_ATOM, _ANY)),
    "compose": Notation(r"{0} \circ {1}", (_FACTOR, _FACTOR), Level.PRODUCT),
    "sum_norm": _norm("1"),
    "euclidean_norm": _norm("2"),
    "max_norm": _norm(r"\infty"),
    "row_norm": _norm(r"\mathrm{{row}}"),
    "frobenius_norm": _norm("F"),
    "apart": Notation(r"d_{{{0}}}{{\left({1}, {2}\right)}}", (_ANY,) * 3),
    "spread": Notation(r"\Delta_{{{0}}}{{\left({1}\right)}}", (_ANY,) * 2),
    "rows_in": _phrase("{1} has its rows in {0}"),
    "operator_bound": Notation(_norm(r"\mathrm{{op}}").latex + r" \le {1}", (_ANY, _SIDE), Level.RELATION),
    "affine": Notation(r"{0}\,{1} + {2}", (_FACTOR, _FACTOR, _FACTOR), Level.SUM),
    "attention_weights": Notation(r"\mathrm{{softmax}}_{{{1}}}{{\left({0}\right)}}", (_ANY, _ANY)),
    "identity": Notation("I_{{{0}}}", (_ANY,)),
    "tends_to": Notation(r"{0} \to {1} \text{{ as }} {2} \to \infty ", (_SIDE, _SIDE), Level.RELATION, binds=0),
    "derivative": Notation(r"{{{0}}}'{{\left({1}\right)}}", (_ATOM, _ANY)),
    "has_derivative": _phrase("{0} has derivative {2} at {1}"),
    "distribution": _phrase("{0} is a distribution"),
    "stochastic": _phrase("{0} is stochastic"),
    "is_norm": _phrase("{0} is a norm"),
    "convex": _phrase("{0} is convex"),
    "is_monoid": _phrase("{0} is a monoid"),
    "is_metric": _phrase("{0} is a metric"),
    "is_pseudometric": _phrase("{0} is a pseudometric"),
    "compact": _phrase("{1} is compact under {0}"),
    "closed": _phrase("{1} is a closed set under {0}"),
    "bounded": _phrase("{1} is bounded under {0}"),
    "converges": _phrase("{1} converges to {2} under {0}"),
    "clusters_at": _phrase("{1} clusters at {2} under {0}"),
    "in_closure": _phrase("{2} is in the closure of {1} under {0}"),
    "maps_into": _phrase("{0} maps {1} into {2}"),
    "lipschitz_on": _phrase("{2} is {4}-Lipschitz on {3}, from {0} to {1}"),
    "is_circuit": _phrase("{0}, {1} and {2} form a circuit"),
    "node_operator": Notation(r"g^{{{0}, {1}, {2}}}_{{{3}}}", (_ANY,) * 4),
    "is_semigroup_of": _phrase("{0} is a semigroup that holds {1}"),
    "is_bijection": _phrase("{0} is a bijection onto {1}"),
    "continuous_between": _phrase("{0} is continuous from {1} to {2}"),
    "continuous_on": _phrase("{2} is continuous on {3}, from {0} to {1}"),
    "uniformly_continuous": _phrase("{2} is uniformly continuous on {3}, from {0} to {1}"),
    "equicontinuous": _phrase("{2} is equicontinuous on {3}, from {0} to {1}"),
    "converges_uniformly": _phrase("{1} converges to {2} uniformly on {3} under {0}"),
    "uniformly_compact": _phrase("{1} is compact in the uniform distance on {2} under {0}"),
}
_HADAMARD = _product(r"{0} \odot {1}", "{0}*{1}")


def notation_for(call: Term) -> Notation | None:
    notation, arguments = NOTATION.get(call.data.name), shown_arguments(call)
    if call.data.name == "entrywise_mul" and all(argument.sort.parts for argument in arguments):
        return _HADAMARD
    return notation if notation is not None and len(notation.operands) == len(arguments) else None
