#!/usr/bin/env python3
"""Measures the viewer of a built site in headless Chromium.

First, thirty viewers on one page. Then the longest time for which a demanding pattern holds the page up.

It needs Playwright for Python, and Golly's patterns.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from compare import soup
from page import WATCH

sys.path.append(str(Path(__file__).parent.parent / ".ci"))
from browser_page import chromium, serving  # noqa: E402
from browser_viewer import GUN, go_to, page_with, press  # noqa: E402
from playwright.sync_api import Browser  # noqa: E402

FRAME_TIMES = """async () => {
    const times = [];
    while (times.length < 300) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, index) => time - times[index]);
}"""


def thirty(browser: Browser, address: str, site: Path) -> str:
    """All are in sight, and ask for 60 generations a second."""
    style = "<style>ninefold-viewer { float: left; width: 200px; height: 150px }"
    style += "ninefold-viewer::part(controls) { display: none }</style>"
    viewer = f"<ninefold-viewer>#C [[ AUTOSTART ]]\n{GUN}</ninefold-viewer>"
    page = page_with(browser, address, site, style + 30 * viewer)
    time.sleep(3)
    last = page.locator("ninefold-viewer").last.locator("input")
    before = int(last.input_value().replace(",", ""))
    frames = page.evaluate(FRAME_TIMES)
    rate = (int(last.input_value().replace(",", "")) - before) / sum(frames) * 1000
    page.close()
    return f"frames of {statistics.mean(frames):.1f} ms, at worst {max(frames):.0f}; {rate:.0f} generations/s"


def hold_up(browser: Browser, address: str, site: Path, pattern: Path, generation: int) -> str:
    shutil.copy(pattern, site / "pattern")
    page = page_with(browser, address, site, "")
    page.evaluate(WATCH)
    page.evaluate("document.body.innerHTML = '<ninefold-viewer src=pattern></ninefold-viewer>'")
    viewer, start = page.locator("ninefold-viewer"), time.monotonic()
    go_to(viewer, generation)
    seconds = time.monotonic() - start
    press(viewer, "Play", *["Faster"] * 10)
    time.sleep(5)
    longest = page.evaluate("longest")
    page.close()
    return f"generation {generation:,} in {seconds:.1f} s; longest task {longest:.0f} ms (0 if under 50)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path, help="written by .ci/web")
    parser.add_argument("--patterns", type=Path, default=Path("/usr/share/golly/Patterns"))
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        site = Path(shutil.copytree(args.site, Path(scratch) / "site"))
        (large := Path(scratch) / "soup.rle").write_text(soup(1024, "B3/S23"))
        with serving(site) as address:
            print(f"{'thirty guns':20}{thirty(browser, address, site)}")
            for name, path, generation in [
                ("a 1024² soup", large, 1000),
                ("a metapixel", next(args.patterns.rglob("metapixel-g*")), 10**9),
                ("a demonoid", next(args.patterns.rglob("demonoid-c*")), 10**5),
            ]:
                print(f"{name:20}{hold_up(browser, address, site, path, generation)}", flush=True)


if __name__ == "__main__":
    main()
