"""The fight on the table's page, through plain forms."""

import re

import pytest

from tests.saves import SAVES
from tests.table import Table, text
from tests.web.files import upload
from tests.web.playing import press

GLOOMFOLK = "list.villain-hp:gloomfolk-109-g"


def numbers(table):
    """Each row's name and number, in the page's order."""
    rows = r'data-opens-hit=.*?data-name="([^"]+)"\s+data-number="(\d+)"'
    return dict(re.findall(rows, table.get().content.decode(), re.DOTALL))


def mark(table, key, **answers):
    assert table.post("mark/", {"key": key, **answers}).status_code == 302


def are_steps_open(table):
    return " open" in re.search(r'<details class="round"[^>]*>', table.get().content.decode())[0]


def test_a_save_from_mid_quest_in_version_2_opens_with_its_hit_points(gm):
    table = Table.at(gm, upload(gm, (SAVES / "mid-quest-2.0.0.json").read_bytes()))
    assert numbers(table) == {
        "Ash": "43",
        "Gloomfolk 109-G": "30",
        "Greed 105-B": "41",
        "Stray Fear": "9",
        "Purple Witch": "164",
    }


def test_a_rows_drawer_asks_for_the_starting_number_and_then_for_a_hit(gm):
    table = Table.start(gm, "time-twist")
    assert "What is the starting HP of Gloomfolk 109-G?" in text(
        table.get(f"?open=hit.{GLOOMFOLK}")
    )
    mark(table, "list.villain-full-hp", fighter="gloomfolk-109-g", to="60")
    assert "Is this villain on a Corrupted Zone?" in text(table.get(f"?open=hit.{GLOOMFOLK}"))
    mark(table, GLOOMFOLK, how="take", number="20")
    assert numbers(table)["Gloomfolk 109-G"] == "40"


def test_the_steps_fold_after_the_first_round_and_unfold_when_they_change(gm):
    table = Table.start(gm, "time-twist")
    assert are_steps_open(table)
    assert not are_steps_open(table.play("draw-fate"))
    assert are_steps_open(table.play("next-event"))
    assert not are_steps_open(table.play("draw-fate"))


def test_in_arena_a_hit_that_earns_chi_offers_the_move_with_its_number(gm):
    table = Table.start(gm, "arena-match")
    mark(table, "track.a1.full-hp", to="60")
    mark(table, "track.a1.hit-points", by="-19")
    assert "Chi for reaching" not in text(table.get())
    mark(table, "track.a1.hit-points", by="-3")
    page = table.get()
    assert "Give Hero 1 Chi for reaching 38 HP" in text(page)
    assert 'name="a1" value="38"' in page.content.decode()
    assert "Chi for reaching" not in text(table.play("hp a1=38").get())


def test_only_a_game_with_a_fight_loads_its_files(gm):
    assert b"css/fight" in Table.start(gm, "time-twist").get().content
    assert b"/fight." not in Table.start(gm, "last-stand").get().content


def test_a_fighters_reminder_comes_before_the_keys(gm):
    table = Table.start(gm, "time-twist")
    mark(table, "list.villain-full-hp", fighter="gloomfolk-109-g", to="60")
    page = table.get(f"?open=hit.{GLOOMFOLK}").content.decode()
    before_the_keys = page[: page.index(f'id="hit-{GLOOMFOLK}"')]
    assert "Corrupted Zone" in before_the_keys.rpartition("<dialog")[2]


def test_the_heroes_are_asked_for_above_the_villains(gm):
    page = Table.start(gm, "time-twist").get().content.decode()
    assert page.count("seat-moves") == 1
    assert page.index("seat-moves") < page.index('id="fight"')


def test_the_list_marks_the_line_that_lies_on_the_dock(gm):
    table = Table.start(gm, "time-twist")
    table.post("todo/", {"all": "yes"})
    assert table.play("draw-fate").get().content.count(b'class="on-the-dock"') == 1


def defeat(table, *villains):
    for villain in villains:
        mark(table, f"list.villain-hp:{villain}", to="0")


def test_the_next_event_is_offered_once_a_round_has_ended_with_the_creatures_dead(gm):
    table = Table.start(gm, "time-twist")
    defeat(table, "envy-100-o")
    table.play("draw-fate")
    defeat(table, "anger-101-b")
    assert "Start Event 1 Every Anger" not in text(table.get())
    page = press(table.play("draw-fate").get(), "Start Event 1")
    assert "You started Event 1" in text(page)
    assert "Start Event 2 Every Anger" not in text(page)


def test_a_villain_that_the_group_added_holds_the_next_event_back(gm):
    table = Table.start(gm, "time-twist")
    defeat(table, "envy-100-o", "anger-101-b")
    mark(table, "list.villain-hp", add="Second Envy")
    assert "Start Event 1 Every Anger" not in text(table.play("draw-fate").get())


def test_the_last_event_is_offered_as_soon_as_the_last_villain_dies(gm):
    table = Table.start(gm, "time-twist").play("next-event", "next-event")
    defeat(table, "gloomfolk-108-r", "gloomfolk-109-g")
    mark(table, "track.witch-hp", to="0")
    assert "Start Event 3 Every villain is dead." not in text(table.get())
    defeat(table, "gloomfolk-109-b")
    assert "Start Event 3 Every villain is dead." in text(table.get())


def test_an_enemy_whose_hit_points_were_never_entered_can_be_defeated(gm):
    table = Table.start(gm, "time-twist")
    press(table.get(f"?open=hit.{GLOOMFOLK}"), "This enemy is defeated")
    assert "Gloomfolk 109-G Defeated" in text(table.get())


def test_a_hero_is_never_called_an_enemy(gm):
    table = Table.start(gm, "time-twist").play("add-heroes hero-1=Ash")
    [hero] = re.findall(r'id="hp-(track\.[^"]+\.hp)"', table.get().content.decode())
    page = text(table.get(f"?open=hit.{hero}"))
    assert "What is the starting HP of Ash?" in page
    assert "This enemy is defeated" not in page


def test_undo_names_a_tick_and_a_hit_as_a_player_would(gm):
    table = Table.start(gm, "time-twist")
    mark(table, "list.acted", fighter="purple-witch", to="yes")
    assert "Undo Purple Witch: Acted was ticked" in text(table.get())
    mark(table, "list.acted", fighter="purple-witch", to="no")
    assert "Undo Purple Witch: Acted was unticked" in text(table.get())
    mark(table, GLOOMFOLK, to="60")
    mark(table, GLOOMFOLK, by="-20")
    assert "Undo Gloomfolk 109-G: HP −20" in text(table.get())


@pytest.mark.parametrize("path", ["pack-up/", "resume/", "sheet/"])
def test_a_fight_is_packed_up_with_who_has_acted_and_with_ages_in_rounds(gm, path):
    table = Table.start(gm, "time-twist")
    mark(table, GLOOMFOLK, to="60")
    defeat(table, "envy-100-o")
    table.play("draw-fate", "next-event", "draw-fate")
    for fighter in ("purple-witch", "greed-105-b"):
        mark(table, "list.acted", fighter=fighter, to="yes")
    page = text(table.get(path))
    assert re.findall(r"(\d+ HP) \(as of (.*?)\)", page) == [("60 HP", "Round 1")]
    assert page.count("as of") == 1
    assert re.search("Acted: (Greed 105-B, Purple Witch|Purple Witch, Greed 105-B) (?!:)", page)
