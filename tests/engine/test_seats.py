"""Seats that join and retire in play."""

import pytest

from scripts_engine import Move, Refused
from scripts_engine.play import step
from scripts_engine.saves import check_playable
from tests.engine.games import Game

PARTY = """
tracks:
  gold: {label: Gold, per: seat, start: 3}
moves:
  - name: join
    at: all
    label: Join
    args: {name: {name: true}}
    do: [join: = name, {add: gold, seat: '= seats[-1]'}]
  - {name: retire, at: all, label: Retire, args: {who: {one_of: = seats}}, do: [retire: = who]}
  - name: return
    at: all
    label: Return
    args: {who: {one_of: = retired_seats()}}
    do: [{retire: = who, back: true}]
  - name: pay
    at: all
    label: Pay
    do: [{each: who, in: = seats, do: [{add: gold, seat: = who}]}]
  - name: rob
    at: all
    label: Rob
    args: {who: {one_of: = seats}}
    do: [{reset: gold, seat: = who}]
"""


@pytest.fixture
def game():
    return Game(PARTY).play("join name=Zoë", "join name=Борис")


def purses(game):
    check_playable(game.pack, game.state)
    return [(seat.name, seat.tracks[0].number, seat.retired) for seat in game.scene.seats]


def test_a_new_seat_is_known_by_its_moves_id_and_not_by_its_name(game):
    joined = step(game.pack, game.state, Move("join", {"name": ["Ash"]}, "k3x9")).state
    assert (joined["seats"][-1], joined["name.k3x9"], joined["track.k3x9.gold"]) == (
        "k3x9",
        "Ash",
        4,
    )


def test_a_renamed_seat_keeps_its_facts(game):
    game.mark(f"name.{game['seats'][0]} to=Wren").play("pay", "rob who=wren")
    assert purses(game) == [("Wren", 3, False), ("Борис", 5, False)]


def test_a_retired_seat_keeps_its_facts_and_is_left_out_of_play(game):
    assert purses(game.play("retire who=zoe", "pay")) == [("Zoë", 4, True), ("Борис", 5, False)]
    assert purses(game.play("return who=zoe", "pay"))[0] == ("Zoë", 5, False)


def test_two_who_play_cannot_share_a_name(game):
    assert "Someone is already called “ZOË”" in game.refusal("join name=ZOË")
    first = game["seats"][0]
    game.play("retire who=zoe", "join name=Zoë")
    assert "already" in game.refusal(f"return who={first}")


def test_there_is_room_for_a_hundred(game):
    game.play(*(f"join name=No.{n}" for n in range(98)))
    with pytest.raises(Refused, match="room for 100"):
        game.play("join name=Late")
