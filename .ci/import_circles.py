"""Fail if too many of a package's modules import each other, counting imports in functions and for types alone."""

import sys

import grimp

MAX_CIRCLE = 5


def circles(package: str) -> set[frozenset[str]]:
    """Each largest set of modules of which every one reaches all the others."""
    graph = grimp.build_graph(package, cache_dir=None)
    return {
        frozenset({module} | (graph.find_upstream_modules(module) & graph.find_downstream_modules(module)))
        for module in graph.modules
    }


if __name__ == "__main__":
    large = sorted(sorted(circle) for circle in circles(sys.argv[1]) if len(circle) > MAX_CIRCLE)
    for circle in large:
        print(f"{len(circle)} modules import each other, and at most {MAX_CIRCLE} may:", *circle, sep="\n  ")
    sys.exit(bool(large))
