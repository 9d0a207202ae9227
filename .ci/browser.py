#!/usr/bin/env python3
"""Plays a built site in headless Chromium, and follows the game in its title and on the clipboard.

usage: .ci/browser.py SITE [CHECK...]
"""

import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from browser_page import DESKTOP, PHONE, Point, Tab, chromium, new_profile, serving
from playwright.sync_api import Browser, expect

GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
NINE = [(column, row) for row in range(3) for column in range(3)]


def copied_pattern(tab: Tab) -> str:
    tab.press("Control+c")
    return tab.clipboard()


def population(rle: str) -> int:
    return sum(int(count or 1) for count in re.findall(r"(\d*)o", rle.split("rule")[1].split("\n", 1)[1]))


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
    drawn = copied_pattern(tab)
    assert "bo$2bo$3o!" in drawn, drawn
    tab.press("Space", "Control+c", "Control+c", "Space")
    moved = copied_pattern(tab)
    assert "Gen=" in moved and population(moved) == 5, moved

    tab.press("Shift+L")
    link = tab.clipboard()
    assert link == tab.page.url and "#life/1/" in link, link
    # The reload comes before any timed save, and must not open the link in the address again.
    tab.click((700, 300))
    edited = copied_pattern(tab)
    tab.click((700, 400))
    tab.reload()
    assert population(copied_pattern(tab)) == population(edited) + 1 == 7
    tab.press("2")
    expect(tab.page).to_have_title(result)
    tab.page.close()

    friend = Tab(new_profile(browser, DESKTOP), link)
    friend.expect_title("Life - Shared pattern")
    assert copied_pattern(friend).endswith(moved.split("\n", 1)[1])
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
    assert "bo$2bo$3o!" in copied_pattern(tab)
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
    tab.page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["3o!"], "row.rle"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }""")
    tab.expect_title("Life - row.rle")
    tab.page.evaluate("navigator.clipboard.writeText('#N Pasted boat\\n2o$obo$bo!')")
    tab.press("c", "Control+v")
    tab.expect_title("Life - Pasted boat")
    tab.press("Control+k", *"hunt", "Enter")
    tab.page.wait_for_function("localStorage['ninefold/hunt.json']?.includes('xs4_33')", polling=500)
    tab.press("l")

    second = Tab(profile, address + "#life")
    second.expect_title("Life - Pasted boat")
    expect(tab.page.locator("#message")).to_contain_text("another tab")
    return [tab, second]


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


def main(built: str, *wanted: str) -> None:
    for check in [by_mouse, by_touch, files_and_tabs, offline_and_updated, without_webgl]:
        if wanted and check.__name__ not in wanted:
            continue
        with tempfile.TemporaryDirectory() as scratch:
            site = Path(shutil.copytree(built, Path(scratch) / "games"))
            with serving(site) as address, chromium() as browser:
                faults = [fault for tab in check(browser, address, site) for fault in tab.faults]
        assert not faults, faults
        print(f"browser: {check.__name__.replace('_', ' ')} works", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
