"""The graph of what uses what. Graphviz only places the boxes: the page draws them, so labels stay text."""

from collections import defaultdict
from typing import NamedTuple

from pygraphviz import AGraph

from claimbook.report.book.pages import Edge, Link

_MOST_EDGES = 150  # in one picture: a larger one is unreadable, and its layout takes more than linear time
_LETTER, _PADDING, _HEIGHT = 6.7, 34, 24  # points
_POINTS_PER_INCH = 72


class Box(NamedTuple):
    link: Link
    x: float
    y: float
    width: float
    height: float


class Arrow(NamedTuple):
    edge: Edge
    path: str


class Picture(NamedTuple):
    width: float
    height: float
    boxes: list[Box]
    arrows: list[Arrow]


def label(link: Link) -> str:
    return f"{link.id} (ours)" if link.ours else link.id


def pictures(edges: list[Edge]) -> list[Picture]:
    """One for each connected part, the largest first."""
    parts = sorted(_connected(edges), key=len, reverse=True)
    return [_laid_out(part[k : k + _MOST_EDGES]) for part in parts for k in range(0, len(part), _MOST_EDGES)]


def _connected(edges: list[Edge]) -> list[list[Edge]]:
    touching = defaultdict(list)
    for edge in edges:
        touching[edge.source].append(edge)
        touching[edge.target].append(edge)
    parts = []
    for first in edges:
        found = touching.pop(first.source, [])
        for edge in found:
            found += [*touching.pop(edge.source, []), *touching.pop(edge.target, [])]
        if found:
            parts.append(list(dict.fromkeys(found)))
    return parts


def _laid_out(edges: list[Edge]) -> Picture:
    links = dict.fromkeys(link for edge in edges for link in (edge.source, edge.target))
    names = {link: f"n{number}" for number, link in enumerate(links)}
    widths = {link: _LETTER * len(label(link)) + _PADDING for link in links}
    graph = AGraph(directed=True, rankdir="LR", nodesep=0.14, ranksep=0.4)
    for link, name in names.items():
        size = {"width": widths[link] / _POINTS_PER_INCH, "height": _HEIGHT / _POINTS_PER_INCH}
        graph.add_node(name, label="", shape="box", fixedsize=True, **size)
    for edge in edges:
        graph.add_edge(names[edge.source], names[edge.target], arrowsize=0.7, tailport="e", headport="w")
    graph.layout("dot")

    boxes = []
    for link, name in names.items():
        x, y = map(float, graph.get_node(name).attr["pos"].split(","))
        boxes.append(Box(link, round(x - widths[link] / 2, 1), y - _HEIGHT / 2, round(widths[link], 1), _HEIGHT))
    arrows = []
    for edge in edges:
        _tip, first, *controls = graph.get_edge(names[edge.source], names[edge.target]).attr["pos"].split()
        arrows.append(Arrow(edge, f"M{first} C{' '.join(controls)}"))
    *_, width, height = map(float, graph.graph_attr["bb"].split(","))
    return Picture(width, height, boxes, arrows)
