"""A fact whose `show_if` is false."""

from tests.table import Table

SCENARIO_2 = ["choose option=fortify", "choose option=gas", "won seat=demons"]


def test_a_hidden_counter_is_offered_for_editing_only_once_it_is_shown(gm):
    table = Table.start(gm, "world-eater factions=demons,dvergar", *SCENARIO_2)
    assert "VP from 0" not in table.get("facts/").content.decode()
    table.post("mark/", {"key": "track.demons.victory-points", "by": 2})
    assert "VP from 0" in table.get("facts/").content.decode()
