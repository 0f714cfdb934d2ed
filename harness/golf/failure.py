"""A failure as the user meets it: which case, what kind, why, and how to see it again."""

import shlex
from dataclasses import dataclass

from rich.console import Console

from .candidate import Candidate
from .corpus import Case
from .files import shown
from .referee import Referee
from .report import golf_command, say, text
from .trial import LIMIT_KINDS, Outcome, reference_options


@dataclass(frozen=True)
class Failure:
    kind: str
    case: str | None
    message: str
    repeat: str
    watch: str = ""
    output: str | None = None
    errors: str = ""

    def show(self, program: str, console: Console) -> None:
        kind = "under the score floor" if self.kind == "floor" else self.kind
        where = f" on {self.case}" if self.case else ""
        say(f"{program}{where}: ", text(kind, "bold red"), console=console)
        details = [("" if at else "why", line) for at, line in enumerate(self.message.split("\n"))]
        if self.output is not None:
            details.append(("stdout", self.output or "(nothing)"))
        details += [("stderr", self.errors), ("repeat", self.repeat), ("watch", self.watch)]
        for label, detail in details:
            if detail:
                say(text(f"  {label:8}", "dim"), detail, console=console)


def case_failure(
    referee: Referee, candidate: Candidate | None, case: Case, outcome: Outcome
) -> Failure:
    assert outcome.failure
    game = referee.game
    message = outcome.message + (f" (then {outcome.crash})" if outcome.crash else "")
    watch = ""
    if candidate:
        puzzle, program = case.argument(game), candidate.arguments()
        repeat = golf_command("check", game.name, *program, "--cases", puzzle)
        if outcome.failure not in LIMIT_KINDS:
            watch = golf_command("replay", game.name, puzzle, "--entry", *program)
    else:
        options = reference_options(game, case)
        repeat = shlex.join([shown(referee.reference), *options, shown(case.path)])
    return Failure(
        outcome.failure, case.name, message, repeat, watch, outcome.output, outcome.errors)
