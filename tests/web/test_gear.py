"""Each character's own numbers, their order, and their items."""

import json
from random import Random

import pytest

from campaigns.saves.position import Position
from campaigns.transfer import save_codes
from tests.table import text
from tests.web.books import BookTable, game_file, upload
from tests.web.playing import Forms, press

MOST = {"id": "most", "label": "Stamina", "kind": "counter", "per_seat": True, "start": 6}
HEALTH = {"id": "hp", "label": "Health", "kind": "counter", "per_seat": True, "lasts": "battle"}
HEALTH |= {"low": 0, "style": "bar", "start_from": "most", "high_from": "most"}
LISTS = [
    {"id": "bag", "label": "Items", "kind": "list", "per_seat": True, "items": ["Rope", "Axe"]},
    {"id": "salves", "label": "Salves", "kind": "list", "per_seat": True, "counted": True},
    {"id": "loot", "label": "Party items", "kind": "list", "counted": True},
]
HEAL = [{"add": "hp", "by": 99}]


def layout(*fields):
    scenario = {"number": "1", "unlocked": True, "start": HEAL}
    return game_file(fields=fields, scenarios=[scenario], sections=[], after_scenario=[])


@pytest.fixture
def table(gm):
    table = BookTable.imported(gm, layout(HEALTH, MOST, *LISTS))
    table.sent("entries/1/setup/?accept", {"characters": ["Mara", "Tobin"]})
    return table


def scope_of(table):
    return Position.load(table.campaign).scene.scope


def health(table):
    seats = Position.load(table.campaign).scene.seats
    return [(seat.tracks[0].number, seat.tracks[0].top) for seat in seats]


def items(table, key):
    panels = Position.load(table.campaign).scene.panels
    [shown] = [fact for panel in panels for fact in panel.facts if fact.key == key]
    return shown.items


def names(table, key):
    return [item.name for item in items(table, key)]


def give(table, key, name, **typed):
    """Presses a name in the item's drawer, in a browser with no JavaScript."""
    form = next(form for form in Forms(table.get(f"?key=item.{key}")).forms if is_for_giving(form))
    sent = dict(form.buttons)[name]
    assert table.client.post(form.action, form.fields | sent | typed).status_code == 302


def is_for_giving(form):
    return any("give" in sent for _words, sent in form.buttons)


def refusal(table, key, **answers):
    response = table.post("mark/", {"key": key, **answers})
    assert response.status_code == 422
    return text(response)


def test_each_character_goes_back_to_their_own_number(table):
    table.mark("track.mara._most", to=12).mark("track.mara._hp", by=-3)
    assert health(table) == [(9, 12), (6, 6)]
    assert health(table.play("play scenario=1")) == [(12, 12), (6, 6)]
    table.mark("track.mara._hp", by=-5).mark("track.tobin._hp", by=-5)
    assert health(table.play("finish outcome=Won")) == [(12, 12), (6, 6)]
    assert "Mara’s maximum is 12." in text(table.get("?open=seat.mara"))
    assert json.loads(table.game_file)["fields"][0] == HEALTH


def test_removing_the_other_counter_keeps_the_numbers(table):
    table.mark("track.mara._most", to=12)
    page = table.get("fields/_most/")
    assert "gives a start or a highest value to “Health”" in text(page)
    press(page, "Remove this field")
    assert health(table) == [(12, None), (6, None)]
    assert health(table.play("undo")) == [(12, 12), (6, 6)]


def test_a_fields_page_warns_only_of_uses_that_exist(table):
    assert "gives a start or a highest value" not in text(table.get("fields/_hp/"))
    assert "Your book uses this field" not in text(table.get("fields/_most/"))


def test_an_edit_to_the_field_changes_no_number(table):
    table.mark("track.mara._most", to=12)
    edit = {"label": "Health", "kind": "counter", "per_seat": "true", "lasts": "battle"}
    table.sent("fields/_hp/", edit | {"high_from": "most"})
    assert health(table) == [(12, 12), (6, 6)]
    assert health(table.play("play scenario=1", "finish outcome=Won")) == [(0, 12), (0, 6)]


@pytest.mark.parametrize(
    ("source", "problem"),
    [("hp", "from each other"), ("most", "itself"), ("bag", "not a counter"), ("x", "not exist")],
)
def test_a_source_that_cannot_work_is_refused(table, source, problem):
    edit = {"label": "Stamina", "kind": "counter", "per_seat": "true", "start_from": source}
    assert problem in text(table.post("fields/_most/", edit))
    content = layout(HEALTH, MOST | {"start_from": source}, *LISTS)
    assert problem in text(table.client.post("/import/", upload(content)))


def test_a_game_file_finds_its_source_under_the_campaigns_id(table):
    fields = [MOST | {"id": "s"}, HEALTH | {"id": "m", "label": "Mana"}]
    fields[1] |= {"start_from": "s", "high_from": "s"}
    table.sent("layout/", upload(layout(*fields)))
    assert scope_of(table).state["field._m"]["high_from"] == "most"


def test_characters_are_put_in_order(table):
    press(table.get("?open=seat.tobin"), "Move this character up")
    table.play("join name=Wren")
    assert scope_of(table).seats[:2] == ["tobin", "mara"]
    assert scope_of(table.play("undo", "undo")).seats == ["mara", "tobin"]


def test_an_item_is_given_with_its_note_and_one_undo_takes_it_back(table):
    rope = "list.mara._bag:_0"
    press(table.get(f"?key={rope}"), "Save the note", {"note": "Aldous lent it."})
    table.mark(rope, name="Silk rope")
    give(table, rope, "Tobin")
    assert names(table, "list.mara._bag") == ["Axe"]
    assert items(table, "list.tobin._bag")[-1].note == "Aldous lent it."
    assert "no longer on the list" in refusal(table, rope, give="list._loot")
    assert "Silk rope" in text(table.get("search/?q=aldous"))
    assert "Silk rope (Aldous lent it.)" in text(table.get("sheet/"))
    table.play("undo")
    assert names(table, "list.mara._bag") == ["Silk rope", "Axe"]
    assert names(table, "list.tobin._bag") == ["Rope", "Axe"]
    assert items(table.mark(rope, note=""), "list.mara._bag")[0].note == ""


def test_a_struck_item_is_not_given_and_no_stranger_is_given_one(table):
    assert "cannot be given" in refusal(table, "list.mara._bag:_0", give="list.mara._bag")
    table.mark("list.mara._bag:_0", to="struck")
    assert "none left" in refusal(table, "list.mara._bag:_0", give="list.tobin._bag")


def test_nothing_is_lost_or_doubled_by_gifts_from_an_old_page(table):
    rng, lists = Random(1), ["list.mara._bag", "list.tobin._bag", "list._loot"]
    table.mark("list._loot", add="Gem", to=5)
    seen, keys, statuses = table.campaign.revision, [], set()
    for _ in range(25):
        keys += [item.key for key in lists for item in items(table, key)]
        gift = {"key": rng.choice(keys), "give": rng.choice(lists)}
        gift |= {"count": rng.choice([1, 1, 2]), "revision": seen}
        statuses.add(table.post("mark/", gift).status_code)
        held = [item.value for key in lists for item in items(table, key)]
        assert sum(1 if value == "listed" else value for value in held) == 9
    assert statuses == {302, 422}


def test_a_counted_item_gives_as_many_as_asked(table):
    [gems] = items(table.mark("list._loot", add="Gem", to=5), "list._loot")
    assert "Give to" not in text(table.get(f"?key={gems.key}"))  # its pad keeps the room
    give(table, gems.key, "Mara", count="2")
    assert names(table, "list.mara._bag") == ["Rope", "Axe", "Gem", "Gem"]
    assert "3 at most" in refusal(table, gems.key, give="list.mara._bag", count=4)
    table.mark(items(table, "list.mara._bag")[-1].key, give="list._loot")
    assert [item.value for item in items(table, "list._loot")] == [4]


def test_items_are_moved_and_sorted(table):
    bag = "list.mara._bag"
    table.mark(bag, add="arrow 10\nArrow 9")
    press(table.get(f"?key={bag}:_1"), "Move down")
    assert names(table, bag) == ["Rope", "arrow 10", "Axe", "Arrow 9"]
    press(table.get(f"?key={bag}:_1"), "Sort the list")
    assert names(table.mark(bag, add="Ale"), bag) == ["Arrow 9", "arrow 10", "Axe", "Rope", "Ale"]


def test_it_all_replays_and_travels(table):
    table.mark("track.mara._most", to=12).mark("seat-order", up="tobin").play("join name=Wren")
    table.mark("list.mara._bag:_0", note="It is frayed.")
    table.mark("list.mara._bag:_0", give="list.tobin._bag").mark("list.tobin._bag:_1", down="yes")

    def standing(each):
        return scope_of(each).seats, health(each), items(each, "list.tobin._bag")

    before, gm = standing(table), table.client
    assert [item.note for item in before[2]] == ["", "It is frayed.", ""]
    assert standing(BookTable.imported(gm, table.get("export/").getvalue())) == before
    code = save_codes.encode(Position.load(table.campaign))
    assert standing(BookTable(gm, save_codes.import_code(table.campaign.owner, code).pk)) == before
    setup = table.campaign.live_branch.first().number
    table.sent(f"entries/{setup}/setup/?accept", {"characters": ["Mara", "Tobin", "Osk"]})
    assert items(table, "list.tobin._bag") == before[2]
    assert scope_of(table).seats[:2] == ["tobin", "mara"]


@pytest.mark.parametrize(
    ("kept", "given", "joined"),
    [
        ("12 uses", "2 uses", "12 uses 2 uses"),
        ("cursed", "uncursed", "cursed uncursed"),
        ("Cursed. Heavy.", "Cursed", "Cursed. Heavy."),
        ("", "Heavy", "Heavy"),
    ],
)
def test_two_piles_that_become_one_keep_both_their_notes(table, kept, given, joined):
    piles = {"list.tobin._salves": kept, "list.mara._salves": given}
    for key, note in piles.items():
        [pile] = items(table.mark(key, add="Balm"), key)
        if note:
            table.mark(pile.key, note=note)
    table.mark(pile.key, give="list.tobin._salves")
    assert [item.note for item in items(table, "list.tobin._salves")] == [joined]
