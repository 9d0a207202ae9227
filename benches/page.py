#!/usr/bin/env python3
"""Measures a built site in headless Chromium.

First, how long a link takes to move, on a slow connection and processor. Then the time that a 1024² soup
takes to go to a generation, and the share of one native thread's speed that this is. Then the longest time
for which each kind of work holds the page's thread.

It needs Playwright for Python, and Golly's patterns.
"""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

from compare import run, soup

sys.path.append(str(Path(__file__).parent.parent / ".ci"))
from browser_page import PHONE, Tab, chromium, new_profile, serving  # noqa: E402
from browser_viewer import GLIDER, GUN, link_to  # noqa: E402
from playwright.sync_api import Browser  # noqa: E402

# About a second's work for each, where it does not settle sooner.
SOUPS = {
    "B3/S23": 30_000,
    "B3/S23:T1024,1024": 20_000,
    "B36/S23": 20_000,
    "B3678/S34678": 15_000,
    "B37/S2-i34q": 8_000,
}
NETWORK = {"offline": False, "latency": 40, "downloadThroughput": 10e6 / 8, "uploadThroughput": 10e6 / 8}
WHEN_MOVING = """() => {
    const generation = document.querySelector("ninefold-viewer")?.shadowRoot?.querySelector("input").value;
    return generation > 0 && performance.now();
}"""
FASTEST = ["]"] * 11
# The browser reports only tasks of 50 ms or more.
WATCH = """() => {
    window.longest = 0;
    const note = (list) => list.getEntries().forEach((task) => (longest = Math.max(longest, task.duration)));
    new PerformanceObserver(note).observe({ type: "longtask" });
}"""
# From the last key until there is no more work to do between frames.
TIME = """() => {
    addEventListener("keydown", () => ([pressed, done] = [performance.now(), 0]), true);
    const usual = page.workBetweenFrames;
    const timed = (work) => () => work() || ((done ||= performance.now()), false);
    page.workBetweenFrames = (work) => usual(timed(work));
    window.pressed = window.done = 0;
}"""


def seconds_until_moving(browser: Browser, link: str) -> float:
    with new_profile(browser, PHONE) as profile:
        page = profile.new_page()
        devtools = profile.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", NETWORK)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(link, wait_until="commit")
        return float(page.wait_for_function(WHEN_MOVING).json_value()) / 1000


def open_pattern(tab: Tab, path: Path) -> None:
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Control+o")
    chooser.value.set_files(path)
    tab.page.wait_for_function("!document.title.includes('Gosper')")
    tab.press("r")


def write_soup(folder: Path, side: int, rule: str) -> Path:
    path = folder / "soup.rle"
    path.write_text(soup(side, rule))
    return path


def speed(args: argparse.Namespace, tab: Tab, path: Path, generations: int) -> str:
    open_pattern(tab, path)
    tab.page.evaluate(TIME)
    times = []
    for _ in range(3):
        tab.press("r", "g")
        tab.page.keyboard.type(str(generations))
        # Reset is followed by an autosave.
        time.sleep(3)
        tab.page.keyboard.press("Enter")
        tab.page.wait_for_function("done", polling=500)
        times.append(tab.page.evaluate("(done - pressed) / 1000"))
        tab.press("Control+c")
        assert f"Gen={generations}\n" in tab.clipboard()
    runs = [[args.binary, "run", path, "-g", count, "--threads", 1] for count in (0, generations)]
    loading, whole = (min(run(command)[0] for _ in range(3)) for command in runs)
    shares = ", ".join(f"{(whole - loading) / seconds:.2f}" for seconds in times)
    return f"{generations:8,} generations: native {whole - loading:.2f} s, shares {shares}"


def freeze(args: argparse.Namespace, tab: Tab, path: Path | None, keys: list[str]) -> str:
    if path:
        open_pattern(tab, path)
    tab.page.evaluate(WATCH)
    tab.press(*keys)
    time.sleep(args.seconds)
    return f"{tab.page.evaluate('longest'):5.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path, help="written by .ci/web, without --quick")
    parser.add_argument("binary", help="an optimised build of ninefold")
    parser.add_argument("--patterns", type=Path, default=Path("/usr/share/golly/Patterns"))
    parser.add_argument("--seconds", type=float, default=8, help="for which each kind of work is watched")
    parser.add_argument("--size", type=int, nargs=2, default=PHONE, help="of the page, in pixels")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch, serving(args.site) as address, chromium() as browser:

        def open_tab(place: str) -> Tab:
            for profile in browser.contexts:
                profile.close()
            return Tab(new_profile(browser, args.size), f"{address}#{place}")

        links = {"a glider": GLIDER, "a gun": GUN, "a soup": soup(200, "B3/S23")}
        for name, pattern in {**links, "a soup under HighLife": soup(50, "B36/S23")}.items():
            times = [seconds_until_moving(browser, address + link_to(pattern)) for _ in range(3)]
            print(f"a link to {name:26}moves after {statistics.mean(times):.2f} s, at worst {max(times):.2f}")

        for rule, generations in SOUPS.items():
            path = write_soup(Path(scratch), 1024, rule)
            print(f"{rule:36}{speed(args, open_tab('life'), path, generations)}", flush=True)

        small = write_soup(Path(scratch), 1024, "B3/S23")
        metapixel, demonoid = (next(args.patterns.rglob(name)) for name in ("metapixel-g*", "demonoid-c*"))
        for work, place, file, keys in [
            ("the opening gun", "life", None, []),
            ("a soup at Fastest", "life", small, [*FASTEST, "Space"]),
            ("its census", "life", small, ["k"]),
            ("copying it", "life", small, ["Control+c"]),
            ("a metapixel at Fastest", "life", metapixel, [*FASTEST, "Space"]),
            ("a demonoid at Fastest", "life", demonoid, [*FASTEST, "Space"]),
            ("the duel's hint", "duel", None, ["h"]),
            ("setting the day's puzzle", "puzzles", None, ["d"]),
        ]:
            print(f"{work:36}{freeze(args, open_tab(place), file, keys)}", flush=True)


if __name__ == "__main__":
    main()
