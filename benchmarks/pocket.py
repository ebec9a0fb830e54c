"""The pocket edition in Chromium: its download, its cold start and a move."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

from benchmarks import games, start
from benchmarks.devices import WrongAnswer
from benchmarks.results import NotRun, Result, ratio
from benchmarks.servers import server, signed_in
from benchmarks.timing import medians
from tests.pocket.hosts import Host
from tests.pocket.phones import Phone
from tests.server import command

MOST_BYTES = 16_000_000
START_LIMIT = 12
MOVE_LIMIT = 12
GAME = games.Game("darkness", {"faction": ["reborn"], "nightfall-end": ["10"]}, [])
WAY_TO_A_TURN = ("won", "attack")
# A tap as the table's script sends it, until the whole answer is read. It is then undone, untimed.
TAP = """async ([table, move, revision]) => {
    const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
    const headers = { "HX-Request": "true", "X-CSRFToken": token };
    const post = async (path, fields) => {
        const body = new URLSearchParams(fields);
        const reply = await fetch(table + path, { method: "POST", headers, body });
        await reply.text();
        if (!reply.ok) throw new Error(`${path} was answered with ${reply.status}.`);
    };
    const began = performance.now();
    await post("move/", { move, revision });
    const seconds = (performance.now() - began) / 1000;
    await post("undo/", { revision: revision + 1 });
    return seconds;
}"""


def run(quick: bool) -> Iterator[Result]:
    if not all(shutil.which(program) for program in ("chromium", "node", "npm")):
        raise NotRun("It needs Chromium, Node and npm.")
    with TemporaryDirectory(prefix="loremark-benchmark-") as name, sync_playwright() as playwright:
        folder = Path(name)
        built = command(folder / "data", "pocket", folder / "site", timeout=900)
        if built.returncode:
            raise NotRun(built.stderr.partition("\n")[0])
        host = Host().serve(folder / "site")
        phone = Phone(playwright, folder / "profile", host).visit("/")
        host.stop()
        yield download(sum(host.sent.values()))
        begin(phone)
        yield from cold_starts(phone, folder, rounds=1 if quick else 3)
        yield move(phone, rounds=10 if quick else 60)
        phone.context.close()


def download(sent: int) -> Result:
    target = f"At most {MOST_BYTES // 10**6} MB, from a host that compresses nothing"
    return Result("Pocket: the download", target, f"{sent / 1e6:.1f} MB", sent <= MOST_BYTES)


def begin(phone: Phone) -> None:
    begun = phone.post(f"/new/{GAME.pack}/", GAME.setup)
    if "/campaigns/" not in begun["url"]:
        raise WrongAnswer("The campaign did not begin.")
    phone.table = begun["url"]
    for name in WAY_TO_A_TURN:
        phone.post("move/", {"move": name, "revision": phone.state["revision"]})


def cold_starts(phone: Phone, folder: Path, rounds: int) -> Iterator[Result]:
    def seconds_to_show(path: str) -> float:
        phone.page.goto("about:blank")  # or the page would keep Python awake
        phone.stop_the_worker()
        began = perf_counter()
        phone.page.goto(phone.address(path))
        phone.page.locator("#page").wait_for()
        return perf_counter() - began

    shelf, table, floor = medians(
        lambda: seconds_to_show("/"),
        lambda: seconds_to_show(""),
        start.django_setup(folder),
        rounds=rounds,
    )
    of = "a native `django.setup()`"
    yield ratio("Pocket: a cold start, to My campaigns", shelf, floor, START_LIMIT, of)
    yield ratio("Pocket: a cold start, to the table", table, floor, START_LIMIT, of)


def move(phone: Phone, rounds: int) -> Result:
    phone.visit()
    with server(floors=True) as running:
        gm = signed_in(running)
        stored, floor = medians(
            lambda: phone.page.evaluate(TAP, [phone.table, "next-turn", phone.state["revision"]]),
            lambda: gm.post("/floor/", {}, expect=200).seconds,
            rounds=rounds,
        )
    of = "a native view that locks a row and writes five"
    return ratio("Pocket: a move, stored and drawn", stored, floor, MOVE_LIMIT, of)
