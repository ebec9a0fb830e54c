import pytest

from scripts_engine import Refused
from scripts_engine.saves import lost_names, upgrade
from tests.engine.games import Game, load

SAVE = {
    "stop": "tent",
    "at": "first",
    "seats": ["coins"],
    "name.coins": "Coins",
    "track.coins.coins": 4,
    "sticker.A1": 1,
    "cancelled.A1": 2,
    "piece.ship.box": ["aft"],
    "value.retired": "kept",
}
TODAY = """
tracks: {gold: {per: seat}, doom: {start: 2}}
stickers: {K1: {label: Key}}
boards: {hold: {places: [aft]}}
pieces: {crate: {label: Crate}}
renamed: {tent: camp, first: one, coins: purse, purse: gold, A1: K1, ship: hold, box: crate}
"""


def test_renames_apply_a_new_fact_takes_its_start_and_an_unknown_one_is_kept():
    assert upgrade(load(TODAY), SAVE) == {
        "stop": "camp",
        "at": "one",
        "seats": ["coins"],
        "name.coins": "Coins",
        "track.coins.gold": 4,
        "track.doom": 2,
        "sticker.K1": 1,
        "cancelled.K1": 2,
        "piece.hold.crate": ["aft"],
        "value.retired": "kept",
    }


@pytest.mark.parametrize("key", ["track.coins.purse", "track.coins.gold"])
def test_a_fact_written_under_a_newer_name_is_the_later_one(key):
    for save in ({key: 9, **SAVE}, {**SAVE, key: 9}):
        assert upgrade(load(TODAY), save)["track.coins.gold"] == 9


def test_a_name_that_is_declared_again_is_not_renamed():
    assert upgrade(load(TODAY, "stops: {tent: {}}"), SAVE)["stop"] == "tent"


def test_a_board_that_was_emptied_at_set_up_does_not_take_its_start_again():
    game = Game(
        TODAY.replace("[aft]}", "[aft], start: {crate: [aft]}}"),
        "setup: {do: [{take: crate, board: hold}]}",
    )
    stored = {key: change.after for key, change in game.last.changes.items()}
    assert upgrade(game.pack, stored)["piece.hold.crate"] == []


@pytest.mark.parametrize("renamed", ["{}", "{tent: hut, hut: tent}"])
def test_a_save_at_a_lost_stop_is_refused(renamed):
    with pytest.raises(Refused, match="a point that this game does not have"):
        upgrade(load(f"renamed: {renamed}"), {"stop": "tent", "at": "one"})


def test_a_released_name_may_go_only_with_a_rename():
    released = "released:\n  stops: [tent]\n  facts: [coins, luck]\n  pieces: [box]"
    [lost] = lost_names(load(released, TODAY))
    assert lost.where == ("game.yaml", 3)
    assert lost.remedy == "Keep it, or add `renamed: {luck: new-name}`."
