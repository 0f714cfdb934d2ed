"""Finding puzzles, and what an index.tsv knows about them."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from .files import SAVED_CASES, SetupError, read, shown
from .games import Game
from .referee import Referee

SAVED = "saved"  # the family of the cases that `fuzz` found


@dataclass(frozen=True)
class Case:
    family: str
    path: Path
    puzzle: bytes
    solvable: bool | None = None  # None: unknown
    best: int | None = None
    baseline: int | None = None

    @property
    def name(self) -> str:
        return f"{self.family}/{self.path.stem}"

    def argument(self, game: Game) -> str:
        """What selects this case on a command line."""
        return self.name if self.path.is_relative_to(game.testdata) else shown(self.path)


@cache
def _index(folder: Path) -> dict[Path, dict[str, str]]:
    """The rows of the nearest index in or above a folder, by the puzzle in their first column."""
    if not (folder / "index.tsv").is_file():
        return {} if folder == folder.parent else _index(folder.parent)
    with open(folder / "index.tsv", encoding="utf-8-sig", errors="replace", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", restval="")
        return {folder / next(iter(row.values())): row for row in rows}


def _load(game: Game, path: Path) -> Case:
    puzzle = read(path)
    folder = path.absolute().parent.resolve()
    if folder.parent.name == SAVED_CASES.name:
        return Case(SAVED, path, puzzle, solvable=True)
    row = _index(folder).get(folder / path.name, {})
    best, baseline = row.get(game.best_column, ""), row.get("baseline", "")
    return Case(
        folder.name,
        path,
        puzzle,
        solvable=False if best == "none" else True if best.isdecimal() else None,
        best=int(best) if best.isdecimal() else None,
        baseline=int(baseline) if baseline.isdecimal() else None,
    )


def _puzzles(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.rglob("*.txt") if file.name != "best_bytes.txt")


def _in_testdata(game: Game, pattern: str) -> list[Path]:
    def matches(path: Path) -> bool:
        family = path.parent.name
        names = family, f"{family}/{path.stem}", f"{family}/{path.name}"
        return any(fnmatch(name, pattern.rstrip("/")) for name in names)

    return sorted(filter(matches, game.testdata.glob("*/*.txt")))


def select(game: Game, wanted: Sequence[str]) -> list[Case]:
    """Each word is a file, a folder, or a family, case or pattern in the test data."""
    paths: list[Path] = []
    for word in wanted:
        exists = word == "-" or Path(word).exists()
        found = _puzzles(Path(word)) if exists else _in_testdata(game, word)
        if not found:
            families = ", ".join(sorted({path.parent.name for path in _in_testdata(game, "*")}))
            raise SetupError(f"{word}: no puzzles there, nor in the test data ({families})")
        paths += found
    return [_load(game, path) for path in dict.fromkeys(paths)]


def quick(game: Game) -> list[Case]:
    """The cases that `fuzz` saved below the working folder, then the game's quick corpus."""
    paths = sorted((SAVED_CASES / game.name).glob("*.txt"))
    for pattern in game.quick:
        paths += _in_testdata(game, pattern)
    return [_load(game, path) for path in paths]


def generated(referee: Referee, family: str, seed: int, size: int | None) -> Case:
    """A fresh puzzle. The referee makes only solvable ones."""
    return Case(family, Path(f"seed-{seed}"), referee.generate(family, seed, size), solvable=True)
