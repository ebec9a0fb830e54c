"""An edit to a field changes no value, and what is typed into a field is kept as typed."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.catalogue import layouts
from tests.table import text
from tests.web.books import upload
from tests.web.files import exported, from_file
from tests.web.sheets import Sheet

STATES = "Locked, Open, Won"


@pytest.fixture
def sheet(gm):
    return Sheet.begin(gm, characters=["Wren", "Ash"])


def edit(sheet, name, kind, **parts):
    return sheet.post(f"fields/{name}/", {"label": "Quests", "kind": kind, **parts})


def items(sheet, key):
    """Each item's name, with its count or state."""
    facts = sheet.facts
    stored = dict(sheet.campaign.facts.values_list("key", "value"))
    found = {}
    for each, value in facts.items():
        if each.startswith(f"{key}:"):
            held = stored.get(each)
            found[held[1] if held else facts[key][int(each.rpartition("_")[2])]] = value
    return found


def layout_file(*fields):
    layout = {"format": layouts.FORMAT, "version": 1, "fields": fields}
    return upload(json.dumps(layout).encode())


def fields_of(sheet):
    return {each["label"]: each for each in json.loads(sheet.get("layout/").content)["fields"]}


@pytest.mark.parametrize(
    ("options", "untouched", "won"),
    [
        ("Locked, Open, Victory", "Locked", "Victory"),
        ("Shut, Open, Victory", "Shut", "Victory"),
        ("Victory, Locked, Open", "Locked", "Victory"),
        ("locked, Open, WON", "locked", "WON"),
        ("Won, Open, Locked", "Locked", "Won"),
        ("Hidden, Locked, Open, Won", "Locked", "Won"),
        ("Open, Won", "Locked", "Won"),
        ("Locked, Ready, Started, Won", "Locked", "Won"),
    ],
)
def test_every_characters_items_keep_their_states_through_an_edit(sheet, options, untouched, won):
    name = sheet.add("Quests", "checklist", items="Ford\nMill", options=STATES, per_seat="true")
    before = sheet.mark(f"list.ash.{name}:_1", to="Won").facts
    assert edit(sheet, name, "checklist", options=options).status_code == 302
    assert items(sheet, f"list.ash.{name}") == {"Ford": untouched, "Mill": won}
    assert items(sheet, f"list.wren.{name}") == {"Ford": untouched, "Mill": untouched}
    assert sheet.play("undo").facts == before


def test_a_choice_follows_its_renamed_word(sheet):
    name = sheet.add("Quests", "choice", options=STATES)
    sheet.mark(f"value.{name}", to="Won")
    edit(sheet, name, "choice", options="Locked, Open, Victory")
    assert sheet.facts[f"value.{name}"] == "Victory"


def test_an_unclear_rename_of_a_word_in_use_is_refused(sheet):
    name = sheet.add("Quests", "choice", options=STATES)
    sheet.mark(f"value.{name}", to="Won")
    response = edit(sheet, name, "choice", options="Locked, Open, Lost, Victory")
    assert (response.status_code, sheet.facts[f"value.{name}"]) == (422, "Won")
    assert "what becomes of “Won”" in text(response)


def test_an_item_in_a_dropped_state_does_not_look_untouched(sheet):
    name = sheet.add("Quests", "checklist", items="Ford", options=STATES)
    sheet.mark(f"list.{name}:_0", to="Won")
    edit(sheet, name, "checklist", options="Locked, Open")
    assert b"state-0" not in sheet.get("?view=campaign").content


def test_a_new_start_is_only_for_those_who_join_later(sheet):
    name = sheet.add("Quests", start=5, per_seat="true")
    sheet.mark(f"track.ash.{name}", by=1)
    edit(sheet, name, "counter", start=9)
    sheet.play("join name=Zoë")
    assert [sheet.facts[f"track.{seat}.{name}"] for seat in sheet.seats] == [5, 6, 9]


def test_a_repair_carries_the_values_through_an_edit_again(sheet):
    name = sheet.play("end-battle").add("Quests", "checklist", items="Ford", options=STATES)
    sheet.mark(f"list.{name}:_0", to="Won").mark(f"list.{name}", add=["2-5", "Bär"])
    edit(sheet, name, "checklist", options="Shut, Open, Victory")
    expected = {"Ford": "Victory", "2-5": "Shut", "Bär": "Shut"}
    assert items(sheet.without_its_last_move(), f"list.{name}") == expected


def test_what_version_2_stored_replays_to_what_it_gave_then(sheet, gm):
    gear = sheet.play("end-battle").add("Gear", "list", counted="on", items="Bar")
    sheet.mark(f"list.{gear}", first=2, last=5).mark(f"list.{gear}", add="Bar")
    document = json.loads(exported(sheet))
    document["journal"][-2]["answers"] = {"add": ["2-5"]}
    document["journal"][-1]["answers"] = {"add": ["Bär"]}
    old = from_file(gm, json.dumps(document).encode())
    old = Sheet(gm, old.id).without_its_last_move()
    assert items(old, f"list.{gear}") == {"Bar": 2, "2": 1, "3": 1, "4": 1, "5": 1}
    assert old.facts == sheet.facts | {"track.battles": 0}


def test_a_stale_form_clashes_and_does_not_undo_a_rename(sheet):
    name, other = sheet.add("Gold"), sheet.add("Luck")
    seen = sheet.campaign.revision
    edit(sheet, name, "counter", label="Coin")
    response = edit(sheet, name, "counter", label="Gold", high=9, revision=seen)
    assert response.status_code == 409
    assert "Gold is now called Coin" in text(response)
    assert edit(sheet, other, "counter", label="Fate", revision=seen).status_code == 302
    assert list(fields_of(sheet)) == ["Coin", "Fate"]


def test_adding_and_removing_a_field_are_confirmed(sheet):
    added = sheet.post("fields/", {"label": "Gold", "kind": "counter"}, follow=True)
    assert "“Gold” was added" in text(added)
    removed = sheet.post(f"fields/{sheet.names.pop()}/", {"remove": "yes"}, follow=True)
    assert "“Gold” was removed" in text(removed)


def test_a_layout_adds_the_fields_whose_names_are_free(sheet):
    sheet.add("Gold", start=3)
    file = layout_file({"label": "GOLD", "kind": "tick"}, {"label": "Góld", "kind": "tick"})
    assert "“GOLD” was left out" in text(sheet.post("layout/", file, follow=True))
    assert [each["kind"] for each in fields_of(sheet).values()] == ["counter", "tick"]


def test_a_layout_has_the_gms_items_and_none_of_their_states(sheet):
    quests = sheet.add("Quests", "checklist", first=1, last=3, options=STATES)
    gear = sheet.add("Gear", "list", counted="on", items="Rope\t2\nOil\t4\nSalt")
    sheet.mark(f"list.{quests}:_0", name="Ford").mark(f"list.{quests}:_0", to="Won")
    sheet.mark(f"list.{quests}:_1", remove="yes").mark(f"list.{quests}", add="Mill")
    sheet.mark(f"list.{gear}:_0", remove="yes").mark(f"list.{gear}:_1", by=-3)
    sheet.mark(f"list.{gear}", add="The stolen crown")
    file = SimpleUploadedFile("a.json", sheet.get("layout/").content)
    friend = Sheet.at(sheet.client, sheet.client.post("/import/", {"file": file}))
    found = [items(friend, f"list.{name}") for name in friend.names]
    assert {"Ford": "Locked", "3": "Locked", "Mill": "Locked"} in found
    assert {"Oil": 4, "Salt": 1} in found


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1-1\n1-2\n2-5", {"1-1": 1, "1-2": 1, "2-5": 1}),
        ("Bar\nBär\n bAR", {"Bar": 2, "Bär": 1}),
        ("• Rope\r\n- Oil\r\n\r\n* Salt\r\n- [ ] Tar", {"Rope": 1, "Oil": 1, "Salt": 1, "Tar": 1}),
        ("Rope\t2\r\n3\tOil\r\nSalt\t\r\nTar × 0", {"Rope": 2, "Oil": 3, "Salt": 1, "Tar": 0}),
        ("-1\n- 2\nPotion 2\n1. Ford", {"-1": 1, "- 2": 1, "Potion 2": 1, "1. Ford": 1}),
    ],
    ids=["ranges", "accents", "bullets", "columns", "numbers"],
)
def test_a_list_reads_the_same_lines_at_its_start_and_in_play(sheet, typed, expected):
    at_start = sheet.add("Gear", "list", counted="on", items=typed)
    in_play = sheet.add("Loot", "list", counted="on")
    sheet.mark(f"list.{in_play}", add=typed)
    assert items(sheet, f"list.{at_start}") == items(sheet, f"list.{in_play}") == expected


def test_columns_stay_in_the_name_where_nothing_is_counted(sheet):
    key = f"list.{sheet.add('Quests', 'checklist')}"
    assert sheet.mark(key, add="12\tThe Ford").facts[key] == ["12 The Ford"]


def test_a_row_without_a_count_is_named_and_the_paste_is_kept(sheet):
    key = f"list.{sheet.add('Gear', 'list', counted='on')}"
    response = sheet.post(f"mark/?open={key}", {"key": key, "add": "Oil\t1\nRope\t1.5"})
    assert "The row “Rope 1.5” needs" in text(response)
    assert b"Oil\t1\nRope\t1.5</textarea>" in response.content
    assert sheet.facts[key] == []


def test_words_are_a_range_only_by_their_own_boxes(sheet):
    sheet.add("Roll", "choice", options="1-2, 3-4", first=5, last=6)
    assert fields_of(sheet)["Roll"]["options"] == ["1-2", "3-4", "5", "6"]


@pytest.mark.parametrize("line", ["3, 6, 9: Patrol", "3 6 9: Patrol", "3,6 and 9 = Patrol"])
def test_one_line_marks_several_numbers(sheet, line):
    sheet.add("Alarm", events=line)
    assert fields_of(sheet)["Alarm"]["events"] == [[3, "Patrol"], [6, "Patrol"], [9, "Patrol"]]


@pytest.mark.parametrize(
    "lines", ["3, 6, 9 Patrol", "3-5: Patrol", "3 to 5: Patrol", "3.5: Patrol", "3: Dusk\n3: Rain"]
)
def test_unclear_marked_numbers_are_refused(sheet, lines):
    response = sheet.post("fields/", {"label": "Alarm", "kind": "counter", "events": lines})
    assert (response.status_code, sheet.names) == (422, set())


@pytest.mark.parametrize(
    ("first", "second", "are_the_same"),
    [
        ("Zoe", "Zoë", False),
        ("R2", "R2!", False),
        ("Ann-Lee", "Ann Lee", False),
        ("Ann Lee", " ann  LEE", True),
        ("Zoë", "ZOE\u0308", True),
    ],
)
def test_set_up_and_joining_agree_on_which_names_are_the_same(gm, first, second, are_the_same):
    at_set_up = gm.post("/new/any-game/", {"characters": [first, second]})
    sheet = Sheet.begin(gm, characters=[first])
    joining = sheet.post("move/", {"move": "join", "name": second})
    assert at_set_up.status_code == joining.status_code == (422 if are_the_same else 302)
    if not are_the_same:
        for each in (sheet, Sheet.at(gm, at_set_up)):
            each.sent("move/", {"move": "retire", "who": second})
            assert each.campaign.facts.get(key__startswith="retired.").key.endswith(each.seats[1])


def test_a_character_whose_name_is_taken_is_offered_back_with_the_reason(sheet):
    sheet.play("retire who=wren", "join name=Wren")
    assert b'value="wren"' in sheet.get("?open=move.bring-back").content
    assert "Rename one of" in text(sheet.get("?open=move.bring-back"))
    sheet.mark("name.wren", to="WREN.").mark(f"name.{sheet.seats[-1]}", to="wren.")
    assert "already called WREN." in text(sheet.send("bring-back who=wren"))
    sheet.mark("name.wren", to="Old Wren").play("bring-back who=wren")
