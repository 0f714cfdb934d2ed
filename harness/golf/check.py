"""Runs entries on a corpus, has the referee judge them, and sets them beside the reference."""

import shlex
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NoReturn

from rich.console import Console
from rich.text import Text

from . import corpus, options, process, report, trial
from .candidate import DEFAULT_COMPILER, Candidate, CompileError
from .corpus import Case
from .failure import Failure, case_failure
from .files import SetupError, read, shown
from .games import GAMES, Game
from .process import in_parallel
from .referee import Referee
from .report import say, text
from .scene import Json
from .trial import Outcome

FAILURES_SHOWN = 3
LIMITS_ENDURED = 3  # an entry that loops would otherwise cost its time limit on every case


@dataclass
class Row:
    """One program's results on one game."""

    game: Game
    candidate: Candidate | None  # None for the reference
    size: int
    cases: list[Case]
    references: dict[Case, Outcome]
    outcomes: dict[Case, Outcome] = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        if not self.candidate:
            return f"{self.game.name} reference"
        source, compiler = self.candidate.source, self.candidate.compiler
        name = source.name if source == self.game.entry else shown(source)
        return name if compiler in ((), DEFAULT_COMPILER) else f"{name} {shlex.join(compiler)}"

    @property
    def passes(self) -> int:
        return sum(not outcome.failure for outcome in self.outcomes.values())

    @property
    def over_best(self) -> int | None:
        return self.size - self.game.best_bytes if self.candidate else None

    def verdict(self) -> Text:
        kinds = ", ".join(dict.fromkeys(failure.kind for failure in self.failures))
        return text(kinds, "bold red") if kinds else text("pass", "green")

    def totals(self) -> tuple[int, int]:
        """The sum of the measure, and the reference's, over the cases that both answered."""
        pairs = [(mine.value, self.references[case].value) for case, mine in self.outcomes.items()]
        both = [(mine, other) for mine, other in pairs if mine is not None and other is not None]
        return sum(mine for mine, _ in both), sum(other for _, other in both)

    def slowest(self) -> Case | None:
        cases = sorted(self.outcomes, key=lambda case: self.outcomes[case].cpu_seconds)
        return cases[-1] if cases else None


def _hold_to_mean_floors(row: Row, candidate: Candidate) -> None:
    for family, floor in row.game.mean_floors.items():
        cases = [case for case in row.cases if case.family == family]
        whole = {path for case in cases[:1] for path in case.path.parent.glob("*.txt")}
        if not cases or len(cases) < len(whole) or not row.outcomes.keys() >= set(cases):
            continue  # a mean is asked of a whole family only
        share = trial.mean_share(
            (row.outcomes[case].value, case.best or row.references[case].value) for case in cases)
        message = f"{family} averages {share:.1%} of the best {row.game.measure}"
        if share >= floor:
            row.notes.append(f"{message} (floor {floor:.0%})")
            continue
        folder = str(Path(cases[0].argument(row.game)).parent)
        repeat = ["check", row.game.name, *candidate.arguments(), "--cases", folder, "--verbose"]
        message += f"; the floor is {floor:.0%}"
        row.failures.append(Failure("floor", family, message, report.golf_command(*repeat)))


def _run_candidate(referee: Referee, row: Row, candidate: Candidate, keep_going: bool) -> None:
    try:
        command = candidate.command()
    except CompileError as error:
        repeat = report.golf_command("check", row.game.name, *candidate.arguments())
        row.failures.append(Failure("compile error", None, str(error), repeat))
        return
    stopped: list[Case] = []

    def attempt(case: Case) -> Outcome | None:
        if len(stopped) >= LIMITS_ENDURED and not keep_going:
            return None
        outcome = trial.try_candidate(
            referee, command, candidate.limits, case, row.references[case])
        if outcome.failure in trial.LIMIT_KINDS:
            stopped.append(case)
        return outcome

    outcomes = list(report.progress(in_parallel(attempt, row.cases), len(row.cases), row.name))
    row.outcomes = {case: outcome for case, outcome in zip(row.cases, outcomes) if outcome}
    if skipped := len(row.cases) - len(row.outcomes):
        row.notes.append(f"{skipped} cases not run after hitting limits (--keep-going runs them)")
    crashes = Counter(it.crash for it in row.outcomes.values() if it.crash and not it.failure)
    for crash, cases in crashes.items():
        row.notes.append(f"{crash} after an accepted answer on {cases} of {len(row.cases)} cases")
    _hold_to_mean_floors(row, candidate)


def check(
    referee: Referee, candidates: Sequence[Candidate], cases: list[Case], keep_going: bool = False
) -> list[Row]:
    """The reference's row, then one for each candidate."""
    game = referee.game
    answers = in_parallel(lambda case: trial.reference_outcome(referee, case), cases)
    references = dict(zip(cases, list(report.progress(answers, len(cases), "reference"))))
    rows = [Row(game, None, len(read(game.reference_source)), cases, references, references)]
    # An entry need not notice that a puzzle has no answer.
    solvable = [
        case for case, answer in references.items()
        if case.solvable is not False and (answer.failure or answer.value is not None)
    ]
    if not solvable:
        raise SetupError("none of these puzzles has an answer, so no entry can be judged on them")
    for candidate in candidates:
        rows.append(Row(game, candidate, candidate.size(), solvable, references))
        _run_candidate(referee, rows[-1], candidate, keep_going)
    for row in rows:
        for case in sorted(row.outcomes, key=lambda case: len(case.puzzle)):  # simplest first
            if row.outcomes[case].failure:
                row.failures.append(case_failure(referee, row.candidate, case, row.outcomes[case]))
    return rows


def _summary(row: Row) -> list[object]:
    slowest = row.slowest()
    total, reference_total = row.totals()
    example = [it.value for case, it in row.outcomes.items() if case.name == row.game.example]
    return [
        row.name,
        row.size,
        "" if row.over_best is None else report.change(row.over_best),
        row.verdict(),
        f"{row.passes}/{len(row.cases)}",
        example[0] if example and example[0] is not None else "",
        total if row.outcomes else "",
        f"{total / reference_total:.2f}x" if row.candidate and reference_total else "",
        f"{row.outcomes[slowest].cpu_seconds:.2f} s {slowest.name}" if slowest else "",
    ]


def _show_cases(rows: Sequence[Row], console: Console) -> None:
    def cell(outcome: Outcome | None) -> object:
        if not outcome:
            return "-"
        value = outcome.failure or ("none" if outcome.value is None else outcome.value)
        return text(f"{value} in {outcome.cpu_seconds:.2f} s", "red" if outcome.failure else "")

    lines = [[case.name, *(cell(row.outcomes.get(case)) for row in rows)] for case in rows[0].cases]
    report.table(["case", *(f">{row.name}" for row in rows)], lines, console)
    console.print()


def show(rows: Sequence[Row], verbose: bool = False, console: Console = report.out) -> None:
    if verbose:
        for name in dict.fromkeys(row.game.name for row in rows):
            _show_cases([row for row in rows if row.game.name == name], console)
    for row in rows:
        listed = row.failures if verbose else row.failures[:FAILURES_SHOWN]
        for failure in listed:
            failure.show(row.name, console)
        if more := len(row.failures) - len(listed):
            say(f"{row.name}: {more} more failures (--verbose lists them)", console=console)
        if listed:
            console.print()
    measures = "/".join(dict.fromkeys(row.game.measure for row in rows))
    columns = f"program >bytes >change verdict >passed >example >{measures} >ratio slowest".split()
    report.table(columns, [_summary(row) for row in rows], console)
    for row in rows:
        for note in row.notes:
            say(text(f"{row.name}: {note}", "dim"), console=console)


def _levels(args: Namespace) -> list[tuple[str, ...]]:
    """The optimisation flags to try with each compiler."""
    levels = args.levels or (["0", "2"] if len(args.compiler) > 1 else ["0"])
    return [() if level == "0" else (f"-O{level}",) for level in levels]


def _show_compilers(rows: Sequence[Row], args: Namespace) -> None:
    """The verdicts again, with compilers down and optimisation levels across."""
    built = {(row.candidate.source, row.candidate.compiler): row for row in rows if row.candidate}
    levels = _levels(args)
    for source in dict.fromkeys(source for source, compiler in built if compiler):
        report.out.print()
        report.table(
            [source.name, *(" ".join(level) or "no flag" for level in levels)],
            [
                [shlex.join(compiler), *(built[source, compiler + it].verdict() for it in levels)]
                for compiler in args.compiler
            ],
        )


def _as_json(row: Row) -> Json:
    slowest = row.slowest()
    total, reference_total = row.totals()
    return {
        "game": row.game.name,
        "program": row.name,
        "reference": not row.candidate,
        "ok": not row.failures,
        "bytes": row.size,
        "change": row.over_best,
        "passed": row.passes,
        "cases": len(row.cases),
        "total": total,
        "reference_total": reference_total,
        "slowest": slowest and slowest.name,
        "notes": row.notes,
        "failures": [asdict(failure) for failure in row.failures],
        "results": [{"case": case.name, **asdict(it)} for case, it in row.outcomes.items()],
    }


def _sources(args: Namespace) -> dict[str, list[Path]]:
    return {name: args.files or [GAMES[name].entry] for name in GAMES if args.game in (None, name)}


def _check_once(args: Namespace) -> int:
    compilers = args.compiler or [DEFAULT_COMPILER]
    builds = [compiler + level for compiler in compilers for level in _levels(args)]
    rows: list[Row] = []
    for name, sources in _sources(args).items():
        game = GAMES[name]
        candidates = [Candidate.of(file, args, build) for file in sources for build in builds]
        cases = corpus.select(game, args.cases) if args.cases else corpus.quick(game)
        distinct = list(dict.fromkeys(candidates))  # an interpreted one has only one build
        rows += check(Referee(args.programs, game), distinct, cases, args.keep_going)
    ok = not any(row.failures for row in rows)
    if args.json:
        report.as_json({"ok": ok, "rows": [_as_json(row) for row in rows]})
    else:
        show(rows, args.verbose)
        if len(args.compiler) > 1:
            _show_compilers(rows, args)
    return 0 if ok else 1


def _watch(args: Namespace) -> NoReturn:
    """A save ends the check in progress, which an entry that loops would drag out."""
    files = [file for files in _sources(args).values() for file in files]

    def stamps() -> list[int]:
        return [file.stat().st_mtime_ns for file in files]

    def saved() -> bool:
        with suppress(FileNotFoundError):  # some editors save by removing the file first
            return stamps() != seen
        return False

    process.cancellers.append(saved)
    while True:
        seen = stamps()
        report.err.clear()
        with suppress(CancelledError):
            _check_once(args)
            say(text(f"{time.strftime('%X')} watching; Ctrl-C stops", "dim"), console=report.err)
        while not saved():
            time.sleep(0.1)


def add_arguments(parser: ArgumentParser) -> None:
    options.add_game(parser, nargs="?")
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="entries (default: the project's)")
    parser.add_argument(
        "--cases", nargs="+", action="extend", metavar="CASES",
        help="puzzle files, folders, or names in the test data such as medium or small/03"
             " (default: the quick corpus and ./golf-cases)")
    options.add_running(parser)
    parser.add_argument(
        "-O", dest="levels", action="append", metavar="LEVEL",
        help="an optimisation level; 0 is no flag. Repeat it, or --compiler, to try each")
    parser.add_argument("--watch", action="store_true", help="check again on every save")
    parser.add_argument(
        "--keep-going", action="store_true",
        help=f"go on with an entry that has hit a limit on {LIMITS_ENDURED} cases")
    parser.add_argument("-v", "--verbose", action="store_true", help="show every case and failure")
    options.add_json(parser)


def main(args: Namespace) -> int:
    return _watch(args) if args.watch else _check_once(args)
