"""From a tap to the frame that shows its result, in Chromium on a slow phone and network."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass

from playwright.sync_api import Browser, sync_playwright

from benchmarks.devices import PHONE, WrongAnswer
from benchmarks.results import NotRun, Result, ratio
from benchmarks.servers import server
from benchmarks.timing import medians
from tests.browser.conftest import OFFLINE
from tests.browser.device import IN_THE_HAND, Device
from tests.server import Server

SLOWDOWN = 4
NETWORK = {"offline": False, "latency": 100, "downloadThroughput": -1, "uploadThroughput": -1}
LIMITS = {
    "+ until the number changes": 0.5,
    "A number until its pad shows": 0.5,
    "A tab until its view shows": 1.5,
    "A move until the new page shows": 1.5,
}
# A message that is posted from an animation frame arrives once that frame has been painted.
START_THE_CLOCK = """([selector, words]) => {
    const find = () => [...document.querySelectorAll(selector)]
        .find((each) => each.textContent.includes(words));
    if (find()) throw new Error(`${selector} shows before the tap.`);
    let lifted;
    addEventListener("pointerup", ({ timeStamp }) => (lifted = timeStamp), { once: true });
    window.timed = new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => {
            const seconds = (performance.now() - lifted) / 1000;
            const box = find()?.getBoundingClientRect();
            resolve(box?.height && box.bottom > 0 && box.top < innerHeight ? seconds : null);
        };
        const watcher = new MutationObserver(() => {
            if (!find()) return;
            watcher.disconnect();
            requestAnimationFrame(() => port2.postMessage(null));
        });
        watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
        setTimeout(resolve, 30000, null);
    });
}"""


@dataclass(frozen=True)
class Battle:
    game: str  # its set-up and its moves so far, in a walkthrough's words
    move: str  # the one that ends a turn


BATTLES = {
    "darkness": Battle(
        "darkness faction=reborn nightfall-end=10; won; attack; next-turn", "next-turn"
    ),
    "time-twist": Battle(
        "time-twist; add-heroes hero-1=Ash hp-1=65 hero-2=Birch hp-2=90 hero-3=Cedar hp-3=70"
        " hero-4=Elm hp-4=60; next-event; draw-fate",
        "draw-fate",
    ),
    "any-game": Battle(
        "any-game starter=adventuring-party characters=Mara,Tobin,Wren,Osk; start-fight",
        "end-round",
    ),
}


def run(quick: bool) -> Iterator[Result]:
    if not (chromium := shutil.which("chromium")):
        raise NotRun("It needs Chromium.")
    rounds = 1 if quick else 20
    times: dict[str, dict[str, tuple[float, float]]] = {what: {} for what in LIMITS}
    with server(floors=True) as running, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        bare = BarePage(SlowPhone(browser, running))
        for name, battle in BATTLES.items():
            table = TablePage(SlowPhone(browser, running), battle)
            trials = (table.plus, table.pad, table.tab, table.move)
            floor, *taps = medians(bare.swap, *trials, rounds=rounds)
            for what, seconds in zip(LIMITS, taps, strict=True):
                times[what][name] = (seconds, floor)
            table.device.context.close()
    for what, by_game in times.items():
        name, (seconds, floor) = max(by_game.items(), key=lambda named: named[1][0] / named[1][1])
        where = f"{what}, at the table where it is slowest: {name}"
        yield ratio(where, seconds, floor, LIMITS[what], "an empty swap")


class SlowPhone:
    def __init__(self, browser: Browser, running: Server) -> None:
        options = IN_THE_HAND | {"user_agent": PHONE, "is_mobile": True, "base_url": running.base}
        self.device = Device(browser.new_context(**options), running).sign_in()
        self.devtools = self.device.context.new_cdp_session(self.device.page)
        self.devtools.send("Network.enable")
        self.devtools.send("Network.emulateNetworkConditions", NETWORK)

    def time(self, control: str, result: str, words: str = "") -> float:
        """Taps a control, and returns the seconds until `result` shows with these words in it."""
        page = self.device.page
        target = page.locator(control).first
        target.tap(trial=True)  # scrolls to it, and waits until nothing covers it
        box = target.bounding_box()
        page.evaluate(START_THE_CLOCK, [result, words])
        # Chromium slows a page by keeping a core busy, so only the page being timed is slowed.
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        seconds: float | None = page.evaluate("window.timed")
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        if seconds is None or self.device.errors:
            raise WrongAnswer(f"A tap on {control} did not show {result}. {self.device.errors}")
        return seconds


class BarePage:
    """The floor: a page with htmx, one button, and nothing of Loremark's."""

    def __init__(self, phone: SlowPhone) -> None:
        self.phone = phone
        phone.device.visit("/floor/page/")

    def swap(self) -> float:
        self.phone.device.page.locator("p").evaluate("(slot) => slot.append('Waiting')")
        return self.phone.time("button", "body:has(p:empty)")


class TablePage:
    """A table in mid-battle. Each trial times one tap, and then takes it back, untimed."""

    def __init__(self, phone: SlowPhone, battle: Battle) -> None:
        self.phone, self.battle = phone, battle
        self.device = device = phone.device.start(battle.game)
        if not device.page.locator("form.stepper").count():
            field = {"revision": device.state["revision"], "label": "Tally", "kind": "counter"}
            device.post(f"{device.table}fields/", field)
        key = device.visit().page.locator("form.stepper").first.get_attribute("data-mark")
        self.counter = f'form.stepper[data-mark="{key}"]'
        device.mark(key, to=1).visit()

    def plus(self) -> float:
        seconds = self.phone.time(f'{self.counter} [value="1"]', f"{self.counter} b.numeral", "2")
        self._tap(f'{self.counter} [value="-1"]')
        return seconds

    def pad(self) -> float:
        seconds = self.phone.time("[data-opens-pad], [data-opens-hit]", ".drawer form")
        self._tap(".drawer .shut")
        return seconds

    def tab(self) -> float:
        seconds = self.phone.time("#tab-campaign", "#campaign.current")
        self._tap("#tab-now")
        return seconds

    def move(self) -> float:
        button = f'form:has([name="move"][value="{self.battle.move}"]) button'
        revision = self.device.state["revision"] + 1
        seconds = self.phone.time(button, f'#page[data-last-move-revision="{revision}"]')
        self._tap("#undo button")
        return seconds

    def _tap(self, control: str) -> None:
        self.device.in_step().tap(self.device.page.locator(control).first).in_step()
