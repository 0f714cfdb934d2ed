"""golf fuzz: planted bugs are caught, shrunk to a few cells, and kept for check."""
from pathlib import Path

import pytest
from golf_support import ENTRIES, edited, fake_reference, golf, golf_json, write
from golf_support import in_scratch_folder  # noqa: F401
from support import BUILD, run

TINY = "--family", "tiny", "--seed", 1
SLIDE = "                at += step\n"
SEALS_BUGS = {
    "d taken for the daddy": ('names.index("D")', '"".join(names).upper().index("D")'),
    "winning by sliding over": (
        SLIDE, SLIDE + "                if seal == daddy and at == goal: break\n"),
    "no drowning": ('while cells[at] != "."', 'while cells[at + step] != "."'),
    "rows and columns swapped": ("width, height =", "height, width ="),
}


def cells(puzzle):
    return "".join(puzzle.splitlines()[1:])


def test_a_right_entry_passes_and_saves_nothing():
    report = golf_json("fuzz", "seals", ENTRIES / "seals_bfs.cpp", *TINY, "--count", 40)
    assert report["ok"] and report["passed"] == 40
    assert not Path("golf-cases").exists()


@pytest.mark.parametrize("bug", SEALS_BUGS)
def test_a_planted_bug_is_caught_shrunk_and_saved(bug):
    entry = edited("seals_bfs.py", SEALS_BUGS[bug])
    failure = golf_json("fuzz", "seals", entry, *TINY)["failure"]
    assert failure["kind"] == "wrong" and failure["minimal"]
    assert len(cells(failure["puzzle"]).replace(".", "")) <= 8
    assert Path(failure["file"]).read_text() == failure["puzzle"]
    assert run("seals", failure["file"]).returncode == 0
    assert golf_json("check", "seals", ENTRIES / "seals_bfs.py", "--cases", failure["file"])["ok"]
    assert not golf_json("check", "seals", entry, "--cases", failure["file"])["ok"]


def test_check_picks_up_the_saved_case():
    entry = write("idle.sh", ""), "--run", "sh"
    saved = Path(golf_json("fuzz", "seals", *entry, *TINY)["failure"]["file"])
    failures = golf_json("check", "seals", *entry)["rows"][1]["failures"]
    assert f"saved/{saved.stem}" in [failure["case"] for failure in failures]


def test_rows_and_columns_swapped_in_snake():
    entry = edited("snake_greedy.py", ("height, width, *rows", "width, height, *rows"))
    failure = golf_json("fuzz", "snake", entry, "--family", "open", "--seed", 1)["failure"]
    assert failure["kind"] == "floor" and len(cells(failure["puzzle"])) <= 8
    assert not golf_json("check", "snake", entry, "--cases", failure["file"])["ok"]


def test_a_weak_snake_is_under_the_mean_floor():
    entry = ENTRIES / "snake_greedy.py"
    report = golf_json("fuzz", "snake", entry, *TINY, "--size", 4, "--count", 30)
    assert not report["ok"] and report["passed"] == 30
    assert report["families"][0]["share"] < report["families"][0]["floor"] == 0.85


def test_a_loop_is_shrunk_too():
    entry = edited("seals_bfs.cpp", ("map += cell;", "while (map += cell, cell == 'd') map = {};"))
    failure = golf_json("fuzz", "seals", entry, *TINY, "--time", 0.5)["failure"]
    assert failure["kind"] == "time"
    assert "d" in failure["puzzle"] and len(cells(failure["puzzle"]).replace(".", "")) <= 4


def test_the_seed_fixes_the_result():
    entry = write("idle.sh", "")
    first, second = (golf("fuzz", "seals", entry, "--run", "sh", *TINY) for _ in range(2))
    assert first.stdout == second.stdout and "from seed 1" in first.stdout
    (saved,) = Path("golf-cases/seals").iterdir()
    assert all(row in first.stdout for row in saved.read_text().splitlines())


@pytest.mark.parametrize("script", ["exit 1", "echo D,U; echo ?", "kill -SEGV $$"])
def test_a_failure_of_the_reference_is_reported(script):
    programs = fake_reference("seals", script)
    entry = ENTRIES / "seals_bfs.py"
    failure = golf_json("fuzz", "seals", entry, *TINY, programs=programs)["failure"]
    assert failure["program"] == "the reference"
    again = golf_json("check", "seals", entry, "--cases", failure["file"], programs=programs)
    assert [row["ok"] for row in again["rows"]] == [False, True]


def test_a_reference_that_fails_only_while_shrinking_is_reported():
    script = f'cat > map$$; [ $(wc -c < map$$) -gt 40 ] || exit 9; exec "{BUILD}/seals" map$$'
    report = golf_json("fuzz", "seals", write("idle.sh", ""), "--run", "sh", *TINY, "--size", 8,
                       programs=fake_reference("seals", script))
    assert report["failure"]["program"] == "the reference"
    assert "exit status 9" in report["failure"]["message"]
