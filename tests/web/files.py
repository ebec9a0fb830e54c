"""Files, save codes and forms, handled as a browser handles them."""

import base64
import json
import re
import zlib
from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Campaign, Entry
from scripts_engine import Move
from tests.table import Table, hidden_fields, text

PAGES = ("", "resume/", "history/", "history/print/", "map/", "sheet/", "facts/", "notes/")


def exported(table):
    return table.get("export/").content


def save_code(table):
    return re.search(r"LOREMARK-3-[A-Z2-7]+", text(table.get("sheet/")))[0]


def upload(client, content):
    return client.post("/import/", {"file": SimpleUploadedFile("save.json", content)})


def paste(client, code):
    return client.post("/import/", {"code": code})


def from_file(client, content):
    return Table.at(client, upload(client, content))


def from_code(client, code):
    return Table.at(client, paste(client, code))


def packed(content):
    """A save code with a right checksum, made as docs/formats.md says."""
    deflated = zlib.compress(
        content if isinstance(content, bytes) else json.dumps(content).encode()
    )
    letters = base64.b32encode(deflated + zlib.crc32(deflated).to_bytes(4, "big")).decode()
    return "LOREMARK-3-" + letters.rstrip("=")


def unpacked(code):
    letters = code.removeprefix("LOREMARK-3-")
    return json.loads(zlib.decompress(base64.b32decode(letters + "=" * (-len(letters) % 8))[:-4]))


def refusal(send, *args):
    """What the page says of an import that has to be refused, and to store nothing."""
    before = Campaign.objects.count(), Entry.objects.count()
    response = send(*args)
    assert response.status_code == 422
    assert (Campaign.objects.count(), Entry.objects.count()) == before
    return text(response)


def standing(table):
    """Where a campaign stands, whichever way it came there."""
    state = table.state
    return {name: state[name] for name in ("at", "ending", "moves", "facts")}


def begin(client, game, setup: Move):
    return Table.at(client, client.post(f"/new/{game}/", setup.answers))


def make(table, move: Move):
    response = table.post("move/", {"move": move.name, **move.answers})
    assert response.status_code == 302, text(response)[:300]


def well_worn(client):
    """The example game, with a branch, a repair, a correction, notes and a pinned note."""
    table = Table.start(client, "last-ferry purse=4", "leave", "undo", "buy", "wade roll=2")
    wade = table.campaign.head
    repair = f"entries/{wade}/replace/"
    preview = table.post(repair, {"move": "wade", "roll": "3"}, follow=True)
    changes = [
        (repair + "?accept", hidden_fields(preview, "accept")),
        ("facts/track.coins/", {"track.coins": "5", "reason": "Found in a ditch"}),
        ("entries/1/note/", {"text": "Zoë packs the «medicine» 🧪\r\nand a rope"}),
        ("entries/3/note/", {"text": "A damp evening", "evening": "on"}),
        ("notes/", {"pinned": "Борис has the map", "seen:pinned": ""}),
    ]
    for path, fields in changes:
        assert table.post(path, fields).status_code == 302, path
    return table


class Inputs(HTMLParser):
    """A page's inputs: `boxes` lists them all, and `values` is what a browser would send."""

    def __init__(self, response):
        super().__init__()
        self.boxes = []
        self.feed(response.content.decode())

    def handle_starttag(self, tag, attrs):
        if tag == "input":
            self.boxes.append({"type": "text", "value": "", **dict(attrs)})

    @property
    def values(self):
        sent = {}
        for box in self.boxes:
            if "checked" in box or box["type"] not in ("checkbox", "radio"):
                sent.setdefault(box["name"], []).append(box["value"])
        return sent

    def fill(self, name, answers):
        """Ticks or types, within what the page's own boxes allow."""
        boxes = [box for box in self.boxes if box["name"] == name]
        if boxes[0]["type"] in ("checkbox", "radio"):
            assert set(answers) - {"0"} <= {box["value"] for box in boxes}, (name, answers)
            for box in boxes:
                box.pop("checked", None)
                box.update({"checked": None} if box["value"] in answers else {})
            return
        assert len(answers) <= len(boxes), (name, answers)
        for box, answer in zip(boxes, [*answers, *[""] * len(boxes)], strict=False):
            if answer and box["type"] == "number":
                assert int(box["min"]) <= int(answer) <= int(box["max"]), (name, answer)
            box["value"] = answer
