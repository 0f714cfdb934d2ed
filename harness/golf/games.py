"""Each game as one description. What a move does is the referee's business alone."""

from dataclasses import dataclass, field
from pathlib import Path

from .files import ROOT
from .scene import Look, Tile, seal_pieces, snake_pieces


@dataclass(frozen=True)
class Game:
    name: str
    on_stdin: bool  # otherwise the puzzle's file is the only argument
    measure: str  # the field of a verdict that says how good an answer is
    higher_is_better: bool
    best_column: str  # the column of index.tsv with the proven best measure
    example: str
    quick: tuple[str, ...]  # the corpus that `check` runs by default
    fuzz_families: tuple[str, ...]
    header: str  # how the shrinker writes a puzzle's first line,
    blank: str  # the emptiest cell,
    ground: str  # and the cell that a piece stands on
    look: Look
    exact_options: tuple[str, ...] = ()  # make the reference give a best answer
    hasty_options: tuple[str, ...] = ()  # make it quick enough to fuzz with
    unsolvable_status: int | None = None  # its exit status for "there is no answer"
    bounded: bool = False  # whether the referee can bound the measure
    floors: dict[str, int] = field(default_factory=dict)  # least measure, by pattern of case name
    mean_floors: dict[str, float] = field(default_factory=dict)  # least share of best, by family

    @property
    def testdata(self) -> Path:
        return ROOT / "testdata" / self.name

    @property
    def entry(self) -> Path:
        return ROOT / f"{self.name}_golf.cpp"

    @property
    def reference_source(self) -> Path:
        return ROOT / f"{self.name}.cpp"

    @property
    def best_bytes(self) -> int:
        return int((self.testdata / "best_bytes.txt").read_text())

    def worse(self, value: int, than: int) -> bool:
        return value < than if self.higher_is_better else value > than


SEALS = Game(
    name="seals",
    on_stdin=True,
    measure="moves",
    higher_is_better=False,
    best_column="shortest",
    example="examples/example-2",
    quick=("examples", "rules", "small"),
    fuzz_families=("tiny", "tiny", "tiny", "card"),
    header="{width},{height}",
    blank=".",
    ground="#",
    look=Look(
        tiles={".": Tile("#16456b"), "#": Tile("#e4f1f8"), "*": Tile("#ffd866", "#b86e00")},
        pieces=seal_pieces,
        moves_per_second=1.25,
    ),
    exact_options=("--shortest",),
    unsolvable_status=1,
)

SNAKE = Game(
    name="snake",
    on_stdin=False,
    measure="score",
    higher_is_better=True,
    best_column="optimum",
    example="examples/example",
    quick=("examples", "rules", "tiny", "open/0[016]", "orchard/0[016]"),
    fuzz_families=("tiny", "tiny", "open", "orchard"),
    header="{height} {width}",
    blank=".",
    ground=".",
    look=Look(
        tiles={".": Tile("#1c2a24"), "#": Tile("#55635c"), "+": Tile("#1c2a24", "#f2545b")},
        pieces=snake_pieces,
        moves_per_second=10,
    ),
    hasty_options=("--time", "0.1"),
    bounded=True,
    floors={"examples/example": 3531, "open/*": 1, "orchard/*": 1, "saved/*": 1},
    mean_floors={"tiny": 0.85},
)

GAMES = {game.name: game for game in (SEALS, SNAKE)}
