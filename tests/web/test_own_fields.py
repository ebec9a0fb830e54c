"""A group's own fields, in Any game and beside a pack's."""

import json

import pytest

from campaigns.catalogue import layouts
from scripts_engine.facts import MAX_FIELDS
from tests.sweeps import sweep
from tests.table import Table, text
from tests.web.books import upload
from tests.web.files import exported, from_code, from_file, save_code
from tests.web.sheets import SHEETS, Sheet, dungeon_crawl, investigation, legacy_game

NASTY = "<b>{1+1}</b> **x** = y"


@pytest.fixture
def sheet(gm):
    return Sheet.begin(gm, characters=["Wren"])


def labels(sheet):
    return [field["label"] for field in json.loads(sheet.get("layout/").content)["fields"]]


def test_it_needs_only_a_title_and_then_offers_layouts(gm):
    sheet = Sheet.begin(gm)
    assert "What does your game keep track of?" in text(sheet.get())
    sheet.add("Gold")
    assert "What does your game" not in text(sheet.get())


@pytest.mark.parametrize(
    ("parts", "family", "mark", "before", "after"),
    [
        ({"kind": " Counter "}, "track", {"by": "-3"}, 0, -3),
        ({"kind": "counter", "low": "−20", "high": "-5"}, "track", {"by": "9"}, -5, -5),
        ({"kind": "counter", "high": "-5"}, "track", {"by": "-1"}, -5, -6),
        ({"kind": "counter", "low": "1", "high": "9"}, "track", {"by": "30"}, 1, 9),
        ({"kind": "tick"}, "value", {"to": "yes"}, False, True),
        ({"kind": "choice", "options": "Dawn , Dusk,"}, "value", {"to": "dusk"}, None, "Dusk"),
        ({"kind": "text"}, "value", {"to": "A line"}, "", "A line"),
        ({"kind": "list", "counted": "on"}, "list", {"add": "Oil"}, [], ["Oil"]),
        ({"kind": "checklist"}, "list", {"first": "1", "last": "2"}, [], ["1", "2"]),
    ],
)
def test_each_kind_is_added_and_marked(sheet, parts, family, mark, before, after):
    key = f"{family}.{sheet.add('A field', **parts)}"
    assert sheet.facts[key] == before
    assert sheet.mark(key, **mark).facts[key] == after


@pytest.mark.parametrize(("low", "is_a_share"), [("-20", False), ("0", True), ("", True)])
def test_a_counter_is_out_of_its_highest_unless_it_is_a_signed_scale(sheet, low, is_a_share):
    key = f"track.{sheet.add('Standing', kind='counter', low=low, high='20')}"
    for path in ("", f"?key={key}"):
        assert ("of 20" in text(sheet.get(path))) == is_a_share, path


def test_a_negative_number_has_a_minus_sign(sheet):
    page = text(sheet.mark(f"track.{sheet.add('Standing', kind='counter')}", to="-3").get())
    assert "Standing: −3" in page
    assert "Standing set to −3" in page


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ({"label": " "}, "Fill in “Name”"),
        ({"label": "x" * 61}, "can have 60 characters"),
        ({"label": " GOLD "}, "called Gold already"),
        ({"kind": "dial"}, "“Type” must be one of"),
        ({"low": "3", "high": "1"}, "lowest value must be less than the highest"),
        ({"start": "12", "high": "9"}, "starting value must be between"),
        ({"start": "-2", "low": "-20", "high": "-5"}, "starting value must be between"),
        ({"start": "many"}, "“Start” must be a whole number"),
        ({"events": "Patrol"}, "such as “3: Patrol”"),
        ({"style": "boxes"}, "For boxes, the lowest"),
        ({"kind": "choice"}, "needs 2 to 50 words"),
        ({"kind": "choice", "options": "a, A"}, "given twice"),
        ({"kind": "checklist", "options": ",".join("abcdefghijklm")}, "needs 2 to 12 words"),
        ({"kind": "list", "first": "1", "last": "301"}, "300 items at most"),
        ({"kind": "list", "items": "x" * 201}, "200 characters"),
    ],
)
def test_a_bad_field_is_refused_and_keeps_what_was_typed(sheet, parts, reason):
    name = sheet.add("Gold")
    response = sheet.post("fields/", {"label": "Renown", "kind": "counter", **parts})
    assert (response.status_code, sheet.names) == (422, {name})
    assert reason in text(response)
    assert f'value="{parts.get("label", "Renown")}"' in response.content.decode()


def test_renaming_ordering_and_removing_can_all_be_undone(sheet):
    gold, _ = sheet.add("Gold"), sheet.add("Rations")
    sheet.mark(f"track.{gold}", to=7)
    sheet.sent(f"fields/{gold}/", {"label": "Coin", "kind": "counter", "high": "5"})
    sheet.sent(f"fields/{gold}/", {"down": "yes"})
    assert (labels(sheet), sheet.facts[f"track.{gold}"]) == (["Rations", "Coin"], 7)
    sheet.sent(f"fields/{gold}/", {"remove": "yes"})
    assert labels(sheet) == ["Rations"]
    assert f"track.{gold}" not in sheet.facts
    sheet.play("undo", "undo", "undo")
    assert (labels(sheet), sheet.facts[f"track.{gold}"]) == (["Gold", "Rations"], 7)


def test_a_kind_never_changes(sheet):
    response = sheet.post(f"fields/{sheet.add('Gold')}/", {"label": "Gold", "kind": "text"})
    assert "kind cannot change" in text(response)


def test_a_battle_takes_its_fields_with_it_for_those_who_joined_too(sheet):
    health, gold = sheet.add("Health", per_seat="true", lasts="battle", start=9), sheet.add("Gold")
    key = f"track.{sheet.play('join name=Aldous').seats[1]}.{health}"
    assert sheet.mark(key, by=-2).mark(f"track.{gold}", by=4).facts[key] == 7
    sheet.play("end-battle name=Mill result=won")
    assert (sheet.facts[key], sheet.facts[f"track.{gold}"]) == (None, 4)
    assert "Mill: Won" in text(sheet.get("history/"))


def test_a_repair_plays_the_edits_again(sheet):
    sheet.play("end-battle")
    gold = sheet.add("Gold")
    sheet.mark(f"track.{gold}", to=7).sent(f"fields/{gold}/", {"label": "Coin", "kind": "counter"})
    sheet.sent("take-move-back/", {})
    assert labels(sheet) == ["Coin"]
    assert (sheet.facts[f"track.{gold}"], sheet.facts["track.battles"]) == (7, 0)


def test_a_shipped_game_takes_a_house_rule_that_its_players_mark(table, player):
    sheet = Sheet(table.client, table.id)
    key = f"track.{sheet.add('Luck')}"
    Sheet(player, table.id).mark(key, by=2)
    assert sheet.play("won").facts[key] == 2
    assert "Luck" in text(sheet.get())
    assert Table(player, table.id).post("mark/", {"key": f"field.{key[6:]}"}).status_code == 422


def test_typed_words_stay_text_on_every_page(sheet):
    counter = sheet.add(NASTY, events=f"1: {NASTY}")
    sheet.add(f"{NASTY}!", "checklist", items=NASTY, options=f"{NASTY}, b")
    sheet.mark(f"track.{counter}", by=1)
    for path in ("", "fields/", f"fields/{counter}/", "history/?taps=1", "sheet/", "resume/"):
        page = sheet.get(path)
        assert NASTY in text(page), path
        assert b"<b>{1+1}" not in page.content


def test_a_counters_history_is_a_chart(sheet):
    key = f"track.{sheet.add('Gold')}"
    page = sheet.mark(key, to=10).mark(key, by=-10).mark(key, by=5).get(f"facts/{key}/")
    assert b'd="M0 0H100V56H200V28H300"' in page.content


def test_there_is_a_limit_on_fields(sheet):
    fields = [{"label": f"Tick {n}", "kind": "tick"} for n in range(MAX_FIELDS)]
    file = {"format": layouts.FORMAT, "version": 1, "fields": fields}
    sheet.sent("layout/", upload(json.dumps(file).encode()))
    assert "200 fields" in text(sheet.post("fields/", {"label": "More", "kind": "tick"}))


@pytest.mark.parametrize("starter", layouts.starters())
def test_a_starter_gives_its_fields_in_one_step(sheet, starter):
    sheet.sent("layout/", {"starter": starter})
    assert labels(sheet) == [field.label for field in layouts.starters()[starter].fields]
    assert not sheet.play("undo").names


def test_a_layout_starts_another_campaign_and_carries_nothing_from_play(sheet, gm, other_gm):
    log = sheet.add("Log", "list", items="We set out")
    file = sheet.mark(f"list.{log}", add="The butler did it").get("layout/").content
    assert b"butler" not in file
    resaved = json.dumps(json.loads(file), indent=40, sort_keys=True)
    windows = resaved.replace("\n", "\r\n").encode("utf-8-sig")
    friends = Sheet.at(other_gm, other_gm.post("/import/", upload(windows)))
    another = Sheet.at(gm, sheet.post("layout/start-another/"))
    for each in (friends, another):
        assert each.facts[f"list.{each.names.pop()}"] == ["We set out"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-16-le"])
def test_a_layout_saved_as_utf_16_opens_as_an_export_does(sheet, gm, encoding):
    sheet.add("Zoë’s gold")
    resaved = sheet.get("layout/").content.decode().encode(encoding)
    assert labels(Sheet.at(gm, gm.post("/import/", upload(resaved)))) == ["Zoë’s gold"]
    assert labels(Sheet.begin(gm).sent("layout/", upload(resaved))) == ["Zoë’s gold"]


@pytest.mark.parametrize("content", [b"", b"\xff", b"[]", b'{"format": "loremark-layout"}'])
def test_a_file_that_is_no_layout_is_refused(sheet, content):
    assert sheet.post("layout/", upload(content)).status_code == 422


@pytest.mark.parametrize("build", sweep(SHEETS, quick=[dungeon_crawl, investigation, legacy_game]))
def test_a_whole_sheet_survives_its_export_and_its_code(gm, other_gm, build):
    sheet = build(gm)
    assert from_file(other_gm, exported(sheet)).facts == sheet.facts
    assert from_code(other_gm, save_code(sheet)).facts == sheet.facts
