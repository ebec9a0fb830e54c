"""The GM's browser, through Selenium, and another device of theirs that has no screen."""

from selenium.common import ElementClickInterceptedException, TimeoutException

from tests.browser.device import moves
from tests.browser.webdriver import until
from tests.processes.visitor import signed_in

PATIENCE_S = 30
WIDTH, HEIGHT = 390, 664  # what a phone's browser really shows

# The first control whose name starts so, once the page takes taps and none is on its way.
FIND = """const [name] = arguments;
    if (document.readyState !== "complete" || document.querySelector("[data-resting]")) return null;
    if (document.querySelector("[data-busy]") && !document.querySelector("#trouble *")) return null;
    const nameOf = (each) => each.getAttribute("aria-label") ??
        each.textContent.replace(/\\s+/g, " ").trim();
    const controls = [...document.querySelectorAll("a, button, input, textarea, summary")];
    const found = controls.find((each) =>
        nameOf(each).startsWith(name) && each.checkVisibility() && !each.closest("[inert]"));
    found?.scrollIntoView({ block: "center" });
    return found;"""
TEXT = """return [...document.querySelectorAll(arguments[0])]
    .map((each) => each.textContent).join(" ")"""
WATCH_FOR_ERRORS = """window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));"""


class Handset:
    def __init__(self, driver, server):
        self.driver, self.server = driver, server
        self.laptop = signed_in(server)
        self.table = None  # the address of the campaign that it is playing
        driver.get(server.link)
        self.resize(WIDTH)

    def resize(self, width):
        bars = self.run("return outerHeight - innerHeight")
        self.driver.set_window_rect(width=width, height=HEIGHT + bars)
        until(self.driver, lambda: self.run("return innerWidth") == width)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    # On the other device.

    def start(self, game):
        """`game` is a set-up named for its pack, and then moves."""
        setup, *later = moves(game) if isinstance(game, str) else game
        self.table = self.laptop.submit(f"/new/{setup.name}/", setup.answers)
        for move in later:
            self.post("move/", move=move.name, **move.answers)
        return self

    def post(self, path, **fields):
        fields["revision"] = self.laptop.state(self.table)["revision"]
        reply = self.laptop.post(self.table + path, fields)
        assert reply.status == 302, reply.text

    def has_saved(self, key, value):
        self.awaits(lambda: self.laptop.state(self.table)["facts"].get(key), value)

    # In the browser.

    def visit(self, path=""):
        """`path` is within the campaign, unless it starts with a slash."""
        self.run("window.isOld = true")  # WebKit's driver may not wait for the new page
        self.driver.get(self.server.base + (path if path.startswith("/") else self.table + path))
        self.awaits(lambda: self.run("return !window.isOld && document.readyState"), "complete")
        self.run(WATCH_FOR_ERRORS)
        return self

    @property
    def errors(self):
        """The scripts' errors since `visit`, and refused taps. Fails if the page was reloaded."""
        refused = self.run(TEXT, "#trouble .refused")
        return self.run("return window.errors") + ([refused] if refused else [])

    def find(self, name):
        return until(self.driver, lambda: self.run(FIND, name), PATIENCE_S)

    def tap(self, *names):
        for name in names:
            until(self.driver, lambda name=name: self._click(name), PATIENCE_S)
        return self

    def _click(self, name):
        """False while a notice that has just come covers it. The next `find` scrolls it clear."""
        try:
            self.find(name).click()
        except ElementClickInterceptedException:
            return False
        return True

    def shows(self, selector, words):
        self.awaits(lambda: words in " ".join(self.run(TEXT, selector).split()), True)

    def awaits(self, look, wanted):
        try:
            until(self.driver, lambda: look() == wanted, PATIENCE_S)
        except TimeoutException:
            page = self.run("return document.body.innerText")
            raise AssertionError(f"{look()!r} is not {wanted!r}. The page says: {page}") from None
