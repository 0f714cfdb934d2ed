"""golf strip and golf bytes."""
import ast
import json
import subprocess
from operator import itemgetter
from pathlib import Path

import pytest
from golf_support import golf, write
from golf_support import in_scratch_folder  # noqa: F401
from support import ROOT


def strip(name, source):
    with open("stripped", "wb") as output:
        done = golf("strip", write(name, source), stdout=output)
    assert (done.returncode, done.stderr) == (0, "")
    return Path("stripped").read_bytes()


@pytest.mark.parametrize("source, stripped", [
    ("int  main ( ) { // why\n  return 0 ; /* a\nb */ }\n", "int main(){return 0;}"),
    ("int/**/x; a - -b + +c - --d; a++ + b; a & &b; a / *p; a / /**/ b; a - > b",
     "int x;a- -b+ +c- --d;a+++b;a& &b;a/ *p;a/b;a- >b"),
    ("""f( "a  // b" , '"' , "\\" /* " , ' ' )""", """f("a  // b",'"',"\\" /* ",' ')"""),
    ('L "a" M u8 \'x\' R "b" "c" 1 return "x"', 'L "a" M u8 \'x\' R "b""c"1 return"x"'),
    ("0xe + 1 + 1e3 + 1 . x ; 1'000 ; . 5 ; . . .", "0xe +1+1e3+1 .x;1'000;. 5;.. ."),
    ("a ? b : ::c ; x < : y ; v< ::T > ; a % > b", "a?b: ::c;x< :y;v<::T>;a% >b"),
    ('<: : x R"(")"_s y R"()"_s ;', '<: :x R"(")"_s y R"()"_s;'),
    ('s = R"x( a\\\n )" // b )x" ;', 's=R"x( a\\\n )" // b )x";'),
    ("in\\\nt a; // b \\\n c\nint d;", "int a;int d;"),
    ("  # import <a//b>  // c\n\n#include \"d\\\"\nint a;\n#if A\nb\nc\n#endif\n",
     "#import<a//b>\n#include\"d\\\"\nint a;\n#if A\nb c\n#endif"),
    ("#define A (x)\n#define B(x) ( x ) /* y\nz */ + \\\n 1\n#define C -1\nA",
     "#define A (x)\n#define B(x)(x)+1\n#define C-1\nA"),
    ("\ufeffint é , $ ;\r\n#define A\r\nx\r\n", "int é,$;\n#define A\nx"),
    ("", ""),
])
def test_cpp(source, stripped):
    assert strip("a.cpp", source) == stripped.encode()


def test_raw_bytes_in_literals_survive():
    assert strip("a.cpp", b'f( "\xff\x01\x85\xa0\t" )') == b'f("\xff\x01\x85\xa0\t")'


def test_a_real_program_compiles_to_the_same_code():
    def assembly(source):
        command = ["g++", "-std=c++20", "-O1", "-I", ROOT, "-S", "-o-", "-xc++", "-"]
        return subprocess.run(command, input=source, capture_output=True, check=True).stdout

    source = (ROOT / "harness/referee/seals_rules.cpp").read_bytes()
    stripped = strip("a.cpp", source)
    assert len(stripped) < 0.9 * len(source) and assembly(stripped) == assembly(source)
    assert strip("a.cpp", stripped) == stripped


@pytest.mark.parametrize("source, stripped", [
    ("# why\nfor x in [1 ,  # one\n    2]:\n\n    if x : print( 'a # b' )\ny = 1\n",
     "for x in[1,2]:\n if x:print('a # b')\ny=1"),
    ("x = 1 if 0 or 0xf else 1 .real or f'{ x !r}' in '' '' 'a'",
     "x=1if 0 or 0xf else 1 .real or f'{ x !r}'in'' '' 'a'"),
])
def test_python(source, stripped):
    assert strip("a.py", source) == stripped.encode()


@pytest.mark.filterwarnings("ignore:invalid decimal literal")
def test_the_workbench_itself_strips_to_the_same_syntax_tree():
    source = "\n".join(path.read_text() for path in (ROOT / "harness/golf").glob("*.py"))
    assert ast.dump(ast.parse(strip("a.py", source))) == ast.dump(ast.parse(source))


@pytest.mark.parametrize("name, source", [
    ("a.cpp", "a\\\nb /* c"), ("a.cpp", 'a\n"b'), ("a.cpp", 'a\nR"x(b)"'), ("a.py", "a\n(b"),
])
def test_what_is_never_closed_is_refused_with_its_line(name, source):
    done = golf("strip", write(name, source))
    assert (done.returncode, done.stdout) == (2, "") and f"{name}:2: " in done.stderr


def test_standard_input():
    assert golf("strip", "-", stdin="int a ;").stdout == "int a;"


def sizes(*args):
    return json.loads(golf("bytes", *args, "--json").stdout)


def test_bytes_ranks_files_and_points_out_waste():
    rows = sizes(write("a.rb", "p 1\r\np 2\r\n"), write("b.py", "'é'"), write("c.cpp", "a  ;"))
    assert list(map(itemgetter("rank", "file", "bytes", "characters", "waste"), rows)) == [
        (1, "b.py", 4, 3, []),
        (1, "c.cpp", 4, 4, ["strip saves 2"]),
        (3, "a.rb", 10, 10, ["final newline", "2 CR"]),
    ]
    assert "final newline, 2 CR" in golf("bytes", "a.rb").stdout


def test_bytes_sets_each_entry_beside_its_reference():
    names = "seals_golf.cpp", "seals.cpp", "snake_golf.cpp", "snake.cpp"
    assert [row["bytes"] for row in sizes()] == [(ROOT / name).stat().st_size for name in names]


def test_bytes_against_a_git_revision():
    write("an entry.rb", "p 1234")
    identity = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for command in ["init"], ["add", "."], [*identity, "commit", "-m", "Start"]:
        subprocess.run(["git", *command], check=True, capture_output=True)
    files = write("an entry.rb", "p 1"), write("new.rb", "p 12")
    assert [row["bytes_at_revision"] for row in sizes(*files, "--rev", "HEAD")] == [6, None]
    assert golf("bytes", files[0], "--rev", "HEAD").stdout.split()[-1] == "-3"
    assert golf("bytes", files[0], "--rev", "no-such").returncode == 2
