import pytest

from scripts_engine import Refused
from scripts_engine.play import public_facts
from scripts_engine.saves import check_playable
from tests.engine.games import TWO_SEATS, Game, fault, go

LISTS = """
data: {health: {orc: 40, rat: 5}}
lists:
  gear: {label: Gear, mark: true, counted: true, items: [rope]}
  log: {label: Log, mark: true}
  ills: {label: Ills, mark: true, per: seat, lasts: battle, counted: true}
  foes:
    {label: Foes, mark: true, counted: true, open: false, items: = health, start: '= health[item]'}
  places: {label: Places, mark: true, states: [locked, open, won]}
  quests: {label: Quests, items: [1, 2], states: [locked, open, won]}
moves:
  - {name: retry, at: all, label: Retry, do: [end-battle: true]}
  - {name: revive, at: all, label: Revive, do: [{reset: [foes], item: orc}]}
  - {name: unlock, at: all, label: Unlock, do: [{set: quests, item: 2, to: open}]}
  - {name: go, at: all, when: "quests[2] == 'open'", label: Go, do: [{add: gear, item: key, by: 2}]}
"""


@pytest.fixture
def game():
    return Game(LISTS, TWO_SEATS)


def items(game, label):
    check_playable(game.pack, game.state)
    [shown] = [fact for fact in game.scene.shared.facts if fact.label == label]
    return [(item.name, item.value) for item in shown.items]


def test_each_item_is_a_key_of_its_own_in_the_order_added(game):
    game.mark("list.log add=Zebra").mark("list.log add=Ant")
    [key] = game.last.changes
    assert game.mark(f"{key} to=struck").last.summary == "**Log, Ant**: struck"
    assert items(game, "Log") == [("Zebra", "listed"), ("Ant", "struck")]


def test_adding_a_counted_item_again_adds_to_its_count(game):
    game.mark("list.gear add=ROPE").mark("list.gear add=Oil to=3").mark("list.gear:rope by=-9")
    assert items(game, "Gear") == [("rope", 0), ("Oil", 3)]


def test_a_range_adds_each_number(game):
    game.mark("list.places first=1 last=95")
    assert [name for name, _ in items(game, "Places")] == [str(n) for n in range(1, 96)]
    with pytest.raises(Refused, match="300 items at most"):
        game.mark("list.places first=100 last=400")


def test_a_removed_items_id_is_not_used_again(game):
    [first] = game.mark("list.log add=Ant").last.changes
    [second] = game.mark(f"{first} remove=yes").mark("list.log add=Ant").last.changes
    assert first != second
    with pytest.raises(Refused, match="no longer on the list"):
        game.mark(f"{first} to=struck")


def test_a_starting_item_is_renamed_and_removed(game):
    assert items(game.mark("list.gear:rope name=Cord"), "Gear") == [("Cord", 1)]
    assert items(game.mark("list.gear:rope remove=yes"), "Gear") == []


def test_starting_items_that_differ_only_in_their_signs_are_kept_apart():
    bag = "lists: {bag: {label: Bag, mark: true, counted: true, items: ['+1', -1, 0, -1]}}"
    game = Game(bag, go("[{add: bag, item: -1}]")).play()
    assert items(game, "Bag") == [("+1", 1), ("-1", 2), ("0", 1)]


def test_a_starting_items_count_may_be_worked_out(game):
    assert items(game.mark("list.foes:orc by=-15"), "Foes") == [("orc", 25), ("rat", 5)]
    with pytest.raises(Refused, match="fixed by the game"):
        game.mark("list.foes add=Bat")


def test_a_move_puts_one_item_back_to_its_start(game):
    game.mark("list.foes:orc to=0").mark("list.foes:rat to=2")
    assert items(game.play("revive"), "Foes") == [("orc", 40), ("rat", 2)]


def test_only_a_list_has_an_item_to_reset():
    game = Game("tracks: {gold: {}}", go("[{reset: [gold], item: x}]"))
    assert "not a list" in fault(game.play, "go").problem


def test_a_count_with_a_unit_is_summed_up_as_an_amount():
    game = Game("lists: {foes: {label: Foes, mark: true, counted: true, unit: HP}}", go("[]"))
    [shown] = game.mark("list.foes add=Orc to=40").scene.shared.facts
    assert shown.summary == "Orc: 40 HP"


def test_an_added_item_has_no_count_where_the_pack_knows_none():
    game = Game("lists: {foes: {label: Foes, mark: true, counted: true, start: null}}", go("[]"))
    [shown] = game.mark("list.foes add=Orc").scene.shared.facts
    assert [item.value for item in shown.items] == [None]


@pytest.mark.parametrize("key", ["track.witch", "list.foes:orc"])
def test_nothing_is_subtracted_from_a_number_that_was_never_set(key):
    foes = "lists: {foes: {label: Foes, mark: true, counted: true, items: [orc], start: null}}"
    game = Game(foes, "tracks: {witch: {label: Witch, mark: true, start: null}}", go("[]"))
    with pytest.raises(Refused, match="Set the starting number first"):
        game.mark(f"{key} by=-5")
    assert public_facts(game.mark(f"{key} to=40").mark(f"{key} by=-5").scene.scope)[key] == 35


def test_a_battles_list_is_emptied_with_it(game):
    game.mark("list.red.ills add=Dazed").mark("list.red.ills add=dazed")
    assert game.scene.seats[0].summaries == ["Dazed × 2"]
    assert game.play("retry").scene.seats[0].summaries == []


def test_moves_keep_a_list_and_branch_on_it(game):
    assert "not on offer" in game.refusal("go")
    assert items(game.play("unlock", "go"), "Gear") == [("rope", 1), ("key", 2)]
    facts = public_facts(game.scene.scope)
    assert (facts["list.quests"], facts["list.quests:2"]) == ([1, 2], "open")
    with pytest.raises(Refused, match="cannot be marked"):
        game.mark("list.quests:1 to=won")


def test_a_state_that_the_list_lacks_is_a_fault():
    game = Game("lists: {q: {states: [a, b]}}", go("[{set: q, item: x, to: \"= 'c'\"}]"))
    assert "A move set `list.q:x`" in fault(game.play).problem


@pytest.mark.parametrize("value", [3, "x", [1], [1, [], 1], ["a", "b", 1], [1, "a", -1]])
def test_a_damaged_item_is_not_playable(game, value):
    with pytest.raises(Refused):
        check_playable(game.pack, {**game.state, "list.gear:_x": value})
