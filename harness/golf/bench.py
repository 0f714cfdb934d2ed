"""Times and scores the reference solver, one run at a time, beside any other programs."""

import math
import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

from . import corpus, figures, options, process, report, trial
from .candidate import compile_cpp, fill, installed
from .corpus import Case
from .figures import Result
from .files import CPP_SUFFIXES, shown
from .games import GAMES, Game
from .process import Limits, Run
from .referee import Referee, puzzle_file
from .report import say, text

SOLVER_COMPILER = ("g++", "-std=c++20", "-O2")
MEBIBYTES = 4096


@dataclass(frozen=True)
class Program:
    name: str
    command: tuple[str, ...]
    seconds: float
    may_crash: bool  # after its answer, as a golf entry may

    @property
    def limits(self) -> Limits:
        return Limits(math.inf, self.seconds, MEBIBYTES)

    def run(self, game: Game, puzzle: bytes) -> Run:
        if not any("{}" in word for word in self.command):
            return trial.play(game, self.command, puzzle, self.limits)
        with puzzle_file(puzzle) as file:
            return process.run(fill(self.command, file.name), self.limits)

    def judge(self, referee: Referee, case: Case, runs: Sequence[Run]) -> trial.Outcome:
        """The first failure among repeated runs, if there is one."""
        for run in {(run.stdout, run.status, run.limit): run for run in runs}.values():
            if self.may_crash and run.stdout:
                run = replace(run, status=0)
            if (outcome := trial.judge_solver(referee, case, run, self.limits)).failure:
                break
        return outcome


def _measure(referee: Referee, programs: list[Program], case: Case, repeats: int) -> list[Result]:
    referee.validate(case.puzzle, shown(case.path))
    runs: list[list[Run]] = [[] for _ in programs]
    for _ in range(repeats):  # in turn, so that a slow spell of the machine falls on all alike
        for program, done in zip(programs, runs):
            if not done or not done[-1].limit:
                done.append(program.run(referee.game, case.puzzle))
    outcomes = [program.judge(referee, case, done) for program, done in zip(programs, runs)]
    if case.solvable is None and any(outcome.value is not None for outcome in outcomes):
        case = replace(case, solvable=True)  # one program's answer refutes another's "unsolvable"
        outcomes = [program.judge(referee, case, done) for program, done in zip(programs, runs)]
    bounds = referee.bounds(case.puzzle)
    return [
        Result(
            case.name, case.family, outcome.failure, outcome.message, outcome.value,
            median(min(run.wall_seconds, program.seconds) for run in done),
            median(run.cpu_seconds for run in done), max(run.mebibytes for run in done),
            case.best, case.baseline, bounds.get("bound"), bounds.get("tight_bound"),
        )
        for program, outcome, done in zip(programs, outcomes, runs)
    ]


def _programs(referee: Referee, args: Namespace) -> list[Program]:
    name = shlex.join([referee.game.name, *args.options])
    programs = [Program(name, (str(referee.reference), *args.options), args.limit, False)]
    for first, *rest in args.against:
        name = shlex.join([first, *rest])
        if Path(first).suffix in CPP_SUFFIXES:
            first = str(compile_cpp(Path(first), SOLVER_COMPILER))
        installed(first)
        programs.append(Program(name, (first, *rest), args.against_limit, True))
    return programs


def _cases(referee: Referee, args: Namespace) -> list[Case]:
    cases = corpus.select(referee.game, args.cases or ([] if args.family else ["*"]))
    draws = [(family, args.seed + at) for family in args.family for at in range(args.count)]
    fresh = process.in_parallel(lambda draw: corpus.generated(referee, *draw, args.size), draws)
    return cases + list(report.progress(fresh, len(draws), "generating"))


def _report(game: Game, programs: list[Program], done: list[list[Result]], args: Namespace) -> int:
    by_program = list(zip(*done))
    summaries = [
        {"program": program.name, **figures.summarise(game, results, by_program[0])}
        for program, results in zip(programs, by_program)
    ]
    failures = [result for result in by_program[0] if result.failure]
    if args.json:
        seed = args.seed if args.family else None
        report.as_json({"ok": not failures, "seed": seed, "programs": summaries})
    else:
        for summary in summaries:
            say(text(summary["program"], "bold"), f", from seed {args.seed}" if args.family else "")
            figures.show(summary, args.verbose)
        for it in failures:
            say(f"{programs[0].name} on {it.case}: ", text(it.failure, "red"), f": {it.message}")
    return 1 if failures else 0


def add_arguments(parser: ArgumentParser) -> None:
    options.add_game(parser)
    parser.add_argument(
        "cases", nargs="*", metavar="CASES",
        help="puzzle files, folders, or names in the test data such as hard or 'hard/chain*'"
             " (default: all of it)")
    parser.add_argument(
        "--family", action="append", default=[], metavar="NAME",
        help="generate fresh puzzles of this kind; repeat it for more")
    options.add_generating(parser, puzzles=10)
    parser.add_argument(
        "--options", type=options.words, default=(), metavar="WORDS",
        help="for the reference, as in --options=--shortest")
    parser.add_argument(
        "--against", type=options.words, action="append", default=[], metavar="COMMAND",
        help="another program, or a C++ file to compile with -O2, with any arguments; {} stands"
             " for the puzzle's file, which is otherwise passed as the game says")
    parser.add_argument(
        "--repeat", type=options.count, default=1, metavar="N", help="take the median of N runs")
    parser.add_argument(
        "--limit", type=options.positive, default=120, metavar="S",
        help="seconds for each run of the reference (default: %(default)s)")
    parser.add_argument(
        "--against-limit", type=options.positive, default=20, metavar="S",
        help="seconds for each run of another program (default: %(default)s)")
    parser.add_argument("-v", "--verbose", action="store_true", help="show every puzzle")
    options.add_json(parser)


def main(args: Namespace) -> int:
    referee = Referee(args.programs, GAMES[args.game])
    programs, cases = _programs(referee, args), _cases(referee, args)
    measured = (_measure(referee, programs, case, args.repeat) for case in cases)
    done: list[list[Result]] = []
    try:
        done += report.progress(measured, len(cases), "timing")
    except KeyboardInterrupt:
        if done and not args.json:
            say(f"interrupted after {len(done)} of {len(cases)} puzzles")
            _report(referee.game, programs, done, args)
        raise
    return _report(referee.game, programs, done, args)
