"""A built site in Firefox or WebKit, through WebDriver. Both need a display for WebGL."""

import itertools
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from browser_page import DESKTOP, PATIENCE_MS, SETTLE, Point
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

FIREFOX_PREFERENCES: dict[str, bool] = {
    "webgl.force-enabled": True,
    # No name is looked up, so nothing but the site's own server is reached.
    "network.dns.disabled": True,
    # Otherwise a page that reads the clipboard gets a Paste menu, which WebDriver cannot press.
    "dom.events.testing.asyncClipboard": True,
}
NAMED_KEYS = {"Control": Keys.CONTROL, "Shift": Keys.SHIFT, "Enter": Keys.ENTER, "F1": Keys.F1}


def program(*names: str) -> str:
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not installed"
    return found


@contextmanager
def firefox() -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit() -> Iterator[WebDriver]:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with webdriver.WebKitGTK(options, WebKitService(program("WebKitWebDriver"))) as driver:
        yield driver


class Window:
    def __init__(self, driver: WebDriver, address: str) -> None:
        self.driver = driver
        driver.set_window_size(*DESKTOP)
        driver.set_script_timeout(PATIENCE_MS / 1000)
        driver.get(address)
        self.wait_until_running()

    def evaluate(self, expression: str) -> Any:
        return self.driver.execute_script(f"return {expression}")

    def wait_until(self, is_done: Callable[[], object], what: str) -> None:
        WebDriverWait(self.driver, PATIENCE_MS / 1000).until(
            lambda _: is_done(), f"waited in vain for {what}"
        )
        self.settle()

    def wait_until_running(self) -> None:
        self.wait_until(lambda: self.evaluate("document.getElementById('cover').hidden"), "the game to start")

    def reload(self) -> None:
        self.driver.refresh()
        self.wait_until_running()

    def settle(self) -> None:
        self.evaluate(f"({SETTLE})()")

    def expect_title(self, title: str) -> None:
        whole = f"Ninefold - {title}" if title else "Ninefold"
        self.wait_until(lambda: self.driver.title == whole, f"the title {whole}")

    def click(self, point: Point) -> None:
        for is_pressed in (False, True):
            actions = ActionBuilder(self.driver, duration=0)
            actions.pointer_action.move_to_location(*point)  # type: ignore[no-untyped-call]
            if is_pressed:
                actions.pointer_action.click()
            actions.perform()
            self.settle()

    def press(self, *chords: str) -> None:
        for chord in chords:
            keys = [NAMED_KEYS.get(name, name) for name in chord.split("+")]
            actions = ActionBuilder(self.driver)
            for key in keys:
                actions.key_action.key_down(key)
            for key in reversed(keys):
                actions.key_action.key_up(key)
            actions.perform()
            self.settle()


def play(browser: Callable[[], AbstractContextManager[WebDriver]], address: str) -> None:
    """Cells and a game survive a reload that comes before any timed save, and go through the clipboard."""
    with browser() as driver:
        window = Window(driver, address)
        window.press("1", "c")
        for x in range(3):
            window.click((300 + 16 * x, 300))
        window.reload()
        window.expect_title("Life - Untitled")
        window.press("Control+c", "s")
        window.expect_title("Life - Random soup")
        window.press("c", "Control+v")
        window.expect_title("Life - Pasted pattern")

        window.press("2")
        window.expect_title("Tic-tac-toe - X to move")
        for x, y in itertools.product(range(3), repeat=2):
            window.click((561 + 190 * x, 178 + 190 * y))
            window.wait_until(lambda: "O to move" not in driver.title, "the computer's move")
        result = driver.title
        assert "to move" not in result, result
        window.reload()
        window.wait_until(lambda: driver.title == result, "the finished game")
        # WebKit's driver never returns from its own `back` if the document stays the same.
        window.evaluate("history.back()")
        window.expect_title("")


def view_in_firefox(address: str) -> None:
    """The gun on the viewer's own page runs, goes to a generation, and is identified."""
    with firefox() as driver:
        driver.get(address + "viewer.html")
        viewer = driver.find_element(By.TAG_NAME, "ninefold-viewer").shadow_root
        generation, counts, identify, message = (
            viewer.find_element(By.CSS_SELECTOR, f"#{name}")
            for name in ("generation", "counts", "identify", "message")
        )
        wait = WebDriverWait(driver, PATIENCE_MS / 1000)
        wait.until(lambda _: len(generation.get_attribute("value") or "") > 1)
        generation.click()
        generation.send_keys(Keys.END, 8 * Keys.BACKSPACE, "1e9", Keys.ENTER)
        wait.until(lambda _: "166,666,713 cells" in counts.text)
        identify.click()
        wait.until(lambda _: "A gun of period 30" in message.text)
