"""The sizes of arrays, read off their uses: a sort alone does not tell ℝⁿ from a sequence."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from claimbook.printing.atoms import sort_latex, sort_text
from claimbook.printing.reading import bare, is_set, shown_arguments
from claimbook.terms import INT, Sort, Term, Variable, subterms

Sizes = dict[int, Term]  # by the position of the index among those in a variable's sort, from left to right
_SUBSETS = r"{\mathcal{P}("


@cache
def _indices(sort: Sort) -> int:
    return (sort.argument is INT) + _indices(sort.argument) + _indices(sort.result) if sort.parts else 0


def sizes_in(terms: Iterable[Term], declared: Sequence[Variable] = ()) -> dict[Term, Sizes]:
    found: dict[Term, Sizes] = defaultdict(dict, {each.term: dict(enumerate(each.shape)) for each in declared})

    def note(term: Term, sizes: Sequence[Term]) -> None:
        arguments: list[Term] = []
        while (term := bare(term)).op == "apply":
            term, argument = term.args
            arguments.insert(0, argument)
        if term.op != "var":
            return
        sort, start = term.sort, 0
        for argument in arguments:
            found[term] = {start + k: size for k, size in found[bare(argument)].items()} | found[term]
            sort, start = sort.result, start + (sort.argument is INT) + _indices(sort.argument)
        found[term] = {start + k: size for k, size in enumerate(sizes) if not size.loose} | found[term]

    parts = list(subterms(*terms))
    for part in parts:
        match part:
            case Term("require", (Term("and", (_, Term("lt", (_, size)))), Term("apply", (array, _)))):
                note(array, [size])
            case Term("call") if sum(_indices(arg.sort) for arg in shown_arguments(part)) == part.data.implicit:
                implicit = iter(part.args)
                for argument in shown_arguments(part):
                    note(argument, [next(implicit) for _ in range(_indices(argument.sort))])
    for part in parts:
        if part.op == "apply" and (function := bare(part.args[0])).op == (array := bare(part.args[1])).op == "var":
            taken = {k: size for k, size in found[function].items() if k < _indices(array.sort)}
            found[array] = taken | found[array]
    return found


def set_latex(
    sort: Sort, sizes: Sizes, size_latex: Callable[[Term], str], start: int = 0, curried: bool = False
) -> str:
    """The set that a variable ranges over. A set of maps is not grouped, so it alone does not start with a brace."""
    lengths = []
    while sort.parts and sort.argument is INT and start in sizes:
        lengths.append(size_latex(sizes[start]))
        sort, start = sort.result, start + 1
    if lengths:
        return "{{}" + _grouped(set_latex(sort, sizes, size_latex, start)) + "^{" + r" \times ".join(lengths) + "}}"
    if not sort.parts:
        return f"{{{sort_latex(sort)}}}"
    if is_set(sort) and not curried:
        return _SUBSETS + set_latex(sort.argument, sizes, size_latex, start) + ")}"
    argument = _grouped(set_latex(sort.argument, sizes, size_latex, start))
    later = start + (sort.argument is INT) + _indices(sort.argument)
    result = set_latex(sort.result, sizes, size_latex, later, curried=sort.argument is not INT)
    return " " + argument + (r" \times " if _is_maps(result) else r" \to ") + result


def kind_text(sort: Sort, sizes: Sizes, size_text: Callable[[Term], str], start: int = 0) -> str:
    """The same set as a kind, such as `real[n] -> real`."""
    lengths = []
    while sort.parts and sort.argument is INT and start in sizes:
        lengths.append(size_text(sizes[start]))
        sort, start = sort.result, start + 1
    if lengths:
        entries = kind_text(sort, sizes, size_text, start)
        return f"{f'({entries})' if sort.parts else entries}[{', '.join(lengths)}]"
    if not sort.parts:
        return sort_text(sort)
    argument = kind_text(sort.argument, sizes, size_text, start)
    result = kind_text(sort.result, sizes, size_text, start + (sort.argument is INT) + _indices(sort.argument))
    return f"{f'({argument})' if '->' in argument else argument} -> {result}"


def _is_maps(latex: str) -> bool:
    return not latex.startswith("{")


def _grouped(latex: str) -> str:
    return f"{{({latex})}}" if _is_maps(latex) else latex


def membership(names: Iterable[str], set_latex: str) -> str:
    """`x, y ∈ ℝ`, `K ⊆ S` or `f : ℝ → ℝ`."""
    if set_latex.startswith(_SUBSETS):
        return ", ".join(names) + r" \subseteq " + _grouped(set_latex.removeprefix(_SUBSETS).removesuffix(")}"))
    return ", ".join(names) + (" : " if _is_maps(set_latex) else r" \in ") + set_latex
