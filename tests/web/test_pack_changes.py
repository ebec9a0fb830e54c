import json
import re

import pytest

from tests.table import text
from tests.web.files import exported, from_file
from tests.web.playing import (
    GATE,
    correct,
    install,
    links,
    press,
    stored,
)

RENAMES = {"gate": "door", "part-1": "one", "gold": "coins", "K1": "K2", "camp": "base"}
RENAMES |= {"tent": "hut", "home": "hearth"}


def renamed(pack=GATE, renames=RENAMES, earlier=()):
    for old, new in renames.items():
        pack = re.sub(rf"\b{old}\b", new, pack)
    return f"{pack}renamed: {json.dumps(dict(earlier) | renames)}\n"


@pytest.fixture
def update(settings, tmp_path):
    return lambda pack: install(settings, tmp_path, pack)


@pytest.fixture
def saved(gate, update):
    """A campaign from before every kind of name was changed."""
    gate.play("dig", "find", "pitch kind=tent square=B-2")
    correct(gate, "track.gold", "5")
    update(renamed())
    return gate


def test_a_new_fact_takes_its_start_and_its_first_change_can_be_undone(gate, update):
    luck = GATE.replace("tracks:", "tracks:\n  luck: {label: Luck, start: 3, marker: true}")
    update(luck.replace("do: [{add: gold}]", "do: [{add: luck}]"))
    assert gate.facts["track.luck"] == 3
    assert gate.play("dig").facts["track.luck"] == 4
    assert "Its values were 3, 4." in text(gate.get("map/"))
    gate.post("todo/", {"all": "yes"})
    assert "Move the Luck marker from 4 to 3" in text(gate.play("undo").get())


def test_a_fact_that_the_pack_has_dropped_is_kept_for_its_return(gate, update):
    gate.play("dig", "find", "break", "won")
    update(GATE.replace("gold", "silver").replace("K1", "K7"))
    assert "track.gold" not in gate.play("dig").facts
    for path in ("", "history/", "entries/2/", "entries/1/rewind/", "map/", "resume/"):
        assert "part" in gate.get(path).context
    update(GATE)
    assert gate.facts["track.gold"] == 1


def test_a_fix_to_a_pack_does_not_rewrite_the_past(gate, update):
    gate.play("find")
    update(GATE.replace("A key in the mud, do: [{stick: K1}]", "Nothing here"))
    assert gate.facts["sticker.K1"] == 1
    assert "A key in the mud" in text(gate.get("history/"))


def test_a_save_opens_under_the_new_names_without_being_rewritten(saved):
    before = stored(saved)
    assert saved.state["at"] == "one"
    wanted = {"track.coins": 5, "sticker.K2": 1, "piece.base.hut": ["B-2"]}
    assert wanted.items() <= saved.facts.items()
    assert "Part 1" in text(saved.get("entries/2/"))
    assert stored(saved) == before


def test_undo_goes_back_across_a_rename(saved):
    saved.play("dig").post("todo/", {"all": "yes"})
    assert "Move the Gold marker from 6 to 5" in text(saved.play("undo").get())
    saved.post("todo/", {"all": "yes"})
    assert "Move the Gold marker from 5 to 1" in text(saved.play("undo").get())
    assert "Remove Tent from B-2" in text(saved.play("undo").get("?open=todo"))
    assert saved.play("redo", "redo", "redo").facts["track.coins"] == 6


def test_a_repair_replays_moves_from_both_sides_of_a_rename(saved):
    facts = saved.play("dig").facts
    preview = saved.get("entries/2/drop/")
    assert "4 later steps still fit" in text(preview)
    press(preview, "Accept")
    assert saved.facts == facts


def test_a_facts_history_runs_across_a_rename(saved):
    history = saved.play("dig").get("facts/track.coins/").context["history"]
    assert [each.words for each in history] == ["6", "5", "1", "0"]
    assert "Its values were 0, 1, 5, 6." in text(saved.get("map/"))


def test_a_reason_links_to_its_source_across_a_rename(saved):
    page = saved.play("won").get()
    assert f"{saved.url}entries/3/" in [at for at, words in links(page) if "placed by" in words]


def test_the_latest_value_wins_after_a_second_rename(saved, update):
    saved.play("dig")
    once = renamed().partition("renamed:")[0]
    update(renamed(once, {"coins": "purse"}, RENAMES))
    assert saved.facts["track.purse"] == 6


def test_an_ending_stays_found_after_a_rename(gate, update):
    gate.play("won", "hill")
    update(renamed())
    assert "found 1 of 2 endings" in text(gate.get())


def test_undo_leads_back_from_a_stop_that_the_pack_has_lost(gate, update):
    gate.play("won")
    update(GATE.replace("road", "lane"))
    assert "At the gate" in text(press(gate.get(), "Undo"))


def test_a_repair_replays_a_move_that_has_been_renamed(gate, update):
    gate.play("find", "dig", "dig")
    update(renamed(renames={"dig": "delve"}))
    press(gate.get("entries/2/drop/"), "Accept")
    assert [entry.move for entry in gate.campaign.live_branch] == ["", "delve", "delve"]


def test_an_export_imports_after_a_stop_that_play_has_passed_was_renamed(gate, gm, update):
    gate.play("dig", "won")
    update(GATE.replace("gate", "door"))
    assert from_file(gm, exported(gate)).play("hill").state["ending"] == "home"


def test_an_export_at_a_stop_that_has_gone_imports_and_can_be_undone(gate, gm, update):
    gate.play("won")
    update(GATE.replace("road", "lane"))
    imported = from_file(gm, exported(gate))
    assert text(gm.get("/")).count("a point that this game does not have") == 2
    assert imported.url in [
        address for address, words in links(gm.get("/")) if "See the problem" in words
    ]
    assert "At the gate" in text(press(imported.get(), "Undo"))


def test_an_export_with_a_fact_outside_todays_range_imports_and_is_corrected(gate, gm, update):
    gate.play("gamble roll=90")
    update(GATE.replace("max: 500", "max: 50"))
    imported = from_file(gm, exported(gate))
    assert imported.facts["track.gold"] == 90
    correct(imported, "track.gold", "50")
    assert imported.facts["track.gold"] == 50
