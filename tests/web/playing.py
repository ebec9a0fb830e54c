"""For tests of the journal: a tiny game, a browser's way with forms, time, and random play."""

import html
import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from types import SimpleNamespace
from urllib.parse import urljoin

from django.db.models import F
from django.utils import timezone

from campaigns import models
from campaigns.catalogue import library
from campaigns.saves.position import Position
from campaigns.writes import batches
from campaigns.writes.game import journal
from scripts_engine.authoring import RandomPlayer
from tests.table import Table, markup, text

HTMX = {"HX-Request": "true"}
SECRET = "SECRET"
CHOICES = ("checkbox", "radio")

# Winning with the key leads to the vault, where every title and text is marked as a secret.
GATE = """
about: {title: The Gate}
setup:
  start: gate
tracks:
  gold: {label: Gold, max: 500, marker: true}
  turn: {label: Turn, start: 1, max: 9, style: turns}
stickers:
  K1: {label: Iron Key, where: by the gate}
  V1: {label: SECRET crown, text: SECRET power}
boards:
  camp: {label: Camp, grid: [A-1, D-4], marker: true}
pieces:
  tent: {label: Tent}
parts:
  part-1: {label: Part 1, title: At the gate}
  part-2: {label: Part 2, title: On the road}
  part-3: {label: Part 3, title: SECRET vault}
stops:
  gate: {at: part-1, status: In battle}
  road: {at: part-2, status: Walking, question: Which way home?}
  vault: {at: part-3, status: SECRET status, question: SECRET question}
  home: {ending: victory}
  rich: {ending: victory}
moves:
  - {name: dig, at: all, label: Dig, do: [{add: gold}]}
  - name: gamble
    at: all
    label: Gamble
    args: {roll: {die: 100}}
    do: [{add: gold, by: = roll}]
  - name: pitch
    at: all
    label: Pitch
    args:
      kind: {one_of: = pieces}
      square: {square: camp}
    do: [{put: = kind, board: camp, place: = square}]
  - {name: find, at: gate, label: Find the key, do: [{read: scene-1}]}
  - {name: break, at: gate, when: active('K1'), label: Break the key, do: [{read: scene-2}]}
  - {name: spin, at: gate, label: Spin, do: [{add: gold}, {goto: spin}]}
  - {name: lost, at: gate, label: Lost, do: [{read: scene-3}, {goto: gate}]}
  - name: won
    at: gate
    label: Won
    do:
      - if: turn < 9 and active('K1')
        do: [{read: scene-5}, {goto: vault}]
      - read: scene-4
      - goto: road
  - {name: hill, at: road, label: By the hill, do: [{read: ending-1}, {goto: home}]}
  - {name: ford, at: road, label: By the ford, do: [{read: ending-1}, {goto: home}]}
  - {name: loot, at: vault, label: SECRET move, do: [{read: ending-2}, {goto: rich}]}
scripts:
  spin: [{goto: spin}]
passages:
  scene-1: {label: Scene 1, title: A key in the mud, do: [{stick: K1}]}
  scene-2: {label: Scene 2, title: The key snaps, do: [{cancel: K1}]}
  scene-3: {label: Scene 3, title: Thrown back}
  scene-4: {label: Scene 4, title: The gate stays shut}
  scene-5:
    label: Scene 5
    title: SECRET title
    text: SECRET text
    do: [{stick: V1}, {todo: SECRET task}, {say: SECRET saying}]
  ending-1: {label: Ending 1, title: Home again, text: The kettle is on.}
  ending-2: {label: Ending 2, title: SECRET ending, text: SECRET epilogue}
notes:
  hoard: {at: vault, heading: SECRET heading, text: SECRET note, show: [table, sheet, resume]}
rulings:
  R1: {title: SECRET ruling, text: SECRET reading, at: vault}
blanks:
  wounds: {label: Wounds, at: gate}
  rations: {label: Rations, at: all}
  gems: {label: SECRET blank, at: vault}
"""


def install(settings, folder, pack=GATE):
    """Makes `folder` the data folder, with this pack in it as `gate`."""
    settings.DATA_DIR = folder
    (folder / "packs" / "gate").mkdir(parents=True, exist_ok=True)
    (folder / "packs" / "gate" / "pack.yaml").write_text(pack, encoding="utf-8")


@dataclass
class Form:
    method: str
    action: str
    fields: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)  # each one's words, and what it sends


class Forms(HTMLParser):
    """A page's forms, filled in as the page shows them."""

    def __init__(self, response):
        super().__init__()
        self.address = response.wsgi_request.get_full_path()
        self.forms, self.form, self.button, self.textarea = [], None, None, None
        self.feed(markup(response))

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            action = urljoin(self.address, given.get("action", ""))
            self.form = Form(given.get("method", "get"), action)
            self.forms.append(self.form)
        elif not self.form or "disabled" in given or "form" in given:
            return
        elif tag == "button":
            sent = {given["name"]: given["value"]} if "name" in given else {}
            self.button = [given.get("aria-label", ""), sent]
            self.form.buttons.append(self.button)
        elif "name" not in given:
            return
        elif tag == "textarea":
            self.textarea = self.form.fields[given["name"]] = [""]
        elif tag == "input" and ("checked" in given or given.get("type") not in CHOICES):
            self.form.fields.setdefault(given["name"], []).append(given.get("value") or "")

    def handle_data(self, data):
        if holder := self.button or self.textarea:
            holder[0] += data

    def handle_endtag(self, tag):
        if tag in ("form", "button", "textarea"):
            setattr(self, tag, None)


def press(page, words, typed=None, *, client=None):
    """Presses the first button that starts with these words, in a browser with no JavaScript."""
    for form in Forms(page).forms:
        for label, sent in form.buttons:
            if label.strip().startswith(words):
                send = getattr(client or page.client, form.method)
                return send(form.action, form.fields | sent | (typed or {}), follow=True)
    raise AssertionError(f"No button says “{words}”: {text(page)}")


def links(page):
    """Each link's address, with its words."""
    found = re.findall(r'<a [^>]*href="([^"#]*)[^>]*>(.*?)</a>', page.content.decode(), re.DOTALL)
    address = page.wsgi_request.path
    return [(urljoin(address, html.unescape(href)), words) for href, words in found]


def follow(page, words):
    """Follows the first link that holds these words."""
    return page.client.get(next(address for address, said in links(page) if words in said))


class Clock:
    """Stands still at `now`, which a test may set to any time."""

    def __init__(self, monkeypatch):
        self.now = timezone.now()
        # Sessions keep the true time, so that nobody is signed out.
        for module in (models.campaign, batches, journal):
            monkeypatch.setattr(module, "timezone", SimpleNamespace(now=lambda: self.now))


def age(table, by):
    """Moves all that has happened so far into the past."""
    campaign = table.campaign
    campaign.entries.update(made_at=F("made_at") - by)
    campaign.notes.update(moment=F("moment") - by)
    campaign.played_at -= by
    campaign.save()


def rows(table):
    return {fact.key: (fact.value, fact.origin) for fact in table.campaign.facts.all()}


def stored(table):
    """All that the database holds of a campaign."""
    campaign = table.campaign
    row = {name: value for name, value in vars(campaign).items() if name != "_state"}
    return row, rows(table), list(campaign.entries.order_by("number").values())


def number_of(table, move):
    """The first entry of the live branch that is this move."""
    return table.campaign.live_branch.filter(move=move)[0].number


def correct(table, key, typed, reason="The map says so"):
    return table.post(f"facts/{key}/", {key: typed, "reason": reason})


def start_at_random(client, game_id, rng):
    """A campaign with a made-up set-up, and a player to go on with it."""
    player = RandomPlayer(library.find(game_id).pack, rng)
    return Table.at(client, client.post(f"/new/{game_id}/", player.start()[0])), player


def move_at_random(table, player):
    """Makes a move, unless the game is over."""
    position = Position.load(table.campaign)
    if position.scene.stop.ending:
        return False
    move, _ = player.move(position.state)
    response = table.post("move/", {"move": move.name, **move.answers})
    assert response.status_code == 302, text(response)
    return True
