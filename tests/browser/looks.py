"""What is wrong with the page that is showing."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.device import IN_THE_HAND, SMALL_PHONE

AXE = Axe()
SCREEN = IN_THE_HAND["viewport"]

# A box or a dot is tapped by its label. A link within a sentence is no button.
SMALL_TARGETS = """() => [...document.querySelectorAll(
    "button, .button, summary, nav a, a[hx-boost], select, textarea, input:not([type=hidden])")]
    .filter((each) => each.checkVisibility() && !each.matches(".skip, .unseen"))
    .map((each) => each.matches("[type=checkbox], [type=radio]") ? each.closest("label") : each)
    .map((each) => [each, each.getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 43.9)
    .map(([each, box]) => `${box.width} x ${box.height} px: ${each.outerHTML.slice(0, 150)}`)"""

# The innermost things that stick out of the screen, whether it scrolls to them or clips them.
# A board's grid scrolls within its own box, which must fit.
STICKING_OUT = """() => {
    const width = document.documentElement.clientWidth;
    const all = document.querySelectorAll("#page *:not(.art, .art *, .unseen, .log *)");
    const out = [...all].filter((each) => {
        const box = each.getBoundingClientRect();
        return each.checkVisibility() && (box.right > width + 0.5 || box.left < -0.5);
    });
    const found = out.filter((each) => !out.some((other) => other.parentElement === each))
        .map((each) => `sticks out: ${each.outerHTML.slice(0, 150)}`);
    return document.documentElement.scrollWidth > width ? ["scrolls sideways", ...found] : found;
}"""

UNFOLD = """(open) => document.querySelectorAll("details:not(#menu)")
    .forEach((fold) => fold.open = open)"""


def faults(page):
    """On the smallest phone, with every fold open, and then with the menu."""
    page.set_viewport_size(SMALL_PHONE)
    page.evaluate(UNFOLD, True)
    found = misfits(page)
    for menu in page.locator("#menu").all():
        menu.evaluate("(menu) => menu.open = true")
        found += misfits(page)
        menu.evaluate("(menu) => menu.open = false")
    page.emulate_media(color_scheme="dark")
    found += axe_findings(page, "dark")
    # Only colours differ between the schemes.
    page.emulate_media(color_scheme="light")
    found += axe_findings(page, "light", runOnly=["color-contrast", "link-in-text-block"])
    return list(dict.fromkeys(found))


def assert_tray_in_sight(page, names):
    """The main counters and the dock need no scrolling, and leave most of the screen free."""
    for name in names:
        expect(page.locator("#tray")).to_contain_text(name)
    for part in ("#tray", ".dock .moves", ".dock"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator(".dock").bounding_box()["height"] < page.viewport_size["height"] / 4
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def double_the_text(page):
    """As the browser's own setting does, for every page that it shows from now on."""
    settings = page.context.new_cdp_session(page)
    settings.send("Page.enable")
    settings.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})


def misfits(page):
    return page.evaluate(STICKING_OUT) + page.evaluate(SMALL_TARGETS)


def axe_findings(page, scheme, **options):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.axe_script)
    run = "(options) => axe.run(options).then((results) => results.violations)"
    return [
        f"{scheme}: {rule['id']}: {node['html'][:150]}: {node['failureSummary']}"
        for rule in page.evaluate(run, {"resultTypes": ["violations"], **options})
        for node in rule["nodes"]
    ]
