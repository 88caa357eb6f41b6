"""How a definition is written."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Style:
    """Templates in which `#1` is the first argument that is shown. An empty one stands for `name(arguments)`.

    `@1` is the variable of a first argument that is a map, and `#1` is then the map's value there. All the
    definitions that one Python function makes, for arguments of different kinds, share one `Style`.
    """

    text: str = ""  # a template, or only a name
    latex: str = ""
    phrase: str = ""  # plain words in place of LaTeX, such as "#1 is compact"
    standard: bool = False  # part of the language, so that a page need not define it
