"""Reading aloud reveals a move's passages one tap at a time, the same on every phone."""

import pytest

from tests.table import Table, text
from tests.web.conftest import joined
from tests.web.playing import HTMX, install, press
from tests.web.siege import SIEGE

WHAT_FOLLOWS = ("The captain falls", "Remove the captain", "Where do you strike?", "Doom")


@pytest.fixture
def siege(siege):
    press(siege.get("settings/"), "Hide each passage")
    return siege


def shown(page, *phrases):
    return [each for each in phrases if each in text(page)]


def test_what_is_on_the_page_when_it_is_switched_on_stays_there(siege):
    assert "You find the Censer" in text(siege.get())


def test_passages_come_one_at_a_time_by_number_and_what_follows_comes_last(siege):
    page = siege.play("won").get()
    assert shown(page, "Read Scene 3", "The wall holds", "Scene 4", *WHAT_FOLLOWS) == [
        "Read Scene 3"
    ]
    page = press(page, "We have read it")
    assert shown(page, "The wall holds", "Read Scene 4") == ["The wall holds", "Read Scene 4"]
    assert shown(page, *WHAT_FOLLOWS) == []
    assert shown(press(page, "We have read it"), *WHAT_FOLLOWS) == [*WHAT_FOLLOWS]


def test_the_tv_looks_no_further_than_the_phones(siege):
    page = siege.play("won").get("tv/")
    assert shown(page, "Read Scene 3", "The wall holds", *WHAT_FOLLOWS) == ["Read Scene 3"]
    press(siege.get(), "We have read it")
    phrases = ("The wall holds", "Read Scene 4")
    assert shown(siege.get("tv/"), *phrases, *WHAT_FOLLOWS) == [*phrases]


@pytest.mark.parametrize("query", ["view=campaign", "open=todo", "open=news"])
def test_no_view_or_drawer_looks_ahead(siege, query):
    page = siege.play("won").get(f"?{query}", headers=HTMX)
    assert shown(page, "Read Scene 3", *WHAT_FOLLOWS) == ["Read Scene 3"]


def test_two_phones_that_tap_for_one_passage_reveal_only_that_one(siege):
    player = siege.seen_by(joined(siege.campaign.player_key, "Player"))
    pages = siege.play("won").get(), player.get()
    for page in pages:
        assert "Read Scene 4" in text(press(page, "We have read it"))


def test_it_changes_nothing_in_the_game_and_undo_asks_for_no_second_reading(siege):
    before = siege.play("next-turn").state
    press(siege.get(), "We have read it")
    assert siege.state == before
    assert "The ram comes" in text(press(siege.play("won").get(), "Undo"))


def test_switching_it_off_reveals_the_rest(siege):
    press(siege.play("won").get("settings/"), "Hide each passage")
    assert "The captain falls" in text(siege.get())


@pytest.mark.parametrize(("entry", "status"), [("soon", 422), ("9" * 30, 422), ("99", 302)])
def test_an_entry_that_is_not_there_reveals_nothing(siege, entry, status):
    siege.play("won")
    assert siege.post("heard/", {"entry": entry, "passages": 9}).status_code == status
    assert "Read Scene 3" in text(siege.get())


@pytest.mark.parametrize(
    "path", ["history/", "history/print/", "map/", "entries/2/", "resume/", "search/?q=falls"]
)
def test_no_page_that_looks_back_gives_more_of_an_unread_passage_than_its_number(siege, path):
    hidden = ("The captain falls", "Remove the captain", "Where do you strike?", "from 2 to 3")
    press(siege.play("won").get(), "We have read it")
    assert shown(siege.get(path, follow=True), *hidden, "Its values were 2, 3") == []
    press(siege.get(), "We have read it")
    assert "The captain falls" in text(siege.get(path))


@pytest.mark.parametrize("path", ["history/", "map/"])
def test_the_history_and_the_map_give_what_was_read_and_then_numbers(siege, path):
    press(siege.play("won").get(), "We have read it")
    assert shown(siege.get(path), "The wall holds", "Scene 4") == ["The wall holds", "Scene 4"]


def test_a_move_that_is_undone_unread_stays_unread(siege):
    assert "The wall holds" not in text(siege.play("won", "undo").get("entries/2/"))


def test_the_sheet_recalls_no_unread_passage(siege):
    assert "The captain falls" not in text(siege.play("won").get("sheet/"))


@pytest.mark.parametrize(
    "path", ["sheet/", "pack-up/", "facts/", "facts/track.doom/", "resume/", "boards/any/"]
)
def test_a_page_that_would_show_the_effects_leads_back_to_the_passage(siege, path):
    assert siege.play("won").get(path).url == siege.url
    assert "Read this passage first" in text(siege.get())


def test_no_heading_names_the_part_that_an_unread_passage_leads_to(gm, settings, tmp_path):
    install(
        settings, tmp_path, SIEGE.replace("{status: In council", "{at: night-2, status: In council")
    )
    table = Table.start(gm, "gate")
    press(table.get("settings/"), "Hide each passage")
    assert "Night 2" not in text(table.play("won").get("history/"))
    press(press(table.get(), "We have read it"), "We have read it")
    assert "Night 2" in text(table.get("history/"))


def test_the_pinned_notes_page_has_no_blank_that_an_unread_passage_leads_to(gm, settings, tmp_path):
    install(settings, tmp_path, SIEGE + "blanks:\n  votes: {label: Votes cast, at: council}\n")
    table = Table.start(gm, "gate")
    press(table.get("settings/"), "Hide each passage")
    assert "Votes cast" not in text(table.play("won").get("notes/"))
    press(press(table.get(), "We have read it"), "We have read it")
    assert "Votes cast" in text(table.get("notes/"))
