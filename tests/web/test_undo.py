from random import Random

import pytest
from django.test import Client

from tests.sweeps import sweep
from tests.table import text
from tests.web.playing import move_at_random, press, rows, start_at_random, stored


def test_undo_says_what_it_took_back_and_what_to_change_on_the_map(table):
    before = rows(table)
    table.play("won").post("todo/", {"all": "yes"})
    page = press(table.get(), "Undo")
    assert "Undone: You won Scenario 1" in text(page)
    assert "Take off Rallying Warcry (D02)" in text(page)
    assert rows(table) == before


def test_undoing_a_cancellation_uncovers_the_sticker(gate):
    gate.play("find", "break").post("todo/", {"all": "yes"})
    assert "Uncover Iron Key (K1). By the gate." in text(gate.play("undo").get())


@pytest.mark.parametrize("moves", sweep([30, 300], quick=[30]))
def test_many_moves_undone_from_another_device_pass_through_every_state(gm, moves):
    table, player = start_at_random(gm, "time-twist", Random(1))
    earlier = []
    while len(earlier) < moves:
        before = rows(table)
        move_at_random(table, player)
        if table.campaign.live_branch.last().ending:
            table.play("undo")
        else:
            earlier.append(before)
    phone = Client()
    phone.force_login(table.campaign.owner, "django.contrib.auth.backends.ModelBackend")
    for before in reversed(earlier):
        table.seen_by(phone).play("undo")
        assert rows(table) == before


def test_one_undo_posted_twice_goes_back_once(gate):
    page = gate.play("dig", "dig").get()
    assert [press(page, "Undo").status_code for _ in range(2)] == [200, 409]
    assert gate.facts["track.gold"] == 1


def test_the_set_up_cannot_be_undone(table):
    before = stored(table)
    response = table.send("undo")
    assert response.status_code == 422
    assert "nothing to undo" in text(response)
    assert stored(table) == before


def test_an_ending_takes_no_move_but_can_be_undone(gate):
    assert "The game is over" in text(gate.play("won", "hill").send("dig"))
    press(gate.get(), "Undo")
    assert gate.state["ending"] is None


def test_redo_brings_back_each_move_with_its_roll(gate):
    after = rows(gate.play("gamble", "find", "gamble"))
    gate.play("undo", "undo", "undo")
    for _ in range(3):
        press(gate.get(), "Redo")
    assert rows(gate) == after
    assert "Redo<" not in gate.get().content.decode()


def test_redo_lasts_until_the_next_move(gate):
    response = gate.play("dig", "undo", "find").send("redo")
    assert response.status_code == 422
    assert "nothing to redo" in text(response)
