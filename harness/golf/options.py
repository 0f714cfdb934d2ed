"""Command-line options that several commands share."""

import math
import random
import shlex
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from .games import GAMES

SECONDS = 10.0
MEBIBYTES = 2048


def positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ArgumentTypeError(f"{text} is not a positive number")
    return float(text)


def count(text: str) -> int:
    return int(positive(str(int(text))))


def words(text: str) -> tuple[str, ...]:
    """A command, split as a shell would split it. No shell ever runs it."""
    if not text.strip():
        raise ArgumentTypeError("the command is empty")
    return tuple(shlex.split(text))


def add_game(parser: ArgumentParser, nargs: str | None = None) -> None:
    parser.add_argument("game", choices=GAMES, nargs=nargs)  # type: ignore[arg-type]


def add_entry(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="the entry (default: the project's)")


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="report as JSON")


def add_running(parser: ArgumentParser) -> None:
    """How a candidate is built and run."""
    parser.add_argument(
        "--run", type=words, metavar="COMMAND",
        help="run the file with this, as in 'ruby {}' (default: compile C++, python3 for .py)")
    parser.add_argument(
        "--compiler", type=words, action="append", default=[], metavar="COMMAND",
        help="a compiler, with any flags (default: g++)")
    parser.add_argument(
        "--time", type=positive, default=SECONDS, metavar="S",
        help="CPU seconds for each run (default: %(default)g)")
    parser.add_argument(
        "--memory", type=positive, default=MEBIBYTES, metavar="MIB",
        help="resident memory for each run (default: %(default)g)")


def add_generating(parser: ArgumentParser, puzzles: int) -> None:
    parser.add_argument(
        "--count", type=count, default=puzzles, metavar="N",
        help="how many puzzles to generate (default: %(default)s)")
    parser.add_argument(
        "--seed", type=int, default=random.randrange(10**9), metavar="N",
        help="the first puzzle's seed (default: a new one)")
    parser.add_argument(
        "--size", type=count, metavar="N", help="their side length (default: the family's)")
