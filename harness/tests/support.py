"""Paths and helpers for driving the built programs."""
import csv
import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
TESTDATA = ROOT / "testdata"


def run(program, *args, stdin=b"", **options):
    """Run a built program, or any other by its full path; its output comes back as text."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 600, **options}
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run([BUILD / program, *map(str, args)], input=data, **options)
    done.stdout = (done.stdout or b"").decode(errors="replace")
    done.stderr = (done.stderr or b"").decode(errors="replace")
    return done


def generate(game, family, seed, size=None):
    sized = ["--size", size] if size else []
    return run("referee", "generate", game, family, "--seed", seed, *sized, check=True).stdout


def judge(game, puzzle_path, moves_text):
    return json.loads(run("referee", game, puzzle_path, "-", "--json", stdin=moves_text).stdout)


def index(game):
    with open(TESTDATA / game / "index.tsv", newline="") as rows:
        return list(csv.DictReader(rows, delimiter="\t"))
