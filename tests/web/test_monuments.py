"""A journal from 2.0.0 counts the attacks that each of Darkness's Monuments still needs."""

from tests.table import Table, text
from tests.web.playing import number_of, press

TO_SCENARIO_3 = ["won", "attack", "next-turn", "won"]
AREAS = ["conquer area=B", "conquer area=C", "conquer area=D"]


def test_a_repair_replays_its_marks_with_their_old_meaning(gm):
    table = Table.start(gm, "darkness faction=reborn nightfall-end=10", *TO_SCENARIO_3, *AREAS)
    for mark in ({"key": "track.monument-1", "by": -1}, {"key": "track.monument-2", "to": 0}):
        table.post("mark/", {**mark, "revision": table.state["revision"]})
    press(table.get(f"entries/{number_of(table, 'next-turn')}/drop/"), "Accept")
    assert (table.facts["track.monument-1"], table.facts["track.monument-2"]) == (3, 0)
    recap = text(table.get("resume/"))
    assert "Put 2 Endurance tokens on Monument 1." in recap
    assert "Leave Monument 2 off the board" in recap


def test_a_monument_at_0_says_how_to_record_its_destruction(gm):
    table = Table.start(gm, "darkness faction=reborn nightfall-end=10", *TO_SCENARIO_3, *AREAS)
    table.post("mark/", {"key": "track.monument-2-endurance", "to": 0})
    card = text(table.get("?open=card.monuments"))
    assert "Then tap The second is destroyed" in card
    assert "Then tap The first" not in card


def test_the_symbol_at_0_offers_the_button_that_destroys_it(gm):
    button = "The Symbol took its third wound"
    table = Table.start(gm, "darkness faction=reborn nightfall-end=10")
    assert button not in text(table.get())
    table.post("mark/", {"key": "track.symbol-endurance", "to": 0})
    assert button not in text(press(table.get(), button))
    assert table.facts["value.symbol"] == "destroyed"
