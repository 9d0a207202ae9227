#!/usr/bin/env python3
"""Measures the viewer of a built site in headless Chromium.

First, how long a link takes to move on a slow connection and processor. Then thirty viewers on one page. Then
the longest time for which a demanding pattern holds the page's thread.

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
from browser_page import PHONE, chromium, new_profile, serving  # noqa: E402
from browser_viewer import GLIDER, GUN, go_to, link_to, page_with, press  # noqa: E402
from playwright.sync_api import Browser  # noqa: E402

NETWORK = {"offline": False, "latency": 40, "downloadThroughput": 10e6 / 8, "uploadThroughput": 10e6 / 8}
WHEN_MOVING = """() => {
    const generation = document.querySelector("ninefold-viewer")?.shadowRoot?.querySelector("input").value;
    return generation > 0 && performance.now();
}"""
FRAME_TIMES = """async () => {
    const times = [];
    while (times.length < 300) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, index) => time - times[index]);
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
        links = {"glider": GLIDER, "gun": GUN, "soup": soup(200, "B3/S23"), "HighLife": soup(50, "B36/S23")}
        with serving(site) as address:
            for name, pattern in links.items():
                times = [seconds_until_moving(browser, address + link_to(pattern)) for _ in range(3)]
                print(f"link, {name:14}moves after {statistics.mean(times):.2f} s, at worst {max(times):.2f}")
            print(f"{'thirty guns':20}{thirty(browser, address, site)}")
            for name, path, generation in [
                ("a 1024² soup", large, 1000),
                ("a metapixel", next(args.patterns.rglob("metapixel-g*")), 10**9),
                ("a demonoid", next(args.patterns.rglob("demonoid-c*")), 10**5),
            ]:
                print(f"{name:20}{hold_up(browser, address, site, path, generation)}", flush=True)


if __name__ == "__main__":
    main()
