"""The referee through its command line."""
import json

import pytest

from support import TESTDATA, generate, index, judge, run

MAP = TESTDATA / "seals/examples/example-3.txt"
BOARD = TESTDATA / "snake/examples/example.txt"


@pytest.mark.parametrize("game, puzzle, moves, status, stdout, stderr", [
    ("seals", MAP, "v,D\nD,L\n", 0, "ok: 2 moves\n", ""),
    ("seals", MAP, "v,D\nv,U\n", 1, "wrong: move 2: v has drowned\n", ""),
    ("seals", MAP, "v,D\n\nD,X\n", 2, "",
     "referee: <stdin>:3: move 2: 'X' is not a direction (U, D, L or R)\n"),
    ("snake", BOARD, "rrrd", 0, "ok: score 96, 1 apple, 4 moves; still alive\n", ""),
    ("snake", BOARD, "rr\nr\x1b", 2, "",
     "referee: <stdin>:2: move 4: byte 0x1B is not a direction (u, d, l or r)\n"),
])
def test_verdicts(game, puzzle, moves, status, stdout, stderr):
    done = run("referee", game, puzzle, "-", stdin=moves)
    assert (done.returncode, done.stdout, done.stderr) == (status, stdout, stderr)


def test_json_verdicts():
    assert judge("seals", MAP, "v,D\nv,U") == {
        "status": "wrong", "message": "wrong: move 2: v has drowned", "moves": 2, "bad_move": 2}
    assert judge("snake", BOARD, "rrrdl") == {
        "status": "ok", "message": "ok: score 95, 1 apple, 5 moves; hit a wall", "moves": 5,
        "bad_move": 5, "score": 95, "apples": 1, "ending": "wall"}


@pytest.mark.parametrize("stray", ['"', "\\"])
def test_json_keeps_a_stray_character_as_text(stray):
    verdict = judge("snake", BOARD, stray)
    assert verdict["status"] == "malformed" and f"'{stray}'" in verdict["message"]


def test_seals_trace_stops_before_an_illegal_move():
    trace = json.loads(run("referee", "trace", "seals", MAP, "-", stdin="v,D\nv,U").stdout)
    assert trace["seals"] == {"l": 53, "v": 65, "D": 75}
    assert trace["terrain"][2] == ".#*######################."
    assert trace["frames"] == [{"move": "v,D", "seal": "v", "from": 65, "to": 91, "drowned": True}]
    assert trace["verdict"]["bad_move"] == 2


def test_snake_trace_follows_the_sample():
    trace = json.loads(run("referee", "trace", "snake", BOARD, BOARD.with_suffix(".moves")).stdout)
    assert trace["body"] == [9, 0, 1]
    assert trace["frames"][3] == {"move": "d", "head": 13, "length": 4, "score": 96}
    assert (len(trace["frames"]), trace["frames"][-1]["score"]) == (269, 3531)


def test_bounds_match_the_index():
    for row in index("snake"):
        done = run("referee", "bound", TESTDATA / "snake" / row["board"])
        assert done.stdout == row["bound"] + "\n", row["board"]


@pytest.mark.parametrize("game", ["seals", "snake"])
def test_the_index_lists_every_puzzle(game):
    folder = TESTDATA / game
    listed = [folder / next(iter(row.values())) for row in index(game)]
    assert sorted(listed) == sorted(folder.glob("*/*.txt"))


def test_a_generated_route_wins_its_map(tmp_path):
    puzzle = tmp_path / "map.txt"
    puzzle.write_text(generate("seals", "chain", 5, size=30))
    route = run("referee", "generate", "seals", "chain", "--seed", 5, "--size", 30, "--route")
    assert puzzle.read_text().startswith("30,30\n")
    assert judge("seals", puzzle, route.stdout)["status"] == "ok"


@pytest.mark.parametrize("args, cause", [
    ([], "no command"),
    (["chess", MAP, MAP], "unknown game or command 'chess'"),
    (["seals", MAP], "too few"),
    (["seals", MAP, MAP, "--fast"], "unknown option --fast"),
    (["seals", "-", "-"], "only one"),
    (["seals", MAP, "absent.route"], "absent.route: No such file"),
    (["generate", "seals", "huge"], "unknown family 'huge'"),
    (["generate", "snake", "open", "--size", "1001"], "from 2 to 1000"),
    (["generate", "snake", "open", "--seed"], "--seed takes"),
    (["generate", "snake", "open", "--route"], "for seals"),
])
def test_usage_errors(args, cause):
    done = run("referee", *args)
    assert (done.returncode, done.stdout) == (3, "")
    assert cause in done.stderr
