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
