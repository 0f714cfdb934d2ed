"""Tries an entry on fresh puzzles. Shrinks the first failure, and saves it for `check`."""

import time
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from itertools import cycle

from . import corpus, options, report, shrink, trial
from .candidate import Candidate
from .corpus import SAVED, Case
from .failure import case_failure
from .files import SAVED_CASES, digest, shown
from .games import GAMES, Game
from .process import Limits, in_parallel
from .referee import BadPuzzle, Referee
from .report import say, text
from .scene import Json
from .trial import Outcome

FAIR_SAMPLE = 30  # puzzles of a family, before its mean is held to a floor


@dataclass(frozen=True)
class Duel:
    case: Case
    reference: Outcome
    entry: Outcome | None  # not run where the reference fails or finds no answer

    @property
    def failure(self) -> str | None:
        return self.entry.failure if self.entry else self.reference.failure


@dataclass(frozen=True)
class Fuzzer:
    referee: Referee
    command: list[str]
    limits: Limits

    def duel(self, case: Case) -> Duel:
        reference = trial.try_reference(self.referee, case, self.referee.game.hasty_options)
        if reference.failure or reference.value is None:
            return Duel(case, reference, None)
        entry = trial.try_candidate(self.referee, self.command, self.limits, case, reference)
        return Duel(case, reference, entry)

    def shrink(self, first: Duel, patience: float, seconds: float) -> tuple[Duel, bool]:
        """The smallest puzzle that fails in the same way, and whether it is minimal.

        Probes get only `patience` seconds, or an entry that loops would make each one cost the
        whole limit; the result is then confirmed under the real limits.
        """
        hasty = replace(self, limits=Limits.of_cpu(patience, self.limits.mebibytes))
        deadline = time.monotonic() + seconds
        trail: list[Duel] = []

        def still_fails(puzzle: bytes) -> bool:
            if time.monotonic() > deadline or trail and not trail[-1].entry:
                raise TimeoutError
            try:
                duel = hasty.duel(replace(first.case, puzzle=puzzle, solvable=None))
            except BadPuzzle:
                return False
            if duel.reference.failure or duel.failure == first.failure:
                trail.append(duel)
                return True
            return False

        minimal = True
        try:
            steps = shrink.smaller(self.referee.game, first.case.puzzle, still_fails)
            for _ in report.progress(steps, None, "shrinking"):
                pass
        except TimeoutError:
            minimal = False
        for probe in reversed(trail):
            if probe.reference.failure:
                return probe, False
            if (duel := self.duel(probe.case)).failure:
                return duel, minimal and probe is trail[-1]
        return first, minimal and not trail


def _save(referee: Referee, case: Case) -> Case:
    path = SAVED_CASES / referee.game.name / f"{digest(case.puzzle)[:8]}.txt"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(case.puzzle)
    return replace(case, family=SAVED, path=path)


def _size(case: Case) -> str:
    grid = shrink.Grid.of(case.puzzle)
    return f"{grid.width} by {len(grid.rows)}"


def _families(game: Game, duels: list[Duel]) -> list[Json]:
    """For each family, the entry's mean measure as a share of the reference's, and its floor."""
    pairs: dict[str, list[tuple[int | None, int | None]]] = {}
    for duel in duels:
        if duel.entry:
            pairs.setdefault(duel.case.family, []).append((duel.entry.value, duel.reference.value))
    return [
        {"family": family, "puzzles": len(values), "share": trial.mean_share(values),
         "floor": game.mean_floors.get(family, 0) if len(values) >= FAIR_SAMPLE else 0}
        for family, values in pairs.items()
    ]


def _pursue(
    fuzzer: Fuzzer, candidate: Candidate, first: Duel, slowest: float, args: Namespace
) -> Json:
    """Shrinks, saves and shows a failure. One of the reference is kept as it is."""
    found, minimal = first, False
    if first.entry:
        if not args.json:
            say(f"it fails on {first.case.name}, {_size(first.case)}: ", text(first.failure, "red"))
        if first.failure != "time":
            slowest = max(slowest, first.entry.cpu_seconds)
        patience = min(args.time, max(args.time / 20, 2 * slowest))
        found, minimal = fuzzer.shrink(first, patience, args.shrink_time)
    case = _save(fuzzer.referee, found.case)
    culprit = candidate if found.entry else None
    failure = case_failure(fuzzer.referee, culprit, case, found.entry or found.reference)
    program = shown(candidate.source) if culprit else "the reference"
    if not args.json:
        state = "minimal" if minimal else "not minimal"
        say(f"saved {case.path}, {_size(case)}, {state}:")
        for line in ["", *case.puzzle.decode().splitlines(), ""]:
            say(line and f"    {line}")
        failure.show(program, report.out)
    return {
        **asdict(failure), "program": program, "found_on": first.case.name,
        "puzzle": case.puzzle.decode(), "minimal": minimal, "file": str(case.path),
    }


def add_arguments(parser: ArgumentParser) -> None:
    options.add_game(parser)
    options.add_entry(parser)
    parser.add_argument(
        "--family", action="append", metavar="NAME",
        help="a kind of puzzle from `referee families GAME`; repeat it for more")
    options.add_generating(parser, puzzles=200)
    parser.add_argument(
        "--shrink-time", type=options.positive, default=120, metavar="S",
        help="give up shrinking after this long (default: %(default)s)")
    options.add_running(parser)
    options.add_json(parser)


def main(args: Namespace) -> int:
    game = GAMES[args.game]
    referee = Referee(args.programs, game)
    candidate = Candidate.of(args.file or game.entry, args)
    fuzzer = Fuzzer(referee, candidate.command(), candidate.limits)
    draws = zip(cycle(args.family or game.fuzz_families), range(args.seed, args.seed + args.count))
    passed: list[Duel] = []
    with closing(in_parallel(
        lambda draw: fuzzer.duel(corpus.generated(referee, draw[0], draw[1], args.size)), draws
    )) as duels:
        label = f"fuzzing from seed {args.seed}"
        for first in report.progress(duels, args.count, label):
            if first.failure:
                break
            passed.append(first)
    families = [] if first.failure else _families(game, passed)
    ok = not first.failure and all(it["share"] >= it["floor"] for it in families)
    result: Json = {"ok": ok, "seed": args.seed, "passed": len(passed), "families": families}
    if not args.json:
        say(f"{shown(candidate.source)} passed {len(passed)} puzzles from seed {args.seed}")
        for it in families:
            low = it["share"] < it["floor"]
            say(f"  {it['family']}: {game.measure} on average {it['share']:.1%} of the reference's",
                text(f", under the floor of {it['floor']:.0%}" if low else "", "bold red"))
    if first.failure:
        slowest = max((duel.entry.cpu_seconds for duel in passed if duel.entry), default=0)
        result["failure"] = _pursue(fuzzer, candidate, first, slowest, args)
    if args.json:
        report.as_json(result)
    return 0 if ok else 1
