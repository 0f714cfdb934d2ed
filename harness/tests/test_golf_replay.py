"""golf replay: in the terminal, and as HTML and SVG in a real browser."""
import json
import os
import pty
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from golf_support import ENTRIES, environment, golf, wait_until, write
from golf_support import in_scratch_folder  # noqa: F401
from support import BUILD, ROOT, TESTDATA, run

SEALS = "seals", "examples/example-2"
SNAKE = "snake", TESTDATA / "snake/examples/example.txt", TESTDATA / "snake/examples/example.moves"


def test_piped_it_prints_the_start_the_end_and_the_verdict():
    done = golf("replay", "seals", write("a.txt", "6,3\n......\n.D#*a.\n......\n"))
    assert done.stdout.splitlines() == [
        "......", ".D#*a.", "......", "move 0/1",
        "......", ".##Da.", "......", "move 1/1  D,R", "ok: 1 move"]


def test_it_shows_an_entry_or_moves_from_standard_input():
    assert "score 98" in golf("replay", *SNAKE[:2], "--entry", ENTRIES / "snake_greedy.py").stdout
    done = golf("replay", *SEALS, "-", stdin="a,U\na,D\n")
    assert done.returncode == 1 and "move 2: a has drowned" in done.stdout


def test_on_a_terminal_it_animates_within_the_screen():
    board = write("wide.txt", "2 90\n" + "." * 89 + "+\n" + "." * 90 + "\n")
    screen, terminal = pty.openpty()
    size = {"TERM": "xterm-256color", "COLUMNS": "40", "LINES": "20"}
    command = [BUILD / "golf", "replay", "snake", board, write("moves", "r" * 88), "--speed", "200"]
    shown = b""
    with subprocess.Popen(command, stdout=terminal, env={**environment(), **size}):
        os.close(terminal)
        with suppress(OSError):  # how a terminal says that the program has closed it
            while chunk := os.read(screen, 1 << 16):
                shown += chunk
    os.close(screen)
    first, *_, last = shown.split(b"move ")[:-1]
    assert b"+ " not in first and b"@" in first and b"@" in last
    assert b"move 88/88  r  score 12" in shown


def test_an_unsolvable_map_has_nothing_to_show():
    done = golf("replay", "seals", "rules/edge-drowns")
    assert (done.returncode, done.stdout) == (1, "") and "no answer" in done.stderr


def test_only_an_earlier_replay_is_overwritten():
    write("entry.cpp", "mine"), write("page.html", "mine")
    Path("link.svg").symlink_to("entry.cpp")
    for name in "entry.cpp", "page.html", "link.svg":
        assert golf("replay", *SEALS, "-o", name).returncode == 2
        assert Path(name).read_text() == "mine"
    for name in ["new.html", "new.svg"] * 2:
        assert golf("replay", *SEALS, "-o", name).returncode == 0


@pytest.fixture(scope="module")
def browser():
    driver = shutil.which("chromedriver") or pytest.skip("chromedriver is not on PATH")
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    flags = ("headless disable-gpu disable-quic no-first-run disable-background-networking"
             " disable-component-update disable-sync window-size=1000,800").split()
    for flag in flags + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(service=Service(driver), options=options) as chrome:
        yield chrome


class Page:
    def __init__(self, browser, *replay):
        golf("replay", *replay, "-o", "page.html")
        self.browser = browser
        browser.get(Path("page.html").absolute().as_uri())
        self.wait(lambda: self["move"].text)

    def __getitem__(self, name):
        return self.browser.find_element("id", name)

    def wait(self, condition):
        wait_until(condition)
        assert self.browser.get_log("browser") == []

    def press(self, *names):
        from selenium.webdriver.common.keys import Keys

        keys = (getattr(Keys, name, name) for name in names)
        self.browser.find_element("tag name", "body").send_keys(*keys)

    def slide(self, move):
        script = "arguments[0].value = arguments[1]; arguments[0].oninput()"
        self.browser.execute_script(script, self["slider"], move)

    def body(self, width):
        points = self.browser.execute_script(
            "return [...document.querySelector('polyline').points].map(it => [it.x, it.y])")
        return [int(y // 20 * width + x // 20) for x, y in points]


def test_the_page_follows_the_referee_under_every_control(browser):
    trace = json.loads(run("referee", "trace", *SNAKE).stdout)
    trail = trace["body"] + [frame["head"] for frame in trace["frames"]]
    page = Page(browser, *SNAKE)

    def assert_at(move):
        frame = trace["frames"][move - 1] if move else {"score": 0, "length": 3}
        assert page["move"].text == f"move {move}/269"
        assert page["score"].text == f"score {frame['score']}"
        assert page.body(width=9) == trail[:move + 3][-frame["length"]:]

    assert_at(0)
    for action, move in [
        (page["forward"].click, 1), (lambda: page.press("RIGHT"), 2),
        (lambda: page.press("SHIFT", "RIGHT"), 12), (page["back"].click, 11),
        (lambda: page.slide(200), 200), (lambda: page.press("LEFT"), 199),
        (lambda: page.press("END", "RIGHT"), 269), (page["first"].click, 0),
    ]:
        action()
        assert_at(move)
    page["play"].click()
    page.wait(lambda: page["move"].text != "move 0/269")
    page.press("SPACE")
    assert page["play"].text == "Play"
    assert_at(int(page["slider"].get_attribute("value")))
    assert not page["failure"].is_displayed()


@pytest.mark.parametrize("game, moves, label, ringed", [
    (SEALS, "a,U\na,D\nD,U\n", "Failing move 2", False),
    (SEALS, "m,R\nb,L\n", "Failing move 2", True),
    (SNAKE[:2], "ru", "Fatal move 2", True),
])
def test_the_failing_move_is_marked(browser, game, moves, label, ringed):
    page = Page(browser, *game, write("moves", moves))
    assert page["failure"].text == label and page["mark"].is_displayed()
    page.press("f")
    assert page["move"].text == "move 2/2"
    assert len(browser.find_elements("css selector", "#tape .bad")) == 1
    assert (page["ring"].get_attribute("visibility") == "visible") == ringed


def test_names_and_moves_stay_text(browser):
    name = shutil.copy(SNAKE[1], "<img src=x onerror=alert(1)> $GAME &amp;.txt")
    page = Page(browser, "snake", name, write("moves", "</script><b>"))
    assert browser.find_element("tag name", "h1").text.endswith(Path(name).stem)
    assert "malformed" in page["verdict"].text
    assert not browser.find_elements("css selector", "img, b")


def test_ten_thousand_moves_stay_small_and_play_to_the_end(browser):
    board = write("big.txt", "100 100\n" + ("+" * 100 + "\n" + "." * 100 + "\n") * 50)
    sweep = "r" * 98 + "d" + "l" * 98 + "d"
    moves = (sweep * 50)[:-1] + "l" + "u" * 99 + "r"
    page = Page(browser, "snake", board, write("moves", moves), "--speed", 20000)
    assert Path("page.html").stat().st_size < 100_000
    page["play"].click()
    page.wait(lambda: page["move"].text == "move 10000/10000")
    assert len(page.body(width=100)) > 4900


@pytest.mark.parametrize("game", ["seals", "snake"])
def test_the_pictures_in_the_docs_move_inside_an_img(browser, game):
    write("page.html", f'<img src="{(ROOT / "docs" / game).as_uri()}.svg">')
    browser.get(Path("page.html").absolute().as_uri())
    picture = browser.find_element("tag name", "img")
    first = picture.screenshot_as_png
    wait_until(lambda: picture.screenshot_as_png != first)


def test_the_svg_puts_each_seal_where_the_referee_does(browser):
    route = write("route", "m,R\nb,L\nD,U\nD,R\nD,D\nD,L\n")
    golf("replay", *SEALS, route, "-o", "a.svg", "--speed", 1)
    trace = json.loads(run("referee", "trace", "seals", TESTDATA / f"seals/{SEALS[1]}.txt",
                           route).stdout)
    browser.get(Path("a.svg").absolute().as_uri())
    places = trace["seals"]
    for move, frame in enumerate(trace["frames"], 1):
        places[frame["seal"]] = frame["to"]
        assert places == browser.execute_script("""
            document.documentElement.pauseAnimations();
            document.documentElement.setCurrentTime(1 + arguments[0]);
            return Object.fromEntries([...document.querySelectorAll(".head")].map(head => {
              const {e, f} = head.transform.animVal[0].matrix;
              return [head.textContent, Math.floor(f / 20) * 9 + Math.floor(e / 20)];
            }))""", move)
