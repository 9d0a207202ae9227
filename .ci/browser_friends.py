"""Games between two browsers: live through the real server, and by message on a static host."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from browser_page import DESKTOP, PHONE, Point, Tab, chromium, launch, new_profile
from playwright.sync_api import Browser, expect

# The first button of the dialog that starts a game: Play live if the site has a server, else Play by message.
FIRST_WAY = ("Tab", "Tab", "Tab", "Enter")
# A headless page is never hidden, so these do to it what hiding does: it gets no frames until it is shown.
HIDE = """() => {
    Object.defineProperty(document, "hidden", { get: () => true, configurable: true });
    const [request, held] = [requestAnimationFrame, []];
    requestAnimationFrame = (frame) => held.push(frame);
    globalThis.show = () => {
        delete document.hidden;
        requestAnimationFrame = request;
        held.forEach((frame) => requestAnimationFrame(frame));
        document.dispatchEvent(new Event("visibilitychange"));
    };
}"""


def on_desktop(column: int, row: int) -> Point:
    return (561 + 207 * column, 178 + 207 * row)


def on_phone(column: int, row: int) -> Point:
    return (77 + 118 * column, 262 + 118 * row)


@contextmanager
def server(program: str, site: Path, data: str, port: str) -> Iterator[str]:
    """Runs `ninefold serve` and gives its address. At the end it is killed, with no chance to tidy up."""
    command = [program, "serve", "--site", str(site), "--data", data, "--port", port]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().split()[-1]
        finally:
            process.kill()


def live_game(program: str, site: Path) -> None:
    """A desktop's browser plays a phone's, through a reload of each and a restart of the server."""
    with chromium() as first, tempfile.TemporaryDirectory() as data:
        second = launch(first.browser_type)
        with server(program, site, data, "0") as address:
            host = Tab(new_profile(first, DESKTOP), address + "#play")
            host.press("n", *FIRST_WAY)
            host.expect_title("Friends - Waiting for your friend")
            invitation = host.copy("Shift+L")
            assert invitation.startswith(address + "#play/"), invitation
            guest = Tab(new_profile(second, PHONE, is_touched=True), invitation)
            host.expect_title("Friends - Your turn")
            host.click(on_desktop(0, 0))
            guest.expect_title("Friends - Your turn")
            guest.reload()
            guest.expect_title("Friends - Your turn")

            host.page.evaluate(HIDE)
            guest.tap(on_phone(0, 1))
            expect(host.page).to_have_title("● Your turn - Ninefold")
            host.page.evaluate("show()")
            host.expect_title("Friends - Your turn")

        host.click(on_desktop(1, 0))
        host.expect_title("Friends - Your friend's turn")
        host.page.evaluate(HIDE)
        with server(program, site, data, address.split(":")[-1].strip("/")):
            guest.expect_title("Friends - Your turn")
            guest.tap(on_phone(1, 1))
            host.reload()
            host.expect_title("Friends - Your turn")
            host.click(on_desktop(2, 0))
            host.expect_title("Friends - You win!")
            guest.expect_title("Friends - Your friend wins")
    # The browser itself logs each attempt to connect while the server is away.
    faults = [fault for fault in host.faults + guest.faults if "WebSocket connection" not in fault]
    assert not faults, faults


def by_message(browser: Browser, address: str, _: Path) -> list[Tab]:
    """The phone's reply goes through a stand-in for its share sheet."""
    sender = Tab(new_profile(browser, DESKTOP), address + "#play")
    sender.press("n", *FIRST_WAY)
    sender.expect_title("Friends - Your turn")
    sender.click(on_desktop(1, 1))
    link = sender.copy("s")
    assert len(link.removeprefix(address)) < 80, link

    profile = new_profile(browser, PHONE, is_touched=True)
    profile.add_init_script("navigator.share = async ({ url }) => (globalThis.shared = url)")
    friend = Tab(profile, link)
    friend.expect_title("Friends - Your turn")
    friend.tap(on_phone(0, 0))
    friend.expect_title("Friends - Send your move")
    friend.press("s")
    friend.expect_title("Friends - Your friend's turn")
    sender.page.goto(friend.page.evaluate("shared"))
    sender.expect_title("Friends - Your turn")
    return [sender, friend]
