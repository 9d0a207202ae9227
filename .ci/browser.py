#!/usr/bin/env python3
"""Plays a built site in Chromium and Firefox, and follows the game in its title and on the clipboard.

Firefox needs a display, such as xvfb-run's. So does the check in_webkit, which runs only if it is named.

PROGRAM is a build of ninefold, which is run as the server of a live game.

usage: .ci/browser.py SITE PROGRAM [CHECK...]
"""

import base64
import gzip
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import browser_friends
import browser_storage
import browser_viewer
import browser_webdriver
from browser_page import DESKTOP, PATIENCE_MS, PHONE, Point, Tab, chromium, new_profile, population, serving
from playwright.sync_api import Browser, expect

GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
COMMAND_FIELD = (640, 180)
PLAY_IT = (478, 599)
NINE = [(column, row) for row in range(3) for column in range(3)]


def draw_glider(choose: Callable[[Point], None]) -> None:
    """On a cleared canvas, whose cells are 16 pixels wide."""
    for x, y in GLIDER:
        choose((200 + 16 * x, 300 + 16 * y))


def play_to_the_end(tab: Tab, choose: Callable[[Point], None], corner: Point, pitch: float) -> None:
    for column, row in NINE:
        choose((corner[0] + pitch * column, corner[1] + pitch * row))
        expect(tab.page).not_to_have_title(re.compile("O to move"))
    expect(tab.page).to_have_title(re.compile("Tic-tac-toe - (X wins|O wins|Draw)"))


def by_mouse(browser: Browser, address: str, _: Path) -> list[Tab]:
    tab = Tab(new_profile(browser, DESKTOP), address)
    tab.click((830, 420))
    tab.expect_title("Tic-tac-toe - X to move")
    play_to_the_end(tab, tab.click, (561, 178), 207)
    result = tab.page.title()
    tab.page.go_back()
    tab.expect_title("")

    tab.press("1", "c")
    draw_glider(tab.click)
    drawn = tab.copied_pattern()
    assert "bo$2bo$3o!" in drawn, drawn
    tab.press("Space", "Control+c", "Control+c", "Space")
    moved = tab.copied_pattern()
    assert "Gen=" in moved and population(moved) == 5, moved

    link = tab.copy("Shift+L")
    assert link.startswith(address + "#life/1/") and tab.page.url == address + "#life", link
    # The reload comes before any timed save.
    tab.click((700, 300))
    edited = tab.copied_pattern()
    tab.click((700, 400))
    tab.reload()
    assert population(tab.copied_pattern()) == population(edited) + 1 == 7
    tab.press("2")
    expect(tab.page).to_have_title(result)
    tab.page.close()

    friend = Tab(new_profile(browser, DESKTOP), link)
    friend.expect_title("Life - Shared pattern")
    assert friend.copied_pattern().endswith(moved.split("\n", 1)[1])
    return [tab, friend]


def by_touch(browser: Browser, address: str, _: Path) -> list[Tab]:
    tab = Tab(new_profile(browser, PHONE, is_touched=True), address)
    tab.tap((195, 560))
    tab.expect_title("Tic-tac-toe - X to move")
    play_to_the_end(tab, tab.tap, (77, 262), 118)

    for button in [(50, 26), (195, 220), (218, 26)]:  # Menu, Life and Clear
        tab.tap(button)
    tab.expect_title("Life - Untitled")
    draw_glider(tab.tap)
    tab.touch([(150, 500)], [(150, 520)], [(150, 520), (250, 520)], [(100, 560), (300, 560)])
    assert "bo$2bo$3o!" in tab.copied_pattern()
    return [tab]


def files_and_tabs(browser: Browser, address: str, _: Path) -> list[Tab]:
    profile = new_profile(browser, DESKTOP)
    tab = Tab(profile, address + "#life")
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Control+o")
    chooser.value.set_files({"name": "<i>block.rle", "mimeType": "", "buffer": b"2o$2o!"})
    tab.expect_title("Life - <i>block.rle")
    for keys, start in [(["Control+s", "Enter"], b"#"), (["Control+e", "Enter", "Enter"], b"GIF89a")]:
        with tab.page.expect_download() as download:
            tab.press(*keys)
        assert download.value.path().read_bytes().startswith(start)
    tab.drop("row.rle", "'3o!'")
    tab.page.evaluate("navigator.clipboard.writeText('#N Pasted boat\\n2o$obo$bo!')")
    tab.press("c", "Control+v")
    tab.expect_title("Life - Pasted boat")
    tab.press("Control+k", *"hunt", "Enter")
    tab.page.wait_for_function(
        "new TextDecoder().decode(page.readStored('hunt.json')).includes('xs4_33')", polling=500
    )
    tab.press("l")

    second = Tab(profile, address + "#life")
    second.expect_title("Life - Pasted boat")
    expect(tab.page.locator("#message")).to_contain_text("another tab")
    return [tab, second]


def game_records(browser: Browser, address: str, _: Path) -> list[Tab]:
    tab = Tab(new_profile(browser, DESKTOP), address + "#tictactoe")
    tab.page.evaluate("navigator.clipboard.writeText('4455667')")
    tab.press("Control+v")
    tab.expect_title("Tic-tac-toe - X wins")
    with tab.page.expect_download() as download:
        tab.press("Control+s", "Enter")
    tab.press("n", "1")
    tab.drop("game.sgf", repr(download.value.path().read_text()), "Tic-tac-toe - X wins")
    assert tab.copy("Control+c") == "4455667"
    return [tab]


def offline_and_updated(browser: Browser, address: str, site: Path) -> list[Tab]:
    profile = new_profile(browser, PHONE)
    tab = Tab(profile, address + "#tictactoe")
    tab.press("1", "s")
    tab.page.wait_for_function("navigator.serviceWorker.controller")

    (old,) = site.glob("app-*")
    old.rename(site / "app-1")
    for file in [site / "index.html", site / "offline.js"]:
        file.write_text(file.read_text().replace(old.name, "app-1"))
    tab.page.evaluate("""async () => {
        const changed = new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));
        await (await navigator.serviceWorker.ready).update();
        await changed;
    }""")
    shutil.rmtree(site)
    profile.set_offline(True)
    tab.reload()
    assert "app-1/" in tab.page.content()
    tab.expect_title("Life - Random soup")
    return [tab]


def without_webgl(browser: Browser, address: str, _: Path) -> list[Tab]:
    page = browser.new_page()
    page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page.goto(address)
    expect(page.locator("#message")).to_contain_text("it has no WebGL 2")
    return []


def back_and_forward(browser: Browser, address: str, _: Path) -> list[Tab]:
    tab = Tab(new_profile(browser, DESKTOP), address)
    page = tab.page

    def steps() -> int:
        return int(page.evaluate("navigation.currentEntry.index"))

    for _round in range(2):
        tab.press("2", "F1", "Escape", "Escape")
        tab.expect_place("")
        assert steps() == 0
    page.go_forward()
    tab.expect_title("Tic-tac-toe - X to move")

    # With the help still open, the key would not reach the board.
    tab.press("F1")
    page.go_back()
    tab.settle()
    tab.press("Numpad5")
    game = tab.copy("Shift+L")
    assert page.url == address + "#tictactoe" and steps() == 1
    assert b"[1,1]" in gzip.decompress(base64.urlsafe_b64decode(game.rsplit("/", 1)[1] + "==")), game

    # A link to the screen that is showing adds no step, and one to another adds one.
    page.goto(game)
    tab.expect_place("tictactoe")
    assert steps() == 1
    page.goto(address + "#duel")
    expect(page).to_have_title(re.compile("Duel"))
    for title in ["Tic-tac-toe", "Ninefold$"]:
        page.go_back()
        expect(page).to_have_title(re.compile(title))
    return [tab]


def typing_after_touch(browser: Browser, address: str, _: Path) -> list[Tab]:
    """As on a laptop with a touch screen, whose browser calls itself a desktop's."""
    profile = new_profile(browser, DESKTOP, is_touched=True)
    tab = Tab(profile, address + "#life")
    tab.press("Control+k")
    tab.touch([COMMAND_FIELD])
    assert tab.page.evaluate("document.activeElement.tagName") == "INPUT"
    tab.press(*"ranx", "Backspace", *"dom soup", "Enter")
    tab.expect_title("Life - Random soup")
    tab.press("2")
    tab.expect_title("Tic-tac-toe - X to move")
    return [tab]


def predecessor(browser: Browser, address: str, _: Path) -> list[Tab]:
    tab = Tab(new_profile(browser, DESKTOP), address + "#life")
    tab.drop("block.rle", "'2o$2o!'")
    tab.press("Control+k", *"what came", "Enter")
    # Play it is disabled until the search has come back from its web worker.
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while "What came before" not in tab.page.title():
        assert time.monotonic() < deadline, "nothing was found"
        tab.click(PLAY_IT)
    return [tab]


def by_screen_reader(browser: Browser, address: str, _: Path) -> list[Tab]:
    tab = Tab(new_profile(browser, DESKTOP), address)
    log = tab.page.get_by_role("log")

    def press(name: str) -> None:
        tab.page.get_by_role("button", name=re.compile(name)).first.dispatch_event("click")
        tab.settle()

    press("Turn on support")
    press("^Tic-tac-toe")
    press("top left: empty")
    expect(log).to_contain_text("top left: X")
    expect(log).to_contain_text(": O")
    while "to move" in tab.page.title():
        press(": empty")
        expect(tab.page).not_to_have_title(re.compile("O to move"))
    expect(log).to_contain_text(re.compile("win|draw", re.IGNORECASE))
    return [tab]


CHROMIUM_CHECKS = [
    by_mouse,
    by_touch,
    by_screen_reader,
    typing_after_touch,
    back_and_forward,
    files_and_tabs,
    game_records,
    predecessor,
    browser_storage.large_pattern,
    browser_storage.full_storage,
    browser_storage.backup,
    browser_storage.files_of_earlier_releases,
    browser_friends.by_message,
    offline_and_updated,
    without_webgl,
    *browser_viewer.CHECKS,
]


def in_chromium(check: Callable[[Browser, str, Path], list[Tab]]) -> Callable[[str, Path], None]:
    def run(address: str, site: Path) -> None:
        with chromium() as browser:
            faults = [fault for tab in check(browser, address, site) for fault in tab.faults]
        assert not faults, faults

    return run


def main(built: str, program: str, *wanted: str) -> None:
    checks = {check.__name__: in_chromium(check) for check in CHROMIUM_CHECKS}
    checks["live_game"] = lambda _, site: browser_friends.live_game(program, site)
    checks["in_firefox"] = lambda address, _: browser_webdriver.play(browser_webdriver.firefox, address)
    checks["viewer_in_firefox"] = lambda address, _: browser_webdriver.view_in_firefox(address)
    if "in_webkit" in wanted:
        checks["in_webkit"] = lambda address, _: browser_webdriver.play(browser_webdriver.webkit, address)
    for name in wanted or checks:
        with tempfile.TemporaryDirectory() as scratch:
            site = Path(shutil.copytree(built, Path(scratch) / "games"))
            with serving(site) as address:
                checks[name](address, site)
        print(f"browser: {name.replace('_', ' ')} works", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
