"""Tables, lines, progress and JSON. Whatever came from a user or a candidate stays text."""

import json
import shlex
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from .files import printable

Item = TypeVar("Item")


def _console(stderr: bool) -> Console:
    piped = not (sys.stderr if stderr else sys.stdout).isatty()
    return Console(stderr=stderr, width=1000 if piped else None, highlight=False)


out = _console(stderr=False)
err = _console(stderr=True)


def text(content: object, style: str = "") -> Text:
    """Neither markup nor terminal escapes are obeyed."""
    return content if isinstance(content, Text) else Text(printable(str(content)), style)


def say(*parts: str | Text, console: Console = out) -> None:
    """One line, never wrapped, so that a command in it can be pasted."""
    console.print(Text.assemble(*map(text, parts)), soft_wrap=True)


def table(columns: Sequence[str], rows: Sequence[Sequence[object]], console: Console = out) -> None:
    """A column whose name starts with > is aligned right. An empty column is left out."""
    kept = [at for at in range(len(columns)) if any(row[at] != "" for row in rows)]
    lines = box.SIMPLE_HEAD if console.is_terminal else None
    grid = Table(box=lines, show_edge=False, pad_edge=False, collapse_padding=bool(lines))
    for name in (columns[at] for at in kept):
        header = text(name.lstrip(">"))
        grid.add_column(header, justify="right" if name[0] == ">" else "left", overflow="fold")
    for row in rows:
        grid.add_row(*(text(row[at]) for at in kept))
    console.print(grid)


def progress(items: Iterable[Item], total: int | None, label: str) -> Iterator[Item]:
    """A bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich import progress as bars

    columns = bars.SpinnerColumn(), bars.TextColumn("{task.description}", markup=False)
    with bars.Progress(
        *columns, bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeElapsedColumn(),
        console=err, transient=True, refresh_per_second=4, redirect_stdout=False,
    ) as bar:
        task = bar.add_task(printable(label), total=total)
        for item in items:
            bar.advance(task)
            yield item


def as_json(content: object) -> None:
    print(json.dumps(content, indent=2), flush=True)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 1 if seconds < 0.1 else 0}f} ms"


def change(difference: int) -> Text:
    """A difference in bytes."""
    style = "green" if difference < 0 else "red" if difference else ""
    return text(f"{difference:+}" if difference else "0", style)


def golf_command(*words: str) -> str:
    """A command for the user to paste, naming the workbench as they did."""
    on_path = shutil.which(Path(sys.argv[0]).name) == sys.argv[0]
    return shlex.join([Path(sys.argv[0]).name if on_path else sys.argv[0], *words])
