"""The recap, Pack up and the sheet list the same figures, each with its unit and its age."""

from datetime import timedelta

import pytest

from tests.table import Table, text
from tests.web.playing import Forms, age, install

RAID = """
about: {title: The Raid}
setup: {start: field}
parts: {one: {label: Part 1}}
stops: {field: {at: one}}
tracks:
  turn: {label: Turn, start: 1, min: 1, style: turns, roman: true, lasts: battle}
  tower: {label: Tower, unit: hits to go, mark: true, lasts: battle, start: 10, max: 10}
values:
  cards-left: {label: Cards left, is: 18 - 2 * turn, view: now}
lists:
  foes: {label: Foes, mark: true, lasts: battle, counted: true, unit: HP, items: [Orc, Imp, Ghoul],
         start: null}
stickers:
  K1: {label: Iron Key, where: by the gate}
moves:
  - {name: next, at: all, label: Next turn, do: [{add: turn}]}
  - {name: find, at: all, label: Find, do: [{stick: K1}]}
blanks:
  crystals: {label: Crystals, at: all}
  squads: {label: Squads, at: all, rows: [Archers, Riders, Pikes], columns: [Models, Mode]}
"""
PAGES = ["resume/", "pack-up/", "sheet/"]


@pytest.fixture
def raid(gm, settings, tmp_path):
    install(settings, tmp_path, RAID)
    return Table.start(gm, "gate")


def mark(table, key, to):
    assert table.post("mark/", {"key": key, "to": to}).status_code == 302


def words(table, path):
    """A page's text, without the spaces and colons in which the three pages differ."""
    return squeezed(text(table.get(path)))


def squeezed(some):
    return some.replace(" ", "").replace(":", "")


def cell(table, title):
    spaces = table.get("pack-up/").context["spaces"]
    [key] = [
        each.blank.key for space in spaces for each in space.cells if each.blank.title == title
    ]
    return key


def pack_up(table, typed):
    """Sends the form as the page filled it in, but for what is typed."""
    [form] = [each for each in Forms(table.get("pack-up/")).forms if "line" in each.fields]
    return table.client.post(form.action, form.fields | typed)


@pytest.mark.parametrize("page", PAGES)
def test_all_that_was_counted_is_there_with_its_unit_and_its_top(raid, page):
    mark(raid, "track.tower", 7)
    mark(raid, "list.foes:orc", 5)
    mark(raid, "list.foes:imp", 0)
    for figure in ("Tower 7 of 10 hits to go", "Orc 5 HP", "Imp 0 HP"):
        assert squeezed(figure) in words(raid, page)


@pytest.mark.parametrize("page", PAGES)
def test_a_figure_that_the_game_works_out_is_there_though_nobody_counts(raid, page):
    assert squeezed("Cards left 14") in words(raid.play("next"), page)


@pytest.mark.parametrize("page", PAGES)
def test_a_figure_from_an_earlier_turn_says_its_turn(raid, page):
    raid.play("next", "next")
    mark(raid, cell(raid, "Crystals"), "5 ready")
    mark(raid, "track.tower", 7)
    assert "asof" not in words(raid, page)
    raid.play("next", "next")
    for figure in ("5 ready (as of Turn III)", "7 of 10 hits to go (as of Turn III)"):
        assert squeezed(figure) in words(raid, page)


def test_the_briefing_gives_an_old_figures_turn_too(raid):
    mark(raid, cell(raid, "Crystals"), "5 ready")
    assert squeezed("5 ready (as of Turn I)") in words(raid.play("next"), "?view=briefing")


def test_where_no_turn_has_passed_an_old_figure_says_its_day(raid):
    mark(raid, cell(raid, "Crystals"), "5 ready")
    typed_at = raid.campaign.live_branch.last().made_at
    assert "5 ready (as of" in text(raid.play("find").get("resume/"))
    assert f"{typed_at:%B}, " in text(raid.get("resume/"))


def test_pack_up_asks_for_an_old_figure_again_and_the_same_answer_makes_it_new(raid):
    key = cell(raid, "Crystals")
    mark(raid, key, "5")
    raid.play("next")
    assert pack_up(raid, {}).status_code == 302
    assert squeezed("Crystals 5 (as of Turn I)") in words(raid, "resume/")
    assert pack_up(raid, {key: "5"}).status_code == 302
    assert "asof" not in words(raid, "resume/")
    assert raid.facts[key] == "5"


def test_pack_up_changes_and_clears_a_figure_and_keeps_what_was_typed_if_it_is_refused(raid):
    crystals, riders = cell(raid, "Crystals"), cell(raid, "Squads, Riders, Models")
    mark(raid, crystals, "5")
    refused = pack_up(raid, {crystals: "6 spent", riders: "x" * 999})
    assert (refused.status_code, raid.facts[crystals]) == (422, "5")
    assert 'value="6 spent"' in refused.content.decode()
    pack_up(raid, {crystals: "", riders: "3"})
    assert (raid.facts.get(crystals), raid.facts[riders]) == (None, "3")


def test_figures_typed_next_morning_leave_the_evening_on_the_recap(raid):
    age(raid.play("find"), timedelta(hours=9))
    pack_up(raid, {cell(raid, "Crystals"): "5"})
    assert "find" in [each.entry.move for each in raid.get("resume/").context["moments"]]


def test_the_recap_gives_a_blank_with_columns_as_a_table_of_its_filled_rows(raid):
    mark(raid, cell(raid, "Squads, Riders, Models"), "3")
    mark(raid, cell(raid, "Squads, Riders, Mode"), "Dark")
    assert squeezed("Squads Models Mode Riders 3 Dark") in words(raid, "resume/")
    assert "Archers" not in words(raid, "resume/")


def test_the_sheet_says_where_a_sticker_goes(raid):
    assert "K1 Iron Key (by the gate)" in text(raid.play("find").get("sheet/"))
