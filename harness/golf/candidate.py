"""A program under test: a source file, and the command that runs it."""

import re
import shlex
import shutil
from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path

from . import options, process
from .files import CPP_SUFFIXES, CheckFailed, SetupError, cache_file, draft_of, read, shown

INTERPRETERS = {".py": ("python3",)}
DEFAULT_COMPILER = ("g++",)
COMPILE_LIMITS = process.Limits.of_cpu(120, 4096)


class CompileError(CheckFailed):
    """Holds the compiler's first errors."""


def installed(program: str) -> Path:
    found = shutil.which(program)
    if not found:
        raise SetupError(f"{program}: no such program")
    return Path(found).resolve()


def fill(command: tuple[str, ...], file: str) -> list[str]:
    """Puts a file where the command has {}, or else at its end."""
    if not any("{}" in word for word in command):
        return [*command, file]
    return [word.replace("{}", file) for word in command]


def _first_errors(diagnostics: str, source: Path, code: bytes) -> str:
    """A golfed line is too long to find a column in, so the first place is quoted."""
    lines = diagnostics.splitlines() or ["the compiler made no program"]
    errors = [line for line in lines if re.search("error:|undefined reference", line)] or lines
    if place := re.match(re.escape(shown(source)) + r":(\d+):(\d+):", errors[0]):
        line, column = int(place[1]) - 1, int(place[2]) - 1
        text = b"".join(code.splitlines()[line:line + 1]).decode(errors="replace")
        errors.insert(1, f"{text[:column][-30:]} <HERE> {text[column:][:30]}")
    return "\n".join(errors[:4])


def compile_cpp(source: Path, compiler: tuple[str, ...]) -> Path:
    """The binary for this source and compiler, built only if the cache lacks it."""
    code = read(source)
    binary = cache_file(code, source.name, compiler, installed(compiler[0]).stat().st_mtime_ns)
    reusable = binary.with_suffix(".ok")
    if reusable.exists() and binary.exists():
        return binary
    draft, depends = draft_of(binary), draft_of(binary)
    try:
        outputs = ["-o", str(draft), "-MMD", "-MF", str(depends)]
        done = process.run([*compiler, shown(source), *outputs], COMPILE_LIMITS)
        if done.limit:
            raise CompileError(f"the compiler passed its {done.limit} limit")
        if done.status or not draft.exists():
            raise CompileError(_first_errors(done.stderr.decode(errors="replace"), source, code))
        draft.replace(binary)
        # The key covers one file as it was: not a local header, nor a save during the build.
        target_and_inputs = set(re.findall(rb"(?:\\.|[^\s\\])+", depends.read_bytes()))
        if len(target_and_inputs) == 2 and read(source) == code:
            reusable.touch()
    finally:
        draft.unlink(missing_ok=True)
        depends.unlink(missing_ok=True)
    return binary


@dataclass(frozen=True)
class Candidate:
    source: Path
    compiler: tuple[str, ...]  # exactly one of these two is empty
    interpreter: tuple[str, ...]
    limits: process.Limits

    @staticmethod
    def of(source: Path, args: Namespace, compiler: tuple[str, ...] = ()) -> "Candidate":
        """A file as the options of `options.add_running` say to run it."""
        if str(source) == "-":
            raise SetupError("a candidate must be a file")
        read(source)
        limits = process.Limits.of_cpu(args.time, args.memory)
        if interpreter := args.run or INTERPRETERS.get(source.suffix):
            return Candidate(source, (), interpreter, limits)
        if source.suffix not in CPP_SUFFIXES:
            raise SetupError(f"{source}: not C++ or Python; say how to run it: --run 'ruby {{}}'")
        if not compiler and len(args.compiler) > 1:
            raise SetupError("only `check` takes several compilers")
        return Candidate(source, compiler or (*args.compiler, DEFAULT_COMPILER)[0], (), limits)

    def size(self) -> int:
        """In bytes. An annotated form counts as it will once stripped."""
        code = read(self.source)
        if self.source.stem.endswith(".annotated"):
            from .strip import stripped_if_possible

            code = stripped_if_possible(self.source, code)
        return len(code)

    def command(self) -> list[str]:
        """Builds the program if need be. Raises CompileError."""
        if self.compiler:
            return [str(compile_cpp(self.source, self.compiler))]
        command = fill(self.interpreter, str(self.source.absolute()))
        installed(command[0])
        return command

    def arguments(self) -> list[str]:
        """What names this candidate, run this way, on a command line."""
        words = [shown(self.source)]
        if self.compiler not in ((), DEFAULT_COMPILER):
            words += ["--compiler", shlex.join(self.compiler)]
        if self.interpreter not in ((), INTERPRETERS.get(self.source.suffix)):
            words += ["--run", shlex.join(self.interpreter)]
        if self.limits.cpu_seconds != options.SECONDS:
            words += ["--time", f"{self.limits.cpu_seconds:g}"]
        if self.limits.mebibytes != options.MEBIBYTES:
            words += ["--memory", f"{self.limits.mebibytes:g}"]
        return words
