"""golf submit: the answer's text, and its link, decoded."""
import base64
import json
import re
import subprocess
import sys
from pathlib import Path

from golf_support import ENTRIES, edited, golf, write
from golf_support import in_scratch_folder  # noqa: F401
from support import BUILD, ROOT, TESTDATA


def linked_state(answer):
    (encoded,) = re.findall(r"\(https://godbolt\.org/clientstate/([A-Za-z0-9]+)\)", answer)
    return json.loads(base64.b64decode(encoded, validate=True))


def test_the_answer_holds_heading_code_annotation_and_a_working_link():
    annotated = edited("seals_bfs.cpp", ("#include <set>", "#include <set>  // ``` é?>"),
                       name="my.annotated.cpp")
    code = golf("strip", annotated).stdout
    done = golf("submit", "seals", write("my.cpp", code), "--compiler", "g++ -w")
    version = subprocess.check_output(["g++", "-dumpfullversion"], text=True).strip()
    assert done.returncode == 0
    assert done.stdout.startswith(
        f"# C++ (gcc {version}, `-w`), {len(code)} bytes\n\n```lang-cpp\n{code}\n```\n")
    assert done.stdout.endswith(f"````lang-cpp\n{Path(annotated).read_text()}````\n")
    (session,) = linked_state(done.stdout)["sessions"]
    (executor,) = session["executors"]
    assert (session["language"], session["source"]) == ("c++", code)
    assert executor["compiler"] == {"id": "g" + "".join(version.split(".")[:2]), "options": "-w"}
    assert executor["stdin"] == (TESTDATA / "seals/examples/example-2.txt").read_text()


def test_a_puzzle_that_must_be_a_file_is_one_in_the_link():
    answer = golf("submit", "snake", "--compiler", "g++ -O2").stdout
    state = linked_state(answer)
    (tree,) = state["trees"]
    (executor,) = tree["executors"]
    editors = {session["id"]: session["source"] for session in state["sessions"]}
    assert {file["filename"]: editors[file["editorId"]] for file in tree["files"]} == {
        "example.cpp": (ROOT / "snake_golf.cpp").read_text(),
        executor["arguments"]: (TESTDATA / "snake/examples/example.txt").read_text(),
    }
    assert (ROOT / "docs/snake_golf.annotated.cpp").read_text() in answer


def test_a_python_entry():
    entry = edited("seals_bfs.py", ("the corner", "é ??? >>> ~~~"))
    answer = golf("submit", "seals", entry).stdout
    major, minor = sys.version_info[:2]
    (session,) = linked_state(answer)["sessions"]
    assert answer.startswith(f"# Python {major}.{minor}, {Path(entry).stat().st_size} bytes\n")
    assert (session["language"], session["source"]) == ("python", Path(entry).read_text())
    assert session["executors"][0]["compiler"]["id"] == f"python{major}{minor}"


def test_nothing_is_printed_unless_the_check_passes():
    done = golf("submit", "seals", write("a.py", "print('D,R')"))
    assert (done.returncode, done.stdout) == (1, "") and "wrong" in done.stderr


def test_a_stale_annotation_is_left_out():
    write("seals_bfs.annotated.cpp", "int main() {}  // an older idea")
    done = golf("submit", "seals", edited("seals_bfs.cpp"))
    assert done.returncode == 0 and "older" not in done.stdout and "left out" in done.stderr
    done = golf("submit", "seals", "seals_bfs.cpp", "--annotated", "seals_bfs.annotated.cpp")
    assert (done.returncode, done.stdout) == (1, "")


def test_bytes_that_a_page_would_lose_come_as_a_hex_dump():
    code = (ENTRIES / "seals_bfs.cpp").read_bytes() + b"//\xff\x01"
    done = golf("submit", "seals", write("a.cpp", code))
    assert bytes.fromhex(done.stdout.split("```lang-none")[1].strip("`\n")) == code
    assert "godbolt" not in done.stdout and "not UTF-8" in done.stderr


def test_another_language_is_named_by_options():
    write("a.sh", f"exec '{BUILD}/seals'")
    done = golf("submit", "seals", "a.sh", "--run", "sh", "--title", "Dash", "--explorer", "x:y1")
    (session,) = linked_state(done.stdout)["sessions"]
    assert done.stdout.startswith("# Dash, ")
    assert (session["language"], session["executors"][0]["compiler"]["id"]) == ("x", "y1")
