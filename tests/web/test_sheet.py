"""What the save sheet says, filled in and blank."""

import re
from datetime import timedelta
from random import Random

import pytest

from campaigns.catalogue import library
from campaigns.display import ledger
from campaigns.display.sheet import qr_code
from campaigns.saves.moments import Moments
from campaigns.saves.position import Position
from scripts_engine.authoring import RandomPlayer
from scripts_engine.expressions import plain
from scripts_engine.scene import Scene
from tests.table import GAMES, Table, text
from tests.web.files import from_code, packed, save_code, unpacked, well_worn
from tests.web.playing import age
from tests.web.sheets import investigation


def resumed_at(client, game, state):
    return from_code(client, packed({"pack": game, "title": "Tuesdays", "facts": state}))


def words_for(scene):
    """Each live fact, as the sheet has to give it."""
    for panel in scene.panels:
        for track in panel.tracks:
            is_first_turn = track.style == "turns" and track.number == track.low == 1
            yield track.label + (track.text if track.counted and not is_first_turn else "")
        for value in panel.values:
            if any((value.label, value.text) == (each.label, each.text) for each in panel.tracks):
                continue  # the track gives it
            is_only_read = value.control == "figure"
            yield f"{value.label}:{value.text}" if is_only_read else value.label
            yield from (item.name for item in getattr(value, "items", []))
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
    assert re.search("Last passage read ?Scene 2: A light in the fog", text(table.get("sheet/")))


def test_a_lost_attempts_passage_is_not_the_last_read_of_the_next(table):
    table.play("won", "attack", "won", "conquer area=B", "conquer area=C", "conquer area=D", "lost")
    assert "Script 39" in text(table.get("sheet/"))
    assert "Last passage read" not in text(table.play("replay").get("sheet/"))


def test_a_counter_is_a_space_until_it_is_counted(table):
    assert not re.search(r"Endurance ?2", text(table.get("sheet/")))
    table.post("mark/", {"key": "track.symbol-endurance", "to": "2"})
    assert re.search(r"Symbol ?Endurance ?2", text(table.get("sheet/")))


def test_the_first_turn_is_a_space_since_the_group_may_not_be_counting(table):
    def turn():
        facts = table.get("sheet/").context["shared"].facts
        return next(fact.words for fact in facts if fact.label == "Turn")

    assert turn() is None
    table.play("end-turn")
    assert turn() == "II"


def test_a_villain_with_a_counter_has_no_second_space_for_its_hit_points(gm):
    page = Table.start(gm, "time-twist influence=1").get("sheet/")
    [villains] = [space for space in page.context["spaces"] if space.label == "Villains"]
    assert "HP left" in text(page)
    assert "HP" not in villains.columns


def test_the_sheet_holds_lists_and_the_groups_own_fields(gm, table):
    rows = {"kind": "checklist", "items": [str(n) for n in range(1, 96)]}
    fields = {
        "field._a": {"label": "Scenarios", "options": ["locked", "won"], **rows},
        "field._b": {"label": "Log", "kind": "list", "items": ["Owe Jekserah", "Find the orb"]},
        "field._c": {"label": "Foes", "kind": "counter", "lasts": "battle", "start": 17},
        "field._d": {"label": "Motto", "kind": "text"},
    }
    snapshot = unpacked(save_code(table))
    snapshot["facts"] |= fields
    own = from_code(gm, packed(snapshot))
    for key, to in [("list._a:_6", "won"), ("list._b:_0", "struck"), ("value._d", "<b>On")]:
        assert own.post("mark/", {"key": key, "to": to}).status_code == 302
    page = own.get("sheet/")
    for words in ("6: locked 7: won 8: locked", "95: locked", "Find the orb", "Motto: <b>On"):
        assert words in text(page)
    assert "<s><bdi>Owe Jekserah" in page.content.decode()
    assert "Foes" in text(page)
    assert "Foes 17" not in text(page)


def test_the_sheet_holds_what_was_said_in_packing_up_until_play_goes_on(gm):
    table = Table.start(gm, "time-twist influence=1")
    table.post("pack-up/", {"next": "the-villains", "line": "Mind the Witch"})
    age(table, timedelta(days=1))
    for words in ("Next to act: The villains", "Mind the Witch"):
        assert words in text(table.get("sheet/"))
    assert "Mind the Witch" not in text(table.play("next-event").get("sheet/"))


def test_a_game_with_no_parts_goes_by_its_title_and_prints_a_long_log_a_line_at_a_time(gm):
    page = investigation(gm).get("sheet/")
    assert "<h1>The Drowned Parish</h1>" in page.content.decode()
    assert "What we know" in [fact.label for fact in page.context["shared"].long_lists]


def test_in_mid_battle_there_is_a_space_for_who_is_next(table):
    assert "Next to act:" in text(table.get("sheet/"))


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


def test_a_value_that_repeats_a_track_is_printed_once(gm):
    table = Table.start(gm, "deadly-alliance explorers=a,b,c,d trusting-at=7")
    position = Position.load(table.campaign)
    scene = Scene(position.pack, {**position.state, "stop": "combat"})
    assert [fact.label for fact in scene.shared.facts].count("Trust") == 2
    printed = ledger.printed_panel(Moments(position), scene.shared)
    assert [fact.label for fact in printed.facts].count("Trust") == 1
