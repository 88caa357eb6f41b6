"""Which parts of Python and of the libraries a claim module can use, and still have its verdicts cached.

These are lists of what is known to be safe, so a way of getting data that no one thought of is not cached.
"""

from functools import cache

# They compute from their arguments, and read nothing else.
_PURE = frozenset(
    """
    __future__ abc array ast base64 bisect cmath collections contextlib copy csv dataclasses decimal difflib enum
    fractions functools gc graphlib hashlib heapq itertools json keyword math numbers operator pprint re statistics
    string struct textwrap tomllib types typing unicodedata warnings weakref zlib
    claimbook flint greenery mpmath numpy sympy typing_extensions yaml
    """.split()  # noqa: SIM905
)
# Of those, the parts that open files, read the clock or draw at random. So does any name that has "rand" in it.
_IMPURE = {
    "contextlib": "chdir",
    "mpmath": "",
    "numpy": "ctypeslib datetime64 f2py fromfile fromregex genfromtxt lib load loadtxt memmap testing",
    "statistics": "NormalDist",
    "sympy": "stats testing utilities",
}
# Of these, only the listed parts are safe. `watching` follows those that touch files.
_PARTS = {
    "io": "BytesIO StringIO open",
    "os": "PathLike fspath linesep path sep",
    "os.path": "abspath basename dirname join normpath realpath split splitext",
    "pathlib": "Path PurePath PurePosixPath",
    "random": "Random",
    "scipy": "constants fft integrate interpolate linalg special",
    "sys": "float_info maxsize path set_int_max_str_digits setrecursionlimit stderr stdout",
}


@cache
def is_followed(dotted: str) -> bool:
    """Of a module, or of something in one."""
    top, *rest = dotted.split(".")
    if top in _PURE:
        return top not in _IMPURE or not any("rand" in name or name in _IMPURE[top].split() for name in rest)
    owners = [".".join([top, *rest[:k]]) for k in range(len(rest))]
    steps = zip(owners, rest, strict=True)
    return top in _PARTS and all(name in _PARTS[owner].split() for owner, name in steps if owner in _PARTS)


def is_mixed(module: str) -> bool:
    """Whether it depends on which of the module's parts is used."""
    return module in _PARTS or module.partition(".")[0] in _IMPURE
