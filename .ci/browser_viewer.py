"""Checks of the viewer, on pages of its own and in front of the full program."""

import base64
import gzip
import re
from pathlib import Path

from browser_page import DESKTOP, PHONE, Tab, new_profile
from playwright.sync_api import Browser, Locator, Page, expect

GLIDER = "x = 3, y = 3\nbo$2bo$3o!"
GUN = (Path(__file__).parent.parent / "assets/patterns/gosper-glider-gun.rle").read_text()
COUNT_CALLS = """{
    window.calls = 0;
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...values) { calls++; post.apply(this, values) };
}"""


def link_to(pattern: str) -> str:
    """Returns the fragment of a link in which `pattern` is running."""
    packed = gzip.compress(f'{{"view":null,"speed":20,"running":true}}\n{pattern}'.encode())
    return "#life/1/" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def page_with(browser: Browser, address: str, site: Path, body: str, is_touched: bool = False) -> Page:
    html = f'<!doctype html><meta name="viewport" content="width=device-width"><meta charset="utf-8">{body}'
    (site / "host.html").write_text(f'{html}<script src="viewer.js"></script>')
    page = new_profile(browser, PHONE if is_touched else DESKTOP, is_touched).new_page()
    page.add_init_script(COUNT_CALLS)
    page.goto(address + "host.html")
    return page


def press(viewer: Locator, *labels: str) -> None:
    for label in labels:
        viewer.get_by_role("button", name=label, exact=True).click()


def go_to(viewer: Locator, generation: int) -> None:
    viewer.locator("input").fill(str(generation))
    viewer.locator("input").press("Enter")
    label = re.compile(f"generation {generation:,},")
    expect(viewer.get_by_role("img")).to_have_attribute("aria-label", label)


def fragment(viewer: Locator) -> str:
    return str(viewer.evaluate("viewer => viewer.fragment()"))


def viewer_by_mouse(browser: Browser, address: str, site: Path) -> list[Tab]:
    body = f'<ninefold-viewer>{GUN}</ninefold-viewer><p style="height: 200vh">'
    page = page_with(browser, address, site, body)
    fetched: list[str] = []
    page.context.on("request", lambda request: fetched.append(request.url))
    viewer = page.locator("ninefold-viewer")
    generation = viewer.locator("input")
    press(viewer, "Step forward", "Step forward", "Step back")
    expect(generation).to_have_value("1")
    press(viewer, "Play")
    expect(generation).to_have_value(re.compile(r"\d\d"))
    press(viewer, "Pause", "Reset")
    expect(generation).to_have_value("0")
    go_to(viewer, 10**9)
    expect(viewer.locator("#counts")).to_contain_text("166,666,713 cells")
    go_to(viewer, 30)
    assert not [url for url in fetched if "rare" in url or not url.startswith((address, "blob:"))], fetched

    before = fragment(viewer)
    viewer.locator("canvas").hover()
    page.mouse.wheel(0, 60)
    page.wait_for_function("scrollY > 0")
    assert fragment(viewer) == before
    press(viewer, "Identify")
    expect(viewer.get_by_role("status")).to_contain_text("A gun of period 30")
    press(viewer, "Copy")
    expect(viewer.get_by_role("status")).to_contain_text("Copied")
    assert "Gen=30" in page.evaluate("navigator.clipboard.readText()")
    with page.context.expect_page() as opened:
        press(viewer, "Open in Ninefold")
    assert opened.value.url.startswith(address + "#life")
    return []


def viewer_by_touch(browser: Browser, address: str, site: Path) -> list[Tab]:
    body = f'<ninefold-viewer>{GLIDER}</ninefold-viewer><p style="height: 200vh">'
    page = page_with(browser, address, site, body, is_touched=True)
    viewer = page.locator("ninefold-viewer")
    viewer.get_by_role("button", name="Step forward").tap()
    expect(viewer.locator("input")).to_have_value("1")
    devtools = page.context.new_cdp_session(page)

    def swipe(right: int, down: int) -> None:
        for step, kind in enumerate(["touchStart", *["touchMove"] * 5, "touchEnd"]):
            points = [] if kind == "touchEnd" else [{"x": 200 + right * step, "y": 200 + down * step}]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            page.evaluate("new Promise(requestAnimationFrame)")

    before = fragment(viewer)
    swipe(20, 0)
    page.wait_for_timeout(300)
    assert fragment(viewer) != before and page.evaluate("scrollY") == 0
    swipe(0, -20)
    page.wait_for_function("scrollY > 0")
    return []


def viewer_in_forums(browser: Browser, address: str, site: Path) -> list[Tab]:
    unusual = "x = 4, y = 1, rule = WireWorld\nBA2C!".encode("utf-16")
    (site / "wire.rle.gz").write_bytes(gzip.compress(unusual))
    post = f"#C [[ AUTOSTART ]]\n{GLIDER}".replace("\n", "<br>")
    body = f"""<meta name="LifeViewer" content="post code 37 hide">
        <style>ninefold-viewer {{ height: 160px !important }}</style>
        <div class="post"><code>{post}</code><canvas></canvas></div>
        <ninefold-viewer src="wire.rle.gz" generation="3"></ninefold-viewer>
        <ninefold-viewer>x = 1, y = 1, rule = &lt;b>bold\no!</ninefold-viewer>
        <ninefold-viewer src="missing.rle"></ninefold-viewer><p style="height: 300vh">"""
    page = page_with(browser, address, site, body)
    posted, wire, bad, missing = (page.locator("ninefold-viewer").nth(index) for index in range(4))
    expect(posted.locator("input")).to_have_value(re.compile(r"\d\d"))
    expect(wire.locator("input")).to_have_value("3")
    expect(bad.get_by_role("status")).to_contain_text("<b>bold")
    expect(missing.get_by_role("status")).to_contain_text("status 404")

    page.evaluate("scrollTo(0, 1500)")
    page.wait_for_timeout(1000)
    calls = page.evaluate("calls")
    page.wait_for_timeout(500)
    assert page.evaluate("calls") == calls, "a viewer runs out of sight"

    page.emulate_media(reduced_motion="reduce")
    page.goto(address + "host.html?again")
    page.evaluate("scrollTo(0, 0)")
    expect(posted.get_by_role("img")).to_have_attribute("aria-label", re.compile("generation 0, 5 cells"))
    return []


def viewer_hands_over(browser: Browser, address: str, _: Path) -> list[Tab]:
    """The download of the full program is held up until the pattern has been used in the viewer."""
    profile = new_profile(browser, DESKTOP)
    profile.add_init_script("""{
        const [usual, released] = [fetch, new Promise((resolve) => (window.release = resolve))];
        window.fetch = async (url) => (String(url).includes("ninefold_bg") && (await released), usual(url));
    }""")
    tab = Tab(profile, address + link_to(GUN), waits=False)
    viewer = tab.page.locator("ninefold-viewer")
    expect(viewer.locator("input")).to_have_value(re.compile(r"\d\d"))
    go_to(viewer, 123)
    tab.page.evaluate("release()")
    tab.wait_until_running()
    tab.expect_title("Life - Gosper glider gun")
    expect(viewer).to_have_count(0)
    assert "Gen=123\n" in tab.copied_pattern()
    tab.press("r")
    assert "Gen=" not in tab.copied_pattern()
    return [tab]


CHECKS = [viewer_by_mouse, viewer_by_touch, viewer_in_forums, viewer_hands_over]
