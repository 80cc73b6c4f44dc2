"""What Undo reverses. It is kept in the address, so it survives a reload and needs no script.

A *piece* is a queen, such as `b4`, or a blocked square, such as `-c6`. A *change* lists the pieces
that it added or removed, so `c6.-c6` is a block that replaced a queen. A change of puzzle also
names the puzzle that it left: `_12`, or `_` for none.

The parameter `undo` lists the changes, oldest first. It is left out if the position implies them:
its blocks and then its queens, added one at a time. static/play_state.js does the same.
"""

from typing import Any, TypeAlias

Parameters: TypeAlias = dict[str, Any]  # of an address; those that are None stay out of it

_MOST_CHANGES = 100  # so that an address stays short enough for any server


def changed(address: Parameters, values: Parameters) -> Parameters:
    """The address with new values. If they change the position, `undo` notes that."""
    new = address | values
    change = _toggled(_pieces(address), _pieces(new))
    if new["puzzle"] != address["puzzle"]:
        change.append(f"_{'' if address['puzzle'] is None else address['puzzle']}")
    if not change or "undo" in values:
        return new
    return new | {"undo": _written([*_history(address), ".".join(change)], new)}


def undone(address: Parameters) -> Parameters | None:
    """The values that reverse the last change, if there is one."""
    if not (history := _history(address)):
        return None
    change, left_puzzle, puzzle = history.pop().partition("_")
    pieces = _toggled(_pieces(address), list(filter(None, change.split("."))))
    values: Parameters = {
        "queens": ",".join(piece for piece in pieces if piece[0] != "-") or None,
        "blocked": ",".join(piece[1:] for piece in pieces if piece[0] == "-") or None,
    }
    if left_puzzle:  # counts would give a puzzle away
        values |= {"puzzle": puzzle or None, "counts": None}
    return values | {"undo": _written(history, values)}


def _pieces(address: Parameters) -> list[str]:
    blocked, queens = (address[name] or "" for name in ("blocked", "queens"))
    return [f"-{name}" for name in blocked.split(",") if name] + queens.replace(",", " ").split()


def _toggled(pieces: list[str], others: list[str]) -> list[str]:
    shared = set(pieces) & set(others)
    return [piece for piece in pieces + others if piece not in shared]


def _history(address: Parameters) -> list[str]:
    return address["undo"].split(",") if address["undo"] else _pieces(address)


def _written(history: list[str], address: Parameters) -> str | None:
    return None if history == _pieces(address) else ",".join(history[-_MOST_CHANGES:]) or None
