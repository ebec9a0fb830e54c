"""The fight: its rows, the numbers that it asks for once, and the end of a round."""

import pytest

from scripts_engine import Refused
from tests.engine.games import TWO_SEATS, Game, fault, go, load

FACTS = """
tracks:
  round: {label: Round, mark: true, lasts: battle, start: 1}
  hp: {label: HP, per: seat, mark: true, lasts: battle, start: '= most[seat]', max: '= most[seat]'}
  most: {label: Full HP, per: seat, mark: true, start: none}
  ogre-hp: {label: HP, card: ogre, mark: true, lasts: battle, start: 30, max: 30}
  doom: {label: Doom}
cards:
  ogre: {label: The Ogre}
lists:
  rats:
    label: HP
    mark: true
    lasts: battle
    counted: true
    items: [rat-1, rat-2]
    start: = left(item, get(full, kind(item)))
  full: {label: Full HP, mark: true, counted: true, open: false}
  damage: {label: Damage, mark: true, lasts: battle, counted: true, open: false}
  acted: {label: Acted, mark: true, lasts: battle, states: [no, yes, out], open: false}
derived:
  kind(name): name[:-2]
  left(name, top): none if top == none else max(0, top - get(damage, name, 0))
moves:
  - {name: end-round, at: all, label: End round, do: [end-round: true]}
  - {name: retry, at: all, label: Retry, do: [end-battle: true]}
"""
FIGHT = """
fight:
  unit: HP
  round: round
  ticks: acted
  damage: damage
  sides:
    - label: Heroes
      fighters: [{counter: hp, full: most}]
    - label: Foes
      enemy: true
      fighters:
        - {counter: rats, full: full, kind: = kind(fighter), add: Add a foe}
        - {counter: ogre-hp}
"""


@pytest.fixture
def game():
    return Game(FIGHT, FACTS, TWO_SEATS)


def row(game, fighter):
    return next(each for each in game.scene.fight.rows if each.fighter == fighter)


def test_seats_items_and_cards_are_rows(game):
    assert [(each.fighter, each.counting, each.number) for each in game.scene.fight.rows] == [
        ("red", "unknown", None),
        ("blue", "unknown", None),
        ("rat-1", "unknown", None),
        ("rat-2", "unknown", None),
        ("ogre", "down", 30),
    ]


def test_a_starting_number_serves_its_whole_kind_and_the_next_battle(game):
    game.mark("list.full fighter=rat-1 to=8").mark("list.rats:rat-1 by=-3")
    assert [(row(game, rat).number, row(game, rat).full) for rat in ("rat-1", "rat-2")] == [
        (5, 8),
        (8, 8),
    ]
    assert row(game.play("retry"), "rat-1").number == 8


def test_damage_counts_up_and_is_kept_once_the_starting_number_is_given(game):
    game.mark("list.damage fighter=rat-1 by=0")
    assert (row(game, "rat-1").counting, row(game, "rat-1").number) == ("up", 0)
    game.mark(f"{row(game, 'rat-1').key} by=3").mark("list.damage fighter=rat-1 by=0")
    assert row(game, "rat-1").number == 3
    game.mark("list.full fighter=rat-2 to=8")
    assert (row(game, "rat-1").counting, row(game, "rat-1").number) == ("down", 5)


def test_a_defeated_enemy_stays_until_the_round_ends_and_a_hero_stays_on(game):
    game.mark("track.ogre-hp to=0").mark("track.red.most to=5").mark("track.red.hp to=0")
    game.mark("list.acted fighter=blue to=yes")
    assert row(game, "blue").is_ticked
    assert (row(game, "ogre").is_defeated, row(game, "ogre").is_put_away) == (True, False)
    game.play("end-round")
    assert game.scene.fight.round == 2
    assert not row(game, "blue").is_ticked
    assert [each.fighter for each in game.scene.fight.rows if each.is_put_away] == ["ogre"]
    assert not row(game.mark("track.ogre-hp by=5"), "ogre").is_put_away


def test_an_added_enemy_is_asked_for_once_and_its_name_stays_text(game):
    game.mark("list.rats 'add=**Bat** 1'").mark("list.full 'fighter=**Bat** 1' to=4")
    assert "****" not in game.last.summary
    assert row(game, "**Bat** 1").number == 4
    assert row(game.mark("list.rats 'add=**Bat** 2'"), "**Bat** 2").number == 4
    with pytest.raises(Refused, match="in the fight already"):
        game.mark("list.rats 'add=**bat** 2'")


@pytest.mark.parametrize("mark", ["list.acted fighter=nobody to=yes", "list.full fighter=red to=3"])
def test_a_mark_names_only_a_fighter_that_the_list_is_about(game, mark):
    with pytest.raises(Refused, match="not in the fight"):
        game.mark(mark)


@pytest.mark.parametrize(
    ("right", "wrong", "key"),
    [
        ("round: round", "round: doom", "round"),
        ("ticks: acted", "ticks: damage", "ticks"),
        ("damage: damage", "damage: acted", "damage"),
        ("counter: ogre-hp", "counter: round", "counter"),
        ("full: most", "full: round", "full"),
        ("counter: ogre-hp", "counter: ogre-hp, add: Add", "add"),
    ],
)
def test_a_fact_that_the_fight_cannot_use_is_a_fault(right, wrong, key):
    found = fault(load, FIGHT.replace(right, wrong), FACTS, TWO_SEATS)
    assert f"The fight's `{key}` cannot use" in found.problem


def test_no_round_ends_without_a_fight():
    assert "this pack has none" in fault(load, go("[end-round: true]")).problem
