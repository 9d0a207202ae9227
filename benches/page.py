#!/usr/bin/env python3
"""Measures a built site in headless Chromium.

First, the generations that a 1024² soup reaches at Fastest, and the share of one native thread's speed that
this is. Then the longest time for which each kind of work holds the page's thread.

It needs Playwright for Python, and Golly's patterns.
"""

import argparse
import re
import sys
import tempfile
import time
from pathlib import Path

from compare import run, soup

sys.path.append(str(Path(__file__).parent.parent / ".ci"))
from browser_page import PHONE, Tab, chromium, new_profile, serving  # noqa: E402

FASTEST = ["]"] * 11
# The browser reports only tasks of 50 ms or more.
WATCH = """() => {
    window.longest = 0;
    const note = (list) => list.getEntries().forEach((task) => (longest = Math.max(longest, task.duration)));
    new PerformanceObserver(note).observe({ type: "longtask" });
}"""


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


def speed(args: argparse.Namespace, tab: Tab, path: Path) -> str:
    open_pattern(tab, path)
    tab.press(*FASTEST)
    start = time.time()
    tab.page.keyboard.press("Space")
    time.sleep(args.seconds)
    tab.page.keyboard.press("Space")
    seconds = time.time() - start
    tab.settle()
    tab.press("Control+c")
    generations = int(re.findall(r"Gen=(\d+)", tab.clipboard())[0])
    runs = [[args.binary, "run", path, "-g", count, "--threads", 1] for count in (0, generations)]
    loading, whole = (min(run(command)[0] for _ in range(3)) for command in runs)
    return f"{generations:8,} generations in {seconds:.2f} s, share {(whole - loading) / seconds:.2f}"


def freeze(args: argparse.Namespace, tab: Tab, path: Path | None, keys: list[str]) -> str:
    if path:
        open_pattern(tab, path)
    tab.page.evaluate(WATCH)
    tab.press(*keys)
    time.sleep(4 * args.seconds)
    return f"{tab.page.evaluate('longest'):5.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path, help="written by .ci/web, without --quick")
    parser.add_argument("binary", help="an optimised build of ninefold")
    parser.add_argument("--patterns", type=Path, default=Path("/usr/share/golly/Patterns"))
    parser.add_argument("--seconds", type=float, default=2)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch, serving(args.site) as address, chromium() as browser:

        def open_tab(place: str) -> Tab:
            for profile in browser.contexts:
                profile.close()
            return Tab(new_profile(browser, PHONE), f"{address}#{place}")

        for rule in ("B3/S23", "B3/S23:T1024,1024", "B36/S23", "B3678/S34678", "B37/S2-i34q"):
            path = write_soup(Path(scratch), 1024, rule)
            print(f"{rule:36}{speed(args, open_tab('life'), path)}", flush=True)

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
