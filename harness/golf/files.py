"""Where the workbench reads and writes."""

import hashlib
import os
from pathlib import Path

ROOT = Path(__file__).parents[2]  # a checkout or an installed copy: never written to
SAVED_CASES = Path("golf-cases")
LARGEST_FILE = 8 << 20
CPP_SUFFIXES = {".cpp", ".cc", ".cxx", ".c++", ".C"}


class SetupError(Exception):
    """The command cannot start or go on, through no fault of a candidate: exit status 2."""


class CheckFailed(Exception):
    """A program let the command down, so there is nothing to report on: exit status 1."""


def read(path: Path) -> bytes:
    """The content of a file, or of standard input for `-`."""
    with open(0, "rb", closefd=False) if str(path) == "-" else open(path, "rb") as stream:
        content = stream.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise SetupError(f"{path}: larger than 8 MiB")
    return content


def shown(path: Path) -> str:
    """A path as the user would type it: relative when it lies below the working folder."""
    here = Path.cwd()
    text = str(path.relative_to(here) if path.is_relative_to(here) else path)
    return f"./{text}" if text.startswith("-") and text != "-" else text


def printable(text: str) -> str:
    """Spells out whatever a terminal would obey or hide."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def cache_file(*key: object) -> Path:
    """The place in the user's cache for whatever depends on exactly these values."""
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "golf").absolute()
    folder.mkdir(parents=True, exist_ok=True)
    return folder / digest(*key)


def draft_of(path: Path) -> Path:
    """A name to write under and then rename, so that no reader meets half a file."""
    return path.with_suffix("." + os.urandom(6).hex())
