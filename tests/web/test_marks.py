import pytest

from tests.table import text
from tests.web.battles import assault
from tests.web.files import exported, from_code, from_file, save_code, standing
from tests.web.playing import HTMX, number_of, press, stored


@pytest.fixture
def table(gm, settings, tmp_path):
    return assault(gm, settings, tmp_path)


def mark(table, key, **fields):
    return table.post("mark/", {"key": key, **fields})


def test_marks_from_pages_that_have_not_seen_each_other_all_count(table, player):
    for who in (table, table.seen_by(player), table):
        assert mark(who, "track.pool", by="2", revision=1).status_code == 302
    assert table.facts["track.pool"] == 9


def test_a_mark_can_be_the_first_tap_after_an_import(table, gm):
    imported = from_file(gm, exported(table))
    assert mark(imported, "track.pool", by="2").status_code == 302
    assert imported.facts["track.pool"] == 5


def test_a_move_is_stale_only_if_something_other_than_a_mark_came_first(table, player):
    mark(table, "track.pool", by="1")
    assert table.seen_by(player).post("move/", {"move": "find", "revision": 1}).status_code == 302
    late = table.play("next").post("move/", {"move": "won", "revision": 2})
    assert late.status_code == 409
    assert "Player was first: Find" in text(late)


def test_undo_is_stale_after_a_mark_and_takes_back_only_that_mark(table):
    mark(table.play("next"), "track.pool", by="1")
    assert table.post("undo/", {"revision": 2}).status_code == 409
    assert (table.play("undo").facts["track.pool"], table.facts["track.turn"]) == (None, 2)


@pytest.mark.parametrize(
    ("fields", "status", "reason"),
    [
        ({"key": "track.turn", "by": "1"}, 422, "cannot be marked"),
        ({"key": "track.pool", "by": "lots"}, 422, "Enter a whole number"),
        ({"key": "track.pool", "to": "21"}, 422, "from 0 to 20"),
        ({"by": "1"}, 422, "Choose the value to change"),
        ({"key": "track.pool\0", "by": "1"}, 422, "Null characters"),
        ({"key": "track.pool", "by": "1", "tap": "a b"}, 422, "letters, digits and dashes"),
        ({"key": "track.pool", "by": "1", "revision": "99"}, 409, "moved on"),
        ({"key": "track.pool", "by": "1", "revision": ""}, 409, "moved on"),
    ],
)
def test_a_bad_mark_changes_nothing_and_says_why(table, fields, status, reason):
    before = stored(table)
    response = table.post("mark/", fields)
    assert (response.status_code, stored(table)) == (status, before)
    assert reason in text(response)


def test_a_viewer_cannot_mark(table, viewer):
    response = mark(table.seen_by(viewer), "track.pool", by="1")
    assert (response.status_code, table.facts["track.pool"]) == (403, None)


def test_a_mark_that_changes_nothing_makes_no_entry(table):
    before = stored(table)
    assert mark(table, "track.gold", by="-1").status_code == 302
    assert stored(table) == before


def test_a_lost_battles_counters_are_gone_on_the_retry_and_back_on_undo(table):
    mark(table, "track.pool", to="7")
    table.post("notes/", {"blank.wounds::": "two", "seen:blank.wounds::": ""})
    assert table.play("lost").facts["track.pool"] is None
    assert "two" not in text(table.get("sheet/")).split()
    assert table.play("undo").facts["track.pool"] == 7
    assert table.facts["blank.wounds::"] == "two"


def test_a_mark_from_a_battle_that_is_over_is_refused_unless_its_fact_lasts(table):
    late = mark(table.play("lost", *["next"] * 12), "track.pool", by="1", revision=1)
    assert (late.status_code, table.facts["track.pool"]) == (409, None)
    assert "a battle that is over" in text(late)
    assert mark(table, "track.gold", by="1", revision=1).status_code == 302


def test_a_late_mark_counts_once_undo_has_brought_its_battle_back(table):
    assert mark(table.play("lost", "undo"), "track.pool", by="1", revision=1).status_code == 302
    assert mark(table, "track.pool", by="1", revision=2).status_code == 409


@pytest.mark.parametrize("seen", [{"seen": ""}, {}], ids=["by what it showed", "by its revision"])
def test_two_people_setting_one_text_clash(table, seen):
    mark(table, "track.gold", by="1")
    assert mark(table, "value.motto", to="Hold", revision=1, **seen).status_code == 302
    clash = mark(table, "value.motto", to="Run", revision=1, **seen)
    assert (clash.status_code, table.facts["value.motto"]) == (409, "Hold")
    assert "changed Motto to “Hold”" in text(clash)


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("mark/", {"key": "track.gold", "by": "1"}),
        ("move/", {"move": "next"}),
        ("undo/", {}),
        ("todo/", {"all": "yes"}),
    ],
)
def test_a_tap_that_is_sent_again_changes_nothing_and_is_a_success(table, path, fields):
    table.play("find", "won")
    fields = {**fields, "tap": "k3-X9", "revision": table.campaign.revision}
    assert table.post(path, fields).status_code == 302
    once = stored(table.play("next"))
    assert table.post(path, fields).status_code == 302
    assert table.post(path, fields, headers=HTMX).status_code == 200
    assert stored(table) == once


def test_a_refused_tap_does_not_use_up_its_id(table):
    assert mark(table, "track.gold", by="x", tap="a").status_code == 422
    assert mark(table, "track.gold", by="2", tap="a").status_code == 302
    assert table.facts["track.gold"] == 2


def test_a_move_with_an_argument_called_tap_keeps_it(table):
    assert table.play("pour tap=3", "pour tap=3").facts["track.turn"] == 7


def test_a_script_is_answered_briefly(table):
    response = table.post("mark/", {"key": "track.gold", "by": "1"}, headers=HTMX)
    assert (response.json(), response["HX-Reswap"]) == ({"revision": 2}, "none")


def test_a_mark_leads_back_only_within_its_campaign(table):
    back = f"{table.url}?view=campaign"
    assert mark(table, "track.gold", by="1", back=back).url == back
    assert mark(table, "track.gold", by="1", back="//elsewhere.example/").url == table.url


def test_a_player_is_shown_the_marks_that_go_before_the_last_move_is_taken_back(table, player):
    mark(table.play("next"), "track.pool", to="9")
    table.play("lost")
    mark(table, "track.pool", by="1")
    mark(table, "track.gold", by="5")
    before = stored(table)
    phone = table.seen_by(player)
    unasked, preview = phone.post("take-move-back/"), phone.get("take-move-back/")
    assert (unasked.status_code, stored(table)) == (409, before)
    assert "will not be kept. Pool, 3 to 4" in text(preview)
    mark(table, "track.gold", by="1")
    assert [press(preview, "Take back").status_code for _ in range(2)] == [200, 409]
    assert (table.facts["track.pool"], table.facts["track.gold"]) == (9, 6)


def test_a_mark_made_since_the_preview_is_not_lost_unseen(table):
    mark(table.play("lost"), "track.pool", by="1")
    preview = table.get("take-move-back/")
    mark(table, "track.pool", by="5")
    again = press(preview, "Take back")
    assert (again.status_code, table.facts["track.pool"]) == (409, 9)
    assert "Pool, 3 to 9" in text(again)
    assert press(again, "Take back").status_code == 200


def test_counters_are_among_what_to_enter_again_after_a_replay_halts(table):
    table.play("won")
    mark(table, "track.pool", by="1")
    mark(table, "track.pool", by="2")
    mark(table.play("next"), "track.pool", by="1")
    mark(table, "track.gold", by="5")
    press(press(table.get("entries/2/replace/"), "Lost"), "Accept")
    next_turn = table.campaign.entries.get(move="next").summary
    assert table.campaign.to_enter == ["**Pool**, 3 to 6", next_turn, "**Pool**, 6 to 7"]
    assert table.facts["track.gold"] == 5


def test_a_mark_is_replaced_by_another_number_starting_from_its_own(table):
    mark(table, "track.gold", by="30")
    mark(table, "track.gold", by="1")
    form = table.get("entries/2/replace/")
    assert 'name="by" value="30"' in form.content.decode()
    assert press(form, "Show what", {"by": "lots"}).status_code == 422
    press(press(form, "Show what", {"by": "3"}), "Accept")
    assert table.facts["track.gold"] == 4


def test_a_mark_leaves_what_was_read_in_the_state(table):
    read = table.play("find").state["read"]
    mark(table, "track.gold", by="1")
    assert table.state["read"] == read != []


def test_a_repair_keeps_battles_seats_and_items_and_lists_the_marks_that_it_passes_over(table):
    table.play("next", "join name=Zoë", "lost")
    [hp] = [key for key in table.facts if key.endswith(".hp")]
    mark(table, hp, by="-4")
    mark(table, "list.gear", add="Rope")
    [rope] = [key for key in table.facts if key.startswith("list.gear:")]
    mark(table, rope, by="2")
    mark(table, "track.pool", by="1")
    kept = {key: table.facts[key] for key in (hp, rope, "track.pool")}
    press(table.get("entries/2/drop/"), "Accept")
    assert {key: table.facts[key] for key in kept} == kept == {hp: 6, rope: 3, "track.pool": 4}
    preview = table.get(f"entries/{number_of(table, 'lost')}/drop/")
    assert "will not be kept. Pool, 3 to 4" in text(preview)
    press(preview, "Accept")
    assert (table.facts["track.pool"], table.facts[hp]) == (None, 6)


def test_marks_and_added_seats_travel_in_the_export_and_the_code(table, gm):
    table.play("join name=Zoë", "lost")
    for key, fields in (("track.pool", {"by": "1"}), ("list.gear", {"add": "1\n2\n3"})):
        mark(table, key, **fields)
    by_file = from_file(gm, exported(table))
    assert standing(by_file) == standing(from_code(gm, save_code(table))) == standing(table)
    assert exported(by_file) == exported(table)
    assert standing(by_file.play(*["undo"] * 4)) == standing(table.play(*["undo"] * 4))
