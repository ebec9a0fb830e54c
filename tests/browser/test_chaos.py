"""Three phones on a bad evening. Each tap is in the journal once, or is named in a notice.

The seed fixes what the players do. Timing may decide which of the two becomes of a tap, but no
assertion depends on that.
"""

import json
import re
from collections import Counter
from contextlib import suppress
from random import Random

from playwright.sync_api import Error

from tests.browser.device import IN_THE_HAND, UNREACHABLE
from tests.browser.outages import FILL_STORAGE, back_up, database_of, restore
from tests.server import Server, sql
from tests.web.siege import SIEGE

SEED = 3
STEPS = 60
DEEDS = ["tap"] * 4 + ["type"] * 3 + ["undo"] * 2 + ["reload", "go_offline", "come_back"]
FATES = ["arrives"] * 5 + ["unanswered", 500, 521]
# Tells the test of each tap that a notice names, by its id.
WATCH_NOTICES = """new MutationObserver(() => {
    for (const notice of document.querySelectorAll("[id^=refused-notice-], [id^=held-notice-]")) {
        reportNotice(notice.dataset.taps.split(" "), notice.querySelector("b").textContent);
    }
}).observe(document, { subtree: true, childList: true, attributes: true, characterData: true })"""


class Player:
    def __init__(self, device, name, rng):
        self.device, self.name, self.rng = device, name, rng
        self.fates = Random(name)
        self.is_offline, self.is_unlucky, self.is_storage_full = False, True, False
        self.taps, self.undos, self.typed, self.named = 0, 0, [], {}
        device.expect_errors(UNREACHABLE, r"status of [45]\d\d")
        device.page.expose_function("reportNotice", self.note)
        device.page.add_init_script(WATCH_NOTICES)
        device.page.route(re.compile("/(mark|undo)/"), self.carry)
        device.visit("?view=campaign")

    def note(self, ids, title):
        self.named |= zip(ids, title.partition(": ")[2].split(", "), strict=True)

    def carry(self, route):
        fate = self.fates.choice(FATES) if self.is_unlucky else "arrives"
        if self.is_offline:
            fate = "lost"
        with suppress(Error):  # the page may have been reloaded, or the server stopped
            if fate in (500, 521):
                route.fulfill(status=fate, body="<h1>Down</h1>")
            elif fate == "arrives":
                route.fulfill(response=route.fetch())
            elif fate == "unanswered":
                route.fetch()
        with suppress(Error):  # it may have had its answer above
            route.abort()

    # Notices may lie over the buttons, so the clicks go straight to them.

    def tap(self):
        self.device.find("button", "Gold: add 1").dispatch_event("click")
        self.taps += 1

    def undo(self):
        self.device.page.locator("#undo button").dispatch_event("click")
        self.undos += 1

    def type(self):
        self.typed.append(f"{self.name} {len(self.typed)}")
        box = self.device.find("textbox", "Add to The log")
        box.fill(self.typed[-1])
        self.rng.choice([box.blur, lambda: box.press("Enter")])()

    def reload(self):
        if not self.is_storage_full:  # the page asks its player not to
            self.device.page.reload()

    def go_offline(self):
        self.is_offline = True

    def come_back(self):
        self.is_offline = False
        self.device.page.evaluate("dispatchEvent(new Event('online'))")

    def fill_storage(self):
        self.device.page.evaluate(FILL_STORAGE)
        self.is_storage_full = True

    def names_like(self, pattern):
        return [found[1] for name in self.named.values() if (found := re.fullmatch(pattern, name))]


def marks_by(server, author, key, answer):
    """What an author's marks on a fact answered, those that were undone too."""
    query = "SELECT answers FROM campaigns_entry WHERE author = ? AND move = ?"
    rows = sql(database_of(server), query, author, key)
    return [json.loads(answers)[answer][0] for (answers,) in rows]


def restore_with_taps_waiting(server, players, file):
    """The server is stopped first, so that the backup holds every tap that it has answered."""
    server.kill()
    for player in players:
        player.type()
    restore(server, back_up(server, file))
    server.start()


def test_every_tap_is_in_the_journal_once_or_is_named_in_a_notice(device, tmp_path):
    (tmp_path / "packs/siege").mkdir(parents=True)
    (tmp_path / "packs/siege/pack.yaml").write_text(SIEGE, encoding="utf-8")
    rng = Random(SEED)
    with Server(tmp_path) as server:
        gm = device(server).sign_in().start("siege").visit("/")
        for _ in range(20):  # so that there is always something to undo
            gm.mark("track.gold", by=1)
        players = [
            Player(device(server, **IN_THE_HAND).join(gm.invite("player"), name), name, rng)
            for name in ("Ash", "Birch", "Cedar")
        ]
        for step in range(STEPS):
            if step == STEPS // 3:
                restore_with_taps_waiting(server, players, tmp_path / "backup.sqlite3")
            if step == STEPS // 2:
                players[0].fill_storage()
            getattr(rng.choice(players), rng.choice(DEEDS))()

        for player in players:
            player.is_unlucky = False
            player.come_back()
        for player in players:
            player.device.page.locator("html:not([data-busy])").wait_for()
        for player in players:
            player.device.in_step()
            counted = marks_by(server, player.name, "track.gold", "by")
            assert sum(map(int, counted + player.names_like(r"Gold \+(\d+)"))) == player.taps
            added = marks_by(server, player.name, "list.log", "add")
            named = player.names_like("The log: “(.*)”")
            assert Counter(added + named) == Counter(player.typed)
            assert named, "What waited through the restore is refused."

        query = "SELECT revision - entry_count FROM campaigns_campaign"
        [(undone,)] = sql(database_of(server), query)
        not_undone = sum(len(player.names_like("(Undo).*")) for player in players)
        assert undone + not_undone == sum(player.undos for player in players) > 0
