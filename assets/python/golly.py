"""Golly's scripting commands, carried out by Ninefold.

Each command is sent to the Ninefold that started this Python, over a pair of pipes, as one line of JSON, and
waits for one line in reply. The commands, their defaults and their checks are all in Ninefold's `src/script`.

    request    serial ["run", 100]
    reply      [serial, status, value, limits]

`setcell` and `getcell` are called by the million, so they avoid the round trip: writes are sent in batches,
and reads fetch a whole tile. A reply has `limits` only if the cells have changed, which empties that cache.
"""

import json as _json
import os as _os
import runpy as _runpy
import threading as _threading
import typing as _typing

_Any = _typing.Any
_TILE_SIDE = 16
_MAX_TILES = 1 << 16
# About how many cells can be listed in the time of one round trip.
_CELLS_PER_ROUND_TRIP = 100
_MAX_UNSENT = 30_000
_EXCEPTIONS = dict(refused=RuntimeError, argument=TypeError, ended=SystemExit, stopped=KeyboardInterrupt)
_ONLY_FIRST_PROCESS = "only the process that Ninefold started can use Golly's commands"
_RETURN_TUPLES = {"getpos", "getview", "getcolor", "setcolor"}


def _as_json(value: _Any) -> _Any:
    """Converts what JSON has no form for: numpy's numbers and arrays, paths, bytes, and other iterables."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return _os.fsdecode(value) if isinstance(value, (bytes, _os.PathLike)) else list(value)


class _Link:
    """The connection to Ninefold, with the cells that are cached on this side of it."""

    def __init__(self, requests: _typing.BinaryIO, replies: _typing.BinaryIO) -> None:
        self.requests, self.replies = requests, replies
        self.lock = _threading.RLock()
        self.encode = _json.JSONEncoder(separators=(",", ":"), default=_as_json).encode
        self.serial = 0
        self.unsent: list[int] = []
        self.tiles: dict[tuple[int, int], bytearray] = {}
        # Every cell that is not in state 0, once so many tiles have been fetched that this is cheaper.
        self.all_cells: _typing.Optional[dict[tuple[int, int], int]] = None
        # What `setcell` can accept without asking: the number of states, then left, top, right and bottom.
        self.limits = (0, 0, 0, 0, 0)

    def call(self, name: str, *arguments: _Any) -> _Any:
        with self.lock:
            self.flush()
            return self.exchange(name, arguments)

    def flush(self) -> None:
        with self.lock:
            if self.unsent:
                cells, self.unsent = self.unsent, []
                self.exchange("_setcells", (cells,))

    def fetch_tile(self, column: int, row: int) -> bytearray:
        if len(self.tiles) >= _MAX_TILES:
            self.tiles.clear()
        states = self.call("_tile", column * _TILE_SIDE, row * _TILE_SIDE, _TILE_SIDE)
        tile = self.tiles[column, row] = bytearray.fromhex(states)
        if len(self.tiles) % 256 == 0:
            numbers = self.call("_all_cells", len(self.tiles) * _CELLS_PER_ROUND_TRIP)
            if numbers is not None:
                self.all_cells = dict(zip(zip(numbers[::3], numbers[1::3]), numbers[2::3]))
        return tile

    def exchange(self, name: str, arguments: tuple[_Any, ...]) -> _Any:
        if self.requests.closed:
            raise RuntimeError(f"{name}: {_ONLY_FIRST_PROCESS}")
        self.serial += 1
        self.requests.write(f"{self.serial} {self.encode((name, *arguments))}\n".encode())
        self.requests.flush()
        serial = 0
        # A call that was interrupted has left its reply unread.
        while serial != self.serial:
            line = self.replies.readline()
            if not line:
                raise KeyboardInterrupt
            serial, status, value, limits = _json.loads(line)
            if limits:
                self.limits, self.all_cells = tuple(limits), None
                self.tiles.clear()
        if status:
            raise _EXCEPTIONS[status](value)
        return value


_link: _Link


def _command(name: str) -> _typing.Callable[..., _Any]:
    def command(*arguments: _Any) -> _Any:
        value = _link.call(name, *arguments)
        return tuple(value) if name in _RETURN_TUPLES else value

    command.__name__ = command.__qualname__ = name
    return command


def _connect(requests: _typing.BinaryIO, replies: _typing.BinaryIO) -> None:
    """Defines a function for each command that Ninefold has, unless this file defines its own."""
    global _link
    _link = _Link(requests, replies)
    for name in _link.call("_commands"):
        globals().setdefault(name, _command(name))


def setcell(x: int, y: int, state: int) -> None:
    x, y, state = int(x), int(y), int(state)
    link = _link
    states, left, top, right, bottom = link.limits
    if not (0 <= state < states and left <= x <= right and top <= y <= bottom):
        link.call("setcell", x, y, state)
        return
    link.unsent += (x, y, state)
    if link.all_cells is not None:
        link.all_cells[x, y] = state
    elif link.tiles and (tile := link.tiles.get((x // _TILE_SIDE, y // _TILE_SIDE))):
        tile[y % _TILE_SIDE * _TILE_SIDE + x % _TILE_SIDE] = state
    if len(link.unsent) >= _MAX_UNSENT:
        link.flush()


def getcell(x: int, y: int) -> int:
    x, y = int(x), int(y)
    link = _link
    _, left, top, right, bottom = link.limits
    if not (left <= x <= right and top <= y <= bottom):
        return int(link.call("getcell", x, y))
    if link.all_cells is not None:
        return link.all_cells.get((x, y), 0)
    key = (x // _TILE_SIDE, y // _TILE_SIDE)
    tile = link.tiles.get(key) or link.fetch_tile(*key)
    return tile[y % _TILE_SIDE * _TILE_SIDE + x % _TILE_SIDE]


def open(path: str, remember: bool = False) -> None:
    """As in Golly, opening a Python script runs it."""
    if _os.fsdecode(path).lower().endswith(".py"):
        _runpy.run_path(_os.fsdecode(path), run_name="__main__")
    else:
        _link.call("open", path, remember)


def __getattr__(name: str) -> _typing.Callable[..., _Any]:
    reason = "" if "_link" in globals() else f"; {_ONLY_FIRST_PROCESS}"
    raise AttributeError(f"module 'golly' has no attribute {name!r}{reason}")
