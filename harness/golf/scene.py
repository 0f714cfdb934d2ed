"""A referee's trace in terms that suit every game: pieces that move over coloured tiles."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

Json = dict[str, Any]


class Tile(NamedTuple):
    colour: str
    dot: str = ""  # the colour of a goal or prize on it


class Piece(NamedTuple):
    label: str
    colour: str
    cells: list[int]  # at the start, head last


class Step(NamedTuple):
    """One move. A piece covers the last `length` cells that its head has been on."""

    piece: int
    head: int
    length: int  # 0 once it has left the game


Cast = tuple[list[Piece], list[Step]]


@dataclass(frozen=True)
class Look:
    tiles: dict[str, Tile]
    pieces: Callable[[Json], Cast]
    moves_per_second: float


def seal_pieces(trace: Json) -> Cast:
    names = list(trace["seals"])
    pieces = [
        Piece(name, "#d9480f" if name == "D" else "#566573", [cell])
        for name, cell in trace["seals"].items()
    ]
    return pieces, [
        Step(names.index(frame["seal"]), frame["to"], 0 if frame["drowned"] else 1)
        for frame in trace["frames"]
    ]


def snake_pieces(trace: Json) -> Cast:
    steps = [Step(0, frame["head"], frame["length"]) for frame in trace["frames"]]
    return [Piece("", "#3fb56b", trace["body"])], steps
