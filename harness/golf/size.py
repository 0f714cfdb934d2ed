"""Counts bytes and characters: our entries beside their references, or any files, ranked."""

import subprocess
from argparse import ArgumentParser, Namespace
from operator import itemgetter
from pathlib import Path

from . import options, report
from .files import SetupError, read, shown
from .games import GAMES
from .scene import Json
from .strip import stripped_if_possible


def _waste(path: Path, code: bytes) -> list[str]:
    found = []
    if code.endswith((b"\n", b"\r")):
        found.append("final newline")
    if returns := code.count(b"\r"):
        found.append(f"{returns} CR")
    if code.startswith(b"\xef\xbb\xbf"):
        found.append("byte-order mark")
    if saving := len(code) - len(stripped_if_possible(path, code)):
        found.append(f"strip saves {saving}")
    return found


def _size_at(revision: str, path: Path) -> int | None:
    """None if the revision lacks the file."""
    git = ["git", "-C", str(path.parent)]
    verify = ["rev-parse", "--verify", "--end-of-options", revision + "^{commit}"]
    commit = subprocess.run(git + verify, capture_output=True, text=True)
    if commit.returncode:
        raise SetupError(f"{path}: not in a git repository that has the revision {revision}")
    blob = f"{commit.stdout.strip()}:./{path.name}"
    size = subprocess.run([*git, "cat-file", "-s", blob], capture_output=True)
    return None if size.returncode else int(size.stdout)


def _measure(path: Path, revision: str | None, golfed: bool = True) -> Json:
    code = read(path)
    row: Json = {
        "file": shown(path),
        "bytes": len(code),
        "characters": len(code.decode(errors="surrogateescape")),
        "waste": _waste(path, code) if golfed else [],
    }
    if revision:
        row["bytes_at_revision"] = _size_at(revision, path)
    return row


def _cells(row: Json) -> list[object]:
    def since(key: str) -> object:
        if key not in row:
            return ""
        return "new" if row[key] is None else report.change(row["bytes"] - row[key])

    share = row.get("share_of_reference")
    return [
        row.get("rank", ""), row["file"], row["bytes"], row["characters"],
        since("leader"), since("best"), since("bytes_at_revision"),
        f"{share:.1%}" if share else "", report.text(", ".join(row["waste"]), "yellow"),
    ]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="files to rank")
    parser.add_argument("--rev", metavar="REVISION", help="show the change since a git revision")
    options.add_json(parser)


def main(args: Namespace) -> int:
    rows = sorted((_measure(path, args.rev) for path in args.files), key=itemgetter("bytes"))
    sizes = [row["bytes"] for row in rows]
    for row in rows if len(rows) > 1 else []:
        row.update(rank=sizes.index(row["bytes"]) + 1, leader=sizes[0])
    for game in [] if args.files else GAMES.values():
        entry = _measure(game.entry, args.rev)
        reference = _measure(game.reference_source, args.rev, golfed=False)
        entry.update(best=game.best_bytes, share_of_reference=entry["bytes"] / reference["bytes"])
        rows += [entry, reference]
    if args.json:
        report.as_json(rows)
    else:
        columns = [">rank", "file", ">bytes", ">chars", ">vs first", ">vs best", f">vs {args.rev}"]
        report.table([*columns, ">of reference", "wasted"], [_cells(row) for row in rows])
    return 0
