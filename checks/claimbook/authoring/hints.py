"""What may follow `by=` in a step."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeAlias

from claimbook import kernel
from claimbook.errors import ClaimbookError
from claimbook.kernel import Theorem
from claimbook.language.definitions import Defined
from claimbook.language.functions import derivative, has_derivative
from claimbook.language.sameness import respect
from claimbook.language.values import Kind, Real, Value, lift
from claimbook.prove.derived import close
from claimbook.prove.schemes import at
from claimbook.terms import Sort, Term, arrow, fits, opaque, plain, substitute, subterms, var

if TYPE_CHECKING:
    from claimbook.authoring.stating import Stated


@dataclass(frozen=True)
class Fact:
    """Something that a step established. Call it with values for its leading variables to use it there."""

    theorem: Theorem

    def __call__(self, *values: object) -> "Fact":
        return Fact(at(self.theorem, [plain(lift(value).term) for value in values]))


@dataclass(frozen=True)
class Use:
    """A lemma, a claim or a citation, at values for some of its variables. The prover matches the others."""

    stated: "Stated | str"
    values: Mapping[str, object]

    def theorem(self, find: Callable[[str], "Stated"]) -> Theorem:
        stated = find(self.stated) if isinstance(self.stated, str) else self.stated
        assignment = Assignment(stated, self.values)
        tells_apart = any(map(_compares_whole_arrays, assignment.values.values()))
        theorem = kernel.borrow(stated.for_any_map if tells_apart and hasattr(stated, "derive") else stated)
        # By way of fresh spaces, since one space may be replaced by another that is itself replaced.
        detours = [(old, opaque(f"{old.name}#"), new.sort) for old, new in assignment.sorts.items()]
        for old, new in [each[:2] for each in detours] + [each[1:] for each in detours]:
            theorem = kernel.specialise_sort(theorem, old, new)
        chosen, others = [], []
        for name, variable in stated.variables.items():
            if name not in assignment.values:
                others.append(var(f"{name}#", assignment.adapted(variable.kind).sort))
            chosen.append(plain(assignment.values[name].term) if name in assignment.values else others[-1])
        return close(others, [], kernel.specialise(theorem, *chosen)) if self.values else theorem


@dataclass(frozen=True)
class Unfold:
    names: tuple[str, ...]


@dataclass(frozen=True)
class Witness:
    terms: tuple[Term, ...]


Hint: TypeAlias = "Fact | Use | Stated | Unfold | Witness | str"


def use(id: str, /, **values: object) -> Use:
    """A claim of any document, by its id, at values for some of its variables."""
    return Use(id, values)


def axiom(name: str) -> Fact:
    """One of the kernel's axioms of analysis. The library restates those that claims need as lemmas."""
    return Fact(kernel.axiom(name))


def unfold(*definitions: Callable[..., Any] | Value) -> Unfold:
    """Open these definitions, or these names from `proof.let`, throughout a step."""
    return Unfold(tuple(map(_name_of, definitions)))


def _name_of(definition: Callable[..., Any] | Value) -> str:
    if isinstance(definition, Defined):
        return definition.name
    if isinstance(definition, Value) and definition.term.op == "call":
        return str(definition.term.data.name)
    if definition is has_derivative or definition is derivative:
        return definition.__name__
    raise ClaimbookError("only a definition, or a name from `proof.let`, can be unfolded")


def witness(*values: object) -> Witness:
    """Values to try for the variables of `some` in the goal, and of `every` in the facts."""
    return Witness(tuple(plain(lift(value).term) for value in values))


@dataclass
class Assignment:
    """Values for a statement's variables, from what an author wrote. Sizes and spaces follow from the values."""

    stated: "Stated"
    written: Mapping[str, object]
    values: dict[str, Value] = field(default_factory=dict)
    sorts: dict[Sort, Kind[Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        declared = self.stated.variables
        spaces = {space.name[1:]: space for value in declared.values() for space in value.kind.sort.spaces}
        for name, value in self.written.items():
            if isinstance(value, Kind) and name in spaces:
                self.sorts[spaces[name]] = value
            elif name not in declared:
                raise ClaimbookError(
                    f"`{self.stated.id}` has no variable `{name}`; it has {', '.join(declared) or 'none'}"
                )
            elif not _has_function(value):
                self._infer(declared[name].kind, lift(value).kind)
        for name, variable in declared.items():
            if name in self.written:
                kind = self.adapted(variable.kind)
                unknown_size = any(v.data not in self.values for size in variable.kind.sizes for v in size.free)
                if unknown_size and not isinstance(self.written[name], Real | int | float):
                    raise ClaimbookError(f"the size of `{name}` does not follow from a Python function; give it too")
                try:
                    self.values[name] = lift(self.written[name], kind)
                except ClaimbookError as error:
                    error.args = (f"for `{name}` of `{self.stated.id}`: {error}",)
                    raise

    def _infer(self, wanted: Kind[Any], given: Kind[Any]) -> None:
        if wanted.sort.is_opaque:
            if wanted.sort is not given.sort:
                self.sorts.setdefault(wanted.sort, given)
            return
        if wanted.size is not None and given.size is not None and wanted.size.op == "var":
            self.values.setdefault(wanted.size.data, Kind(given.size.sort).wrap(given.size))
        for mine, theirs in ((wanted.argument, given.argument), (wanted.result, given.result)):
            if mine and theirs:
                self._infer(mine, theirs)

    def adapted(self, kind: Kind[Any]) -> Kind[Any]:
        """A kind of the statement's, with the sizes and spaces that are known put in."""
        sizes = {self.stated.variables[name].term: value.term for name, value in self.values.items()}
        known = {old: new for old, new in sizes.items() if fits(new.sort, old.sort)}

        def visit(part: Kind[Any]) -> Kind[Any]:
            if part.result is None:
                return self.sorts.get(part.sort, part)
            argument, result = part.argument and visit(part.argument), visit(part.result)
            size = None if part.size is None else substitute(part.size, known)
            sort = arrow(argument.sort if argument else part.sort.argument, result.sort)
            return replace(part, sort=sort, size=size, argument=argument, result=result)

        return visit(kind)


def _compares_whole_arrays(value: Value) -> bool:
    """As a map that is written with `identical` does. It may tell equal arrays apart."""
    compares = (part.op == "eq" and part.args[0].sort.parts for part in subterms(value.term))
    return bool(respect(value.kind, value.term)) and any(compares)


def _has_function(value: object) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_has_function, value))
    return callable(value) and not isinstance(value, Value)
