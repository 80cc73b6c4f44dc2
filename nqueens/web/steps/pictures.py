"""Work out the coordinates for Steps' two pictures: the search tree and the plot of clashes."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar, Literal, NamedTuple, TypeAlias

from nqueens.board import Square
from nqueens.language import _
from nqueens.tracing.methods.min_conflicts import Repair
from nqueens.tracing.searches import Branch, Level, SearchTrace
from nqueens.tracing.tree import ROOT, Tree

WHOLE_TREE = 6  # the largest n whose leaves, 50 of them, fit across a page

Point: TypeAlias = tuple[int, int]
Status: TypeAlias = Literal["unreached", "untried", "finished", "path", "current"]

_LEFT, _TOP, _MARGIN = 64, 12, 30  # the left holds the rows' labels
_WIDEST = 1130
_DROP, _SMALL_DROP = 38, 31  # between levels: of a whole tree, and of a path


class Mark(NamedTuple):
    kind: Literal["dead-end", "solution"]
    at: Point


class Node(NamedTuple):
    at: Point
    text: str
    status: Status
    step: int | None
    square: Square
    mark: Mark | None = None
    size: int = 0  # of its subtree, if that is finished and not drawn


@dataclass
class TreePicture:
    kind: ClassVar = "tree"

    width: int
    height: int
    root: Point
    node_width: int
    node_height: int
    caption: str
    rows: list[tuple[int, int]] = field(default_factory=list)  # each level's y, and its row
    empty_levels: list[int] = field(default_factory=list)  # the y of those still to fill
    nodes: list[Node] = field(default_factory=list)
    edges: defaultdict[Status, list[str]] = field(default_factory=lambda: defaultdict(list))


def tree_picture(search: SearchTrace, step: int, levels: list[Level]) -> TreePicture:
    if search.n <= WHOLE_TREE:
        return _whole_tree(search, step)
    return _path_and_siblings(search, step, levels)


def _whole_tree(search: SearchTrace, step: int) -> TreePicture:
    """The nodes reached so far, each where it will stay, and a hint of the edges to come."""
    tree = search.tree
    places, pitch = _places(tree)
    rows = {(y, tree.square(node)[0]) for node, (_x, y) in places.items() if node != ROOT}
    row_for_each_level = len(rows) == len(dict(rows))
    diameter = min(pitch - 1, 28)
    picture = TreePicture(
        width=max(x for x, _y in places.values()) + _MARGIN,
        height=max(y for _x, y in places.values()) + _MARGIN + 6,
        root=places[ROOT],
        node_width=diameter,
        node_height=diameter,
        caption=_("Each node is a queen, and shows its column."),
        rows=sorted(rows),
    )
    if not row_for_each_level:
        picture.node_width, picture.rows = min(pitch - 1, 38), []
        picture.caption = _("Each node is a queen, and shows its row and column.")

    path, reached = search.path(step), search.placements(step)
    for node in range(1, tree.placements + 1):
        (x, y), (parent_x, parent_y) = places[node], places[tree.parent(node)]
        status = _status(node, path, finished=node <= reached)
        picture.edges[status].append(f"M{parent_x} {parent_y}L{x} {y}")
        if node > reached:
            continue
        row, column = tree.square(node)
        text = str(column) if row_for_each_level else f"{row},{column}"
        mark = _leaf_mark(search, node, step, (x, y + diameter // 2 + 10))
        picture.nodes.append(Node((x, y), text, status, search.step_of(node), (row, column), mark))
    return picture


@cache
def _places(tree: Tree) -> tuple[dict[int, Point], int]:
    """Leaves evenly spaced, and each parent over the middle of its children; and the spacing."""
    nodes = range(tree.placements + 1)
    leaves = [node for node in nodes if tree.size(node) == 1]
    pitch = min(_WIDEST // len(leaves), max(560 // len(leaves), 44), 80)
    across = {leaf: _LEFT + pitch // 2 + pitch * index for index, leaf in enumerate(leaves)}
    for node in reversed(nodes):
        if children := list(tree.children(node)):
            across[node] = (across[children[0]] + across[children[-1]]) // 2
    return {node: (across[node], _TOP + _DROP * len(tree.path(node))) for node in nodes}, pitch


def _path_and_siblings(search: SearchTrace, step: int, levels: list[Level]) -> TreePicture:
    """A level for each queen on the board, with each free square of its row in its own column."""
    n = search.n
    pitch = max(600 // n, 65) if n <= 10 else 68  # with room for a size such as 9,999
    picture = TreePicture(
        width=_LEFT + pitch * n,
        height=_TOP + _SMALL_DROP * n + _TOP + 4,
        root=(_LEFT + pitch * n // 2, _TOP // 2),
        node_width=21 if n <= 10 else 25,  # for two digits
        node_height=21,
        caption=_(
            "Each node is a free square, and shows its column. The number beside a finished node "
            "counts the placements in its branch (k means thousand). Dashed nodes have not been "
            "tried yet."
        ),
    )
    path, parent = search.path(step), picture.root
    heights = [_TOP + _SMALL_DROP * depth for depth in range(1, n + 1)]
    picture.empty_levels = heights[len(levels) :]
    for y, level in zip(heights, levels, strict=False):
        picture.rows.append((y, level.row))
        places = {branch: _LEFT + pitch * branch.square[1] + 12 for branch in level.branches}
        for branch, x in places.items():
            node = _sibling(search, branch, step, path, (x, y))
            picture.nodes.append(node)
            # Square corners keep the edges clear of the sizes beside the nodes.
            picture.edges[node.status].append(f"M{parent[0]} {parent[1]}V{y - 15}H{x}V{y}")
        if level.chosen:
            parent = places[level.chosen], y
    return picture


def _sibling(search: SearchTrace, branch: Branch, step: int, path: list[int], at: Point) -> Node:
    status = _status(branch.node, path, finished=branch.finished)
    mark, beside = None, (at[0] + 21, at[1] - 5)  # above the node's size
    if branch.solutions:
        mark = Mark("solution", beside)
    elif branch.node is not None:
        mark = _leaf_mark(search, branch.node, step, beside)
    return Node(at, str(branch.square[1]), status, branch.step, branch.square, mark, branch.size)


def _status(node: int | None, path: list[int], *, finished: bool) -> Status:
    if node is None:
        return "unreached"
    if node == path[-1]:
        return "current"
    if node in path:
        return "path"
    return "finished" if finished else "untried"


def _leaf_mark(search: SearchTrace, node: int, step: int, at: Point) -> Mark | None:
    """Only once the search has found out."""
    if search.tree.size(node) > 1 or step < search.last_step_within(node):
        return None
    return Mark("solution" if search.tree.is_solution(node) else "dead-end", at)


class PlotPoint(NamedTuple):
    moves: int
    clashes: int
    at: Point


class ClashPlot:
    """The clashes from the starting board up to this step. A tick is a place and a value."""

    kind = "plot"
    width, height = 680, 260
    left, right, top, bottom = 44, 660, 34, 214

    def __init__(self, repair: Repair, step: int) -> None:
        most = max(*repair.clashes, 1)

        def x(moves: int) -> int:
            return self.left + (self.right - self.left) * moves // repair.total

        def y(clashes: int) -> int:
            return self.bottom - (self.bottom - self.top) * clashes // most

        so_far = enumerate(repair.clashes[: step + 1])
        self.points = [PlotPoint(moves, count, (x(moves), y(count))) for moves, count in so_far]
        self.x_ticks = [(x(moves), moves) for moves in _ticks(repair.total)]
        self.y_ticks = [(y(clashes), clashes) for clashes in _ticks(most)]


def _ticks(most: int) -> range:
    """Round numbers from 0, no more than nine of them."""
    least_gap = math.ceil(most / 8)
    gap = next((gap for gap in (1, 2, 5, 10, 20) if gap >= least_gap), 50)
    return range(0, most + 1, gap)
