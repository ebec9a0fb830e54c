"""What the save sheet says, filled in and blank."""

import re
from random import Random

import pytest

from campaigns import library
from campaigns.display.sheet import qr_code
from scripts_engine.authoring import RandomPlayer
from scripts_engine.expressions import plain
from scripts_engine.scene import Scene
from tests.table import GAMES, Table, text
from tests.web.files import from_code, packed, save_code, unpacked, well_worn


def resumed_at(client, game, state):
    return from_code(client, packed({"pack": game, "title": "Tuesdays", "facts": state}))


def words_for(scene):
    """Each live fact, as the sheet has to give it."""
    for panel in (scene.shared, *scene.cards, *scene.seats):
        colon = ":" if panel.card or panel.folded else ""
        yield from (track.label + (track.text if track.counted else "") for track in panel.tracks)
        yield from (f"{value.label}{colon}{value.text}" for value in panel.values)
        yield from (f"{sticker.code}{sticker.label}" for sticker in panel.stickers)
    for board in scene.boards:
        for kind in board.placed:
            yield from (kind.label, *kind.places)
    yield from (scene.part.label, scene.status, scene.question)
    yield from (space.label for space in scene.spaces)


@pytest.mark.parametrize("game", GAMES)
def test_the_sheet_holds_every_live_fact(gm, game):
    def squeezed(words):
        return "".join(plain(words).lower().split())

    pack = library.find(game).pack
    states = [outcome.state for _, outcome in RandomPlayer(pack, Random(2)).game(120)]
    for state in states[:: len(states) // 3 + 1]:
        sheet = squeezed(text(resumed_at(gm, game, state).get("sheet/")))
        assert not [
            words for words in words_for(Scene(pack, state)) if squeezed(words) not in sheet
        ]


def test_the_sheet_recalls_the_last_passage(gm):
    table = Table.start(gm, "last-ferry", "buy", "wade roll=1")
    assert re.search("Last read ?Scene 2: A light in the fog", text(table.get("sheet/")))


def test_a_lost_attempts_passage_is_not_the_last_read_of_the_next(table):
    table.play("won", "attack", "won", "conquer area=B", "conquer area=C", "conquer area=D", "lost")
    assert "Script 39" in text(table.get("sheet/"))
    assert "Last read" not in text(table.play("replay").get("sheet/"))


def test_a_counter_is_a_space_until_it_is_counted(table):
    assert not re.search(r"Endurance ?2", text(table.get("sheet/")))
    table.post("mark/", {"key": "track.symbol-endurance", "to": "2"})
    assert re.search(r"Symbol ?Endurance ?2", text(table.get("sheet/")))


def test_seats_that_are_put_away_alike_share_a_line(gm):
    table = Table.start(gm, "deadly-alliance explorers=a,b,c,d,Eve,Flo,Gus trusting-at=7")
    table.play("launch to=shadowed-halls party=a,b,c,d")
    assert re.search(r"Eve, Flo and Gus ?Status: At Precipice", text(table.get("sheet/")))
    table.post("mark/", {"key": "list.flo.cards-held", "add": "Archeotech"})
    assert re.search(r"Eve and Gus ?Status.*Flo ?Status.*Archeotech", text(table.get("sheet/")))


def test_table_notes_print_as_text_and_a_space_is_in_the_code(gm, table):
    key = re.findall(r'name="seen:([^"]+)"', table.get("notes/").content.decode())[-1]
    table.post("notes/", {key: "<3 left", f"seen:{key}": "", "pinned": "Box B", "seen:pinned": ""})
    sheet = table.get("sheet/").content.decode()
    assert "Box B" in sheet
    assert "&lt;3 left" in sheet
    assert from_code(gm, save_code(table)).facts[key] == "<3 left"


def test_the_picture_is_of_the_code_that_is_given_as_text(gm):
    table = well_worn(gm)
    assert qr_code(save_code(table))[0] in table.get("sheet/").content.decode()


def test_a_save_too_big_for_a_qr_code_says_so(gm, table):
    snapshot = unpacked(save_code(table))
    snapshot["facts"]["value.forgotten"] = Random(0).randbytes(2_400).hex()
    assert "too big for a QR code" in text(from_code(gm, packed(snapshot)).get("sheet/"))
