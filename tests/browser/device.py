"""One person's browser."""

import re
import sqlite3
from contextlib import closing, contextmanager
from urllib.parse import urlencode, urlsplit

import pypdfium2
from playwright.sync_api import Locator, expect

from scripts_engine.authoring import parse_move

PATIENCE_MS = 30_000
PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 320, "height": 568}
# What a phone's browser really shows. It is sent one view at a time.
IN_THE_HAND = {"viewport": {"width": 390, "height": 664}, "user_agent": "Mobi", "has_touch": True}

# What Chromium logs when the server refuses a request, and when it cannot be reached.
REFUSED = r"status of 4\d\d"
UNREACHABLE = r"net::ERR_"
# htmx logs each request that ends without an answer, even one that the page itself gave up.
UNANSWERED = r"^htmx:(afterRequest|sendAbort|sendError|timeout)\b"

RESTED = """async () => {
    while (document.querySelector("[data-resting]")) await new Promise(requestAnimationFrame);
}"""
# The flag goes with the document, or once a tap's answer is shown. Another's update leaves it.
FLAG_OLD = """() => {
    const { dataset } = document.documentElement;
    let hasBegun = false;
    const watcher = new MutationObserver(() => {
        if (dataset.busy) hasBegun = true;
        else if (hasBegun || dataset.resting === "visit") watcher.disconnect(), delete dataset.old;
    });
    watcher.observe(document.documentElement, { attributeFilter: ["data-busy", "data-resting"] });
    dataset.old = "";
}"""
# Chromium says "offline" a moment before it cuts the network, so the page's check may still pass.
SAY_OFFLINE_ONCE_CUT = """async () => {
    while (await fetch(location.href, { method: "HEAD" }).catch(() => null));
    dispatchEvent(new Event("offline"));
}"""
FOCUSED_NAME = """() => {
    const focused = document.activeElement;
    if (!focused.matches("a, button, input, summary")) return "";
    return focused.ariaLabel ?? (focused.closest("label") ?? focused).textContent;
}"""


def moves(lines):
    """Walkthrough lines, with semicolons between them."""
    return [parse_move(line.split()) for line in lines.split(";")]


def text_of(pdf):
    return " ".join(" ".join(page.get_textpage().get_text_bounded() for page in pdf).split())


class Device:
    def __init__(self, context, server):
        context.set_default_timeout(PATIENCE_MS)
        self.context, self.server, self.page = context, server, context.new_page()
        self.table = None  # the address of the campaign that it is playing
        self._logged, self._expected = [], [UNANSWERED]
        # Chromium reports a breach of the content security policy as a console error.
        self.page.on("console", lambda m: m.type == "error" and self._logged.append(m.text))
        self.page.on("pageerror", lambda error: self._logged.append(str(error)))

    @property
    def errors(self):
        return [e for e in self._logged if not any(re.search(p, e) for p in self._expected)]

    def expect_errors(self, *patterns):
        self._expected += patterns

    # Setting the scene, without the pages.

    def sign_in(self):
        assert self.context.request.get(self.server.link).ok
        return self

    def post(self, address, fields):
        token = next(c["value"] for c in self.context.cookies() if c["name"] == "loremark_csrf")
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": token}
        body = urlencode(fields, doseq=True)
        reply = self.context.request.post(address, data=body, headers=headers, max_redirects=0)
        assert reply.status == 302, (fields, re.findall("data-reason>(.*)", reply.text()))
        return reply.headers["location"]

    def start(self, game):
        """Opens the table after `game`: a set-up named for its pack, and then moves."""
        setup, *later = moves(game) if isinstance(game, str) else game
        self.context.request.get(f"/new/{setup.name}/")
        self.table = self.post(f"/new/{setup.name}/", setup.answers)
        return self.play(later).visit()

    def open_own_game(self):
        """Opens the half-played sample of a group's own game."""
        self.context.request.get("/")
        self.table = self.post("/example/", {"own-game": "yes"})
        return self.visit()

    def play(self, later):
        """Makes moves behind the page's back, as another device would."""
        later = moves(later) if isinstance(later, str) else later
        for revision, move in enumerate(later, self.state["revision"]):
            self.post(
                f"{self.table}move/", {"move": move.name, "revision": revision, **move.answers}
            )
        return self

    def mark(self, key, **answers):
        self.post(f"{self.table}mark/", {"key": key, "revision": self.state["revision"], **answers})
        return self

    def invite(self, role):
        share = self.context.request.get(f"{self.table}share/").text()
        links = re.findall(r'value="(http[^"]+/join/[^"]+)"', share)
        return links[["player", "viewer"].index(role)]

    def sql(self, statement, *values):
        path = self.server.data_dir / "loremark.sqlite3"
        with closing(sqlite3.connect(path, timeout=30)) as database, database:
            database.execute(statement, values)

    @property
    def state(self):
        return self.context.request.get(f"{self.table}state.json").json()

    @property
    def facts(self):
        return self.state["facts"]

    # Using the pages.

    def visit(self, path=""):
        """`path` is within the campaign, unless it starts with a slash."""
        self.page.goto(path if path.startswith("/") else self.table + path)
        return self

    def join(self, link, name):
        self.page.goto(link)
        self.find("textbox", "name").fill(name)
        return self.tap("Join").stay()

    def stay(self):
        """Takes the campaign whose table is showing as its own."""
        self.table = urlsplit(self.page.url).path
        return self

    def find(self, role, name=None):
        """A name is any part of the whole, in either case, or a pattern."""
        return self.page.get_by_role(role, name=name)

    def square(self, name):
        return self.find("button", re.compile(f"^{name},"))

    def number(self, key):
        """A counter's number, where it is drawn last: in a drawer, if one has it."""
        return self.page.locator(f'.stepper[data-mark="{key}"] .numeral').last

    def summary(self, name):
        """What opens a fold or a panel. It has no role of its own."""
        return self.page.locator("summary:visible", has_text=name).first

    def tap(self, button):
        """Taps a button, or the first one of that name, and waits for the page that answers."""
        with self.next_page():
            (button if isinstance(button, Locator) else self.find("button", button).first).click()
        return self

    def follow(self, name):
        return self.tap(self.find("link", name).first)

    def press(self, key):
        with self.next_page():
            self.page.keyboard.press(key)
        return self

    def keys(self, *keys):
        """Presses keys that do not change the page."""
        for key in keys:
            self.page.keyboard.press(key)
        return self

    def tab_to(self, words):
        """Presses Tab until the name of what has focus starts with `words`."""
        for _ in range(150):
            if self.keys("Tab").page.evaluate(FOCUSED_NAME).strip().startswith(words):
                return self
        raise AssertionError(f"Tab never reaches {words}.")

    @contextmanager
    def next_page(self):
        """Waits until the page has been swapped or left, and the new one takes taps."""
        self.rested().page.evaluate(FLAG_OLD)
        yield
        self.page.locator("html:not([data-old]) #page").wait_for()
        self.page.wait_for_load_state()
        self.rested()

    def in_step(self):
        """Waits until every tap has its answer, and the page shows the campaign as it stands."""
        self.page.locator("html:not([data-busy])").wait_for()
        updates = re.search(r'data-updates="(\d+)"', self.context.request.get(self.table).text())[1]
        expect(self.page.locator("#page")).to_have_attribute("data-updates", updates)
        return self

    def rested(self):
        self.page.evaluate(RESTED)
        return self

    def stop_the_clock(self):
        """Reloads the page, whose time then passes only when told to, however slow the machine."""
        self.page.clock.install(time=0)
        self.page.reload()
        self.page.clock.pause_at(3600)
        # To the page, its stream has been silent for an hour.
        self.page.evaluate("dispatchEvent(new Event('online'))")
        return self

    def go_offline(self):
        """Cuts the network, and waits until no request gets through."""
        self.expect_errors(UNREACHABLE)
        self.context.set_offline(True)
        self.page.evaluate(SAY_OFFLINE_ONCE_CUT)
        return self

    def go_online(self):
        self.context.set_offline(False)
        return self

    def hold(self, address):
        """Keeps the requests for `address` waiting. Returns a way to get the next of them."""
        held = []
        self.page.route(address, lambda route: held.append(route))

        def next_held():
            for _ in range(3000):
                if held:
                    return held.pop(0)
                self.page.wait_for_timeout(10)  # Playwright calls the handler only while it waits.
            raise AssertionError(f"Nothing asked for {address}.")

        return next_held

    def printed(self, paper):
        return pypdfium2.PdfDocument(self.page.pdf(format=paper))

    @property
    def main(self):
        return self.find("main")

    @property
    def title(self):
        return self.page.get_by_role("heading", level=1)

    @property
    def focused(self):
        return self.page.locator(":focus")

    @property
    def trouble(self):
        return self.page.locator("#trouble")

    @property
    def announced(self):
        return self.page.locator("#announcer[role=status]")
