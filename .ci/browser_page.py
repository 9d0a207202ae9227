"""A built site in headless Chromium, and a hand to work it."""

import functools
import http.server
import re
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, BrowserType, expect, sync_playwright

Point = tuple[float, float]

DESKTOP = (1280, 800)
PHONE = (390, 844)
PATIENCE_MS = 90_000
# Waits for as many frames as input takes to show, however slow they are.
SETTLE = "async () => { for (let n = 7; n--;) await new Promise(requestAnimationFrame) }"


def population(rle: str) -> int:
    return sum(int(count or 1) for count in re.findall(r"(\d*)o", rle.split("rule")[1].split("\n", 1)[1]))


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass

    def handle(self) -> None:
        # A page may be closed in the middle of a download.
        with suppress(ConnectionError):
            super().handle()

    def send_head(self) -> Any:
        """Sends the gzipped copy of a file that has one, as a real host would compress it."""
        path = Path(self.translate_path(self.path))
        if not (packed := path.with_name(path.name + ".gz")).is_file():
            return super().send_head()
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        return packed.open("rb")


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    """Gives the address. The site is in a sub-folder, and is sent with no special headers."""
    handler = functools.partial(QuietHandler, directory=str(folder.resolve().parent))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{folder.resolve().name}/"
        server.shutdown()


def launch(kind: BrowserType) -> Browser:
    flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"]
    return kind.launch(executable_path=shutil.which("chromium"), args=flags)


@contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield launch(playwright.chromium)


def new_profile(browser: Browser, size: tuple[int, int], is_touched: bool = False) -> BrowserContext:
    profile = browser.new_context(
        viewport={"width": size[0], "height": size[1]},
        has_touch=is_touched,
        is_mobile=is_touched and size == PHONE,
        permissions=["clipboard-read", "clipboard-write"],
    )
    profile.set_default_timeout(PATIENCE_MS)
    return profile


class Tab:
    def __init__(self, profile: BrowserContext, address: str, waits: bool = True) -> None:
        self.page = page = profile.new_page()
        self.devtools = profile.new_cdp_session(page)
        # Errors in the console, and requests to another host.
        self.faults: list[str] = []
        own = (address.split("#")[0], "blob:")
        page.on("console", lambda line: self.faults.append(line.text) if line.type == "error" else None)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("request", lambda sent: None if sent.url.startswith(own) else self.faults.append(sent.url))
        page.goto(address)
        if waits:
            self.wait_until_running()

    def wait_until_running(self) -> None:
        expect(self.page.locator("#cover")).to_be_hidden()
        self.settle()

    def reload(self) -> None:
        self.page.reload()
        self.wait_until_running()

    def settle(self) -> None:
        self.page.evaluate(SETTLE)

    def expect_title(self, title: str) -> None:
        expect(self.page).to_have_title(f"Ninefold - {title}" if title else "Ninefold")
        self.settle()

    def click(self, point: Point) -> None:
        self.page.mouse.move(*point)
        self.settle()
        self.page.mouse.click(*point)
        self.settle()

    def tap(self, point: Point) -> None:
        self.page.touchscreen.tap(*point)
        self.settle()

    def touch(self, *steps: list[Point]) -> None:
        """Each step has the places of the fingers that are down. After the last, all are lifted."""
        down = 0
        for step in [*steps, []]:
            kind = "touchStart" if len(step) > down else "touchMove" if step else "touchEnd"
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(step)]
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            down = len(step)
            self.settle()

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def expect_place(self, fragment: str) -> None:
        self.page.wait_for_function("wanted => location.hash.slice(1) === wanted", arg=fragment)
        self.settle()

    def drop(self, name: str, text: str, title: str = "") -> None:
        """Drops a file, and waits until it is open. `text` is a JavaScript expression."""
        self.page.evaluate(
            f"""name => {{
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([{text}], name));
            dispatchEvent(new DragEvent("drop", {{ dataTransfer }}));
        }}""",
            name,
        )
        self.expect_title(title or f"Life - {name}")

    def copied_pattern(self) -> str:
        return self.copy("Control+c")

    def copy(self, key: str) -> str:
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.press(key)
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not (text := self.clipboard()):
            assert time.monotonic() < deadline, "nothing was copied"
            self.settle()
        return text

    def clipboard(self) -> str:
        return str(self.page.evaluate("navigator.clipboard.readText()"))
