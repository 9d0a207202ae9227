"""Checks of what the site keeps in a browser, for browser.py."""

from pathlib import Path

from browser_page import DESKTOP, Tab, new_profile, population
from playwright.sync_api import Browser, Dialog, expect

SAMPLES = Path(__file__).parent.parent / "tests/samples"

# A seeded soup under a rule that changes nothing. Even gzipped, it does not fit in the journal.
LARGE_SOUP = """(() => {
    let seed = 1;
    const cell = () => ((seed = (Math.imul(seed, 1664525) + 1013904223) | 0) < 0 ? "o" : "b");
    const rows = Array.from({ length: 5000 }, () => Array.from({ length: 5000 }, cell).join(""));
    return "x = 5000, y = 5000, rule = B/S012345678\\n" + rows.join("$\\n") + "!";
})()"""
STORED_BYTES = """async () => {
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open("ninefold"));
    const files = await result(database.transaction("files").objectStore("files").getAll());
    database.close();
    return files.reduce((sum, file) => sum + file.bytes.length, 0);
}"""


def agree_to_leave(tab: Tab) -> list[str]:
    """Gives a list that gains an entry whenever the page asks before it is left."""
    asked: list[str] = []

    def answer(dialog: Dialog) -> None:
        asked.append(dialog.type)
        dialog.accept()

    tab.page.on("dialog", answer)
    return asked


def saved_pattern(tab: Tab) -> str:
    with tab.page.expect_download() as download:
        tab.press("Control+Shift+S", "Enter")
    return download.value.path().read_text()


def large_pattern(browser: Browser, address: str, _: Path) -> list[Tab]:
    profile = new_profile(browser, DESKTOP)
    profile.add_init_script(
        "StorageManager.prototype.persist = async () => (window.hasAskedToPersist = true)"
    )
    tab = Tab(profile, address + "#life")
    tab.drop("large.rle", LARGE_SOUP)
    tab.press("r")
    cells = saved_pattern(tab)
    assert tab.page.evaluate("hasAskedToPersist") and population(cells) > 12_000_000

    second = Tab(profile, address + "#life")
    expect(tab.page.locator("#message")).to_contain_text("which has your work")
    second.expect_title("Life - large.rle")
    assert saved_pattern(second) == cells
    assert second.page.evaluate(STORED_BYTES) > 3_500_000
    return [tab, second]


def full_storage(browser: Browser, address: str, _: Path) -> list[Tab]:
    """A pattern that does not fit costs neither the drawing that it replaced nor a game."""
    profile = new_profile(browser, DESKTOP)
    quota = {"origin": address.rsplit("/", 2)[0], "quotaSize": 1_000_000}
    profile.new_cdp_session(profile.new_page()).send("Storage.overrideQuotaForOrigin", quota)
    tab = Tab(profile, address + "#life")
    asked = agree_to_leave(tab)
    tab.press("c")
    tab.click((300, 300))
    tab.reload()
    assert not asked

    tab.drop("large.rle", LARGE_SOUP)
    tab.press("r", "2", "Numpad5")
    expect(tab.page).to_have_title("Ninefold - Tic-tac-toe - X to move")
    game = tab.copy("Shift+L")
    tab.reload()
    assert asked == ["beforeunload"] and tab.copy("Shift+L") == game
    tab.press("1")
    assert population(tab.copied_pattern()) == 1

    tab.drop("large.rle", LARGE_SOUP)
    tab.page.evaluate("document.getElementById('game').dispatchEvent(new Event('webglcontextlost'))")
    expect(tab.page.locator("#message")).to_contain_text("could not be kept")
    return [tab]


def backup(browser: Browser, address: str, _: Path) -> list[Tab]:
    """A drawing and a game move to a browser that has nothing stored."""
    old = Tab(new_profile(browser, DESKTOP), address + "#life")
    old.press("c")
    old.click((300, 300))
    old.click((400, 300))
    old.press("2", "Numpad5")
    old.expect_title("Tic-tac-toe - X to move")
    game = old.copy("Shift+L").split("#")[1]
    with old.page.expect_download() as download:
        old.press("Control+k", *"everything", "Enter", "Enter")
    name, contents = download.value.suggested_filename, download.value.path().read_bytes()
    old.page.close()

    new = Tab(new_profile(browser, DESKTOP), address + "#tictactoe")
    with new.page.expect_file_chooser() as chooser:
        new.press("Control+k", *"import", "Enter")
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": contents})
    new.page.wait_for_function("page.storedNames().some((name) => name.startsWith('unsaved/'))")
    new.reload()
    assert new.copy("Shift+L").endswith(game)
    return [old, new]


def files_of_earlier_releases(browser: Browser, address: str, _: Path) -> list[Tab]:
    profile = new_profile(browser, DESKTOP)
    files = {
        "life.gz": (SAMPLES / "life-v2.gz").read_bytes(),
        "tictactoe.json": (SAMPLES / "tictactoe-v2.json").read_bytes(),
        "rules/every byte": bytes(range(256)),
    }
    with profile.new_page() as page:
        page.goto(address + "icon.svg")
        for name, contents in files.items():
            page.evaluate(
                "([key, text]) => (localStorage[key] = text)",
                [f"ninefold/{name}", contents.decode("latin-1")],
            )

    tab = Tab(profile, address + "#life")
    for _visit in range(2):
        tab.expect_title("Life - Café glider")
        for name in ["tictactoe.json", "rules/every byte"]:
            assert bytes(tab.page.evaluate("name => [...page.readStored(name)]", name)) == files[name], name
        assert tab.page.evaluate("Object.keys(localStorage)") == ["ninefold owner"]
        tab.reload()
    return [tab]
