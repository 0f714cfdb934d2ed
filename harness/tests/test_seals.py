"""The seals solver through its command line: known answers, large maps, limits and progress."""
import os
import pty
import statistics
import subprocess

import pytest

from support import BUILD, TESTDATA, generate, index, judge, run

MAPS = TESTDATA / "seals"
KNOWN = [row for row in index("seals") if row["shortest"].isdigit()]
UNSOLVABLE = [row["map"] for row in index("seals") if row["shortest"] == "none"]
HARD = [row["map"] for row in index("seals") if row["map"].startswith("hard/")]
EXAMPLE = MAPS / "examples/example-2.txt"
ENDLESS = ["--shortest", MAPS / "hard/sparse-03.txt"]  # far beyond any limit set here


def moves(path, *options):
    """The length of the solver's route, once the referee has accepted it."""
    done = run("seals", *options, path)
    assert (done.returncode, done.stderr) == (0, "")
    verdict = judge("seals", path, done.stdout)
    assert verdict["status"] == "ok", verdict
    return verdict["moves"]


@pytest.mark.parametrize("row", KNOWN, ids=lambda row: row["map"])
def test_shortest_matches_the_index(row):
    assert moves(MAPS / row["map"], "--shortest") == int(row["shortest"])


def test_default_routes_are_nearly_shortest():
    medium = [row for row in KNOWN if row["map"].startswith("medium/")]
    ratios = [moves(MAPS / row["map"]) / int(row["shortest"]) for row in medium]
    assert statistics.mean(ratios) <= 1.15


@pytest.mark.parametrize("name", HARD)
def test_hard_maps_are_solved_the_same_way_each_time(name):
    assert moves(MAPS / name, "--memory", 64) > 0
    assert run("seals", MAPS / name).stdout == run("seals", MAPS / name).stdout


@pytest.mark.parametrize("options", [[], ["--shortest"]])
@pytest.mark.parametrize("name", UNSOLVABLE)
def test_unsolvable_maps_are_refuted(name, options):
    done = run("seals", *options, MAPS / name)
    assert (done.returncode, done.stdout) == (1, "")
    assert "unsolvable" in done.stderr


def test_the_largest_map_is_solved(tmp_path):
    path = tmp_path / "map.txt"
    path.write_text(generate("seals", "chain", 1, 1000))
    assert moves(path, "--memory", 64) > 0


def test_ice_beyond_the_seals_costs_no_search_memory():
    rows = ["Da*b".center(998, "#")] + ["#" * 998] * 997
    text = "\n".join(["1000,1000", "." * 1000, *(f".{row}." for row in rows), "." * 1000])
    done = run("seals", "--memory", 0.1, "--shortest", stdin=text)
    assert done.returncode == 0
    assert done.stdout in ("a,U\nD,R\n", "a,D\nD,R\n")


def test_the_time_limit_names_its_option():
    done = run("seals", "--time", 0.05, *ENDLESS)
    assert (done.returncode, done.stdout) == (3, "")
    assert "time limit" in done.stderr and "--time" in done.stderr


def test_the_memory_limit_is_kept_and_names_its_option():
    cap = f'ulimit -v {(32 + 16) * 1024}; exec "$@"'  # 16 MiB for the program and its libraries
    done = run("/bin/sh", "-c", cap, "sh", BUILD / "seals", "--memory", 32, *ENDLESS)
    assert (done.returncode, done.stdout) == (3, "")
    assert "memory limit; raise it with --memory" in done.stderr


def test_a_machine_short_of_memory_is_a_limit_too():
    done = run("/bin/sh", "-c", 'ulimit -v 50000; exec "$@"', "sh", BUILD / "seals", *ENDLESS)
    assert (done.returncode, done.stdout) == (3, "")
    assert "out of memory" in done.stderr


def test_progress_shows_only_on_a_terminal():
    command = [BUILD / "seals", "--time", "1.5", *ENDLESS]
    screen, terminal = pty.openpty()
    with subprocess.Popen(command, stderr=terminal):
        piped = run(*command)
    os.close(terminal)
    shown = os.read(screen, 4096).decode()
    os.close(screen)
    assert "searching: 1 s" in shown
    assert piped.returncode == 3 and "searching" not in piped.stderr


@pytest.mark.parametrize("arguments", [
    ["--time"], ["--time", "0"], ["--time", "soon"], ["--time", "nan"], ["--memory", "-1"],
    ["--memory", "2G"], ["--fast"], [EXAMPLE],
])
def test_bad_usage_is_refused(arguments):
    done = run("seals", EXAMPLE, *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert str(arguments[0]) in done.stderr
