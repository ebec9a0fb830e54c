import re
from random import Random

import pytest
from django.db import connection

from campaigns.saves.position import Position
from tests.table import GAMES, Table, text
from tests.web.playing import (
    GATE,
    HTMX,
    Forms,
    install,
    press,
    start_at_random,
    stored,
)


def test_a_move_is_stored_and_the_page_says_why(table):
    page = press(table.get("?open=end"), "Won")
    assert table.state["read"] == ["script-14", "script-17"]
    assert "Script 17, because your Faction Symbol is still standing" in text(page)
    assert "Stick on Rallying Warcry (D02)" in text(page)


def test_htmx_gets_the_next_page_without_its_surroundings(table):
    response = table.send("won", headers=HTMX)
    assert response.status_code == 200
    assert "Script 17" in text(response)
    assert b"<html" not in response.content
    assert f'name="revision" value="{table.campaign.revision}"' in response.content.decode()


@pytest.mark.parametrize("game", GAMES)
def test_the_page_that_a_move_swaps_in_is_the_one_that_a_reload_gives(gm, game):
    table, player = start_at_random(gm, game, Random(game))
    for _ in range(4):
        move, _ = player.move(Position.load(table.campaign).state)
        swapped = table.post("move/", {"move": move.name, **move.answers}, headers=HTMX)
        assert text(swapped) == text(table.get(headers=HTMX))
        if table.state["ending"]:
            break


def test_a_roll_that_is_left_out_is_made_and_recorded(gate):
    gate.play("gamble")
    assert gate.campaign.live_branch.last().answers == {"roll": [str(gate.facts["track.gold"])]}


@pytest.mark.parametrize("headers", [{}, HTMX])
@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, "not on offer"),
        ({"move": "hill"}, "not on offer"),
        ({"move": "break"}, "not on offer"),
        ({"move": "d\0ig!?" * 999}, "not on offer"),
        ({"move": "dig", "depth": "3"}, "This move does not ask for “depth”"),
        ({"move": "gamble", "roll": "101"}, "whole number from 1 to 100"),
        ({"move": "gamble", "roll": "9" * 5000}, "whole number from 1 to 100"),
        ({"move": "gamble", "roll": ["1", "2"]}, "exactly 1"),
        ({"move": "pitch", "kind": "tent"}, "This needs an answer"),
        ({"move": "pitch", "kind": "<i>hut</i>", "square": "A-1"}, "“<i>hut</i>” is not a choice"),
    ],
)
def test_a_bad_move_changes_nothing_and_says_why(gate, fields, reason, headers):
    before = stored(gate)
    response = gate.post("move/", fields, headers=headers)
    assert response.status_code == 422
    assert "Not saved" in text(response)
    assert reason in text(response)
    assert stored(gate) == before


def test_an_answer_is_taken_as_people_type_it(gate):
    gate.post("move/", {"move": "pitch", "kind": "\ufeff TENT\0 ", "square": " b 2\r\n"})
    assert gate.facts["piece.camp.tent"] == ["B-2"]


def test_a_refused_form_keeps_what_was_typed(gate):
    page = gate.send("pitch kind=tent square=Q-9")
    [form] = [form for form in Forms(page).forms if form.fields.get("move") == ["pitch"]]
    assert form.fields["square"] == ["Q-9"]


@pytest.mark.parametrize("revision", ["", "0", "2", "-1", "one", "١", "9" * 5000])
def test_a_page_that_has_not_seen_the_present_writes_nothing(table, revision):
    before = stored(table)
    response = table.post("move/", {"move": "won", "revision": revision})
    assert response.status_code == 409
    assert stored(table) == before


def test_a_reward_is_paid_once_however_often_its_form_is_sent(gate):
    page = gate.get()
    assert [press(page, "Dig").status_code for _ in range(3)] == [200, 409, 409]
    assert gate.facts["track.gold"] == 1


def test_an_old_form_stays_stale_after_an_undo_back_to_its_point(gate):
    page = gate.get()
    gate.play("dig", "undo")
    assert press(page, "Dig").status_code == 409


def test_of_two_answers_one_counts_and_the_other_phone_is_shown_the_present(table, player):
    slow_phone = table.play("lost").get()
    table.seen_by(player).play("carry-on")
    response = press(slow_phone, "Fight again")
    assert response.status_code == 409
    assert "Player was first: You chose to carry on" in text(response)
    assert "Into the Breach" in text(response)
    assert table.facts["track.echoes"] == 0


def test_two_campaigns_in_two_tabs_change_only_themselves(gate, gm):
    other = Table.start(gm, "gate")
    tabs = gate.get(), other.get()
    press(tabs[0], "Dig")
    before = stored(gate)
    press(tabs[1], "Find the key")
    other.play("won", "undo", "undo", "redo")
    press(other.get("entries/2/drop/"), "Accept")
    other.play("find")
    assert stored(gate) == before
    assert (other.facts["track.gold"], other.facts["sticker.K1"]) == (0, 1)


def test_a_pack_that_loops_stops_with_a_named_error_and_stores_nothing(gate):
    before = stored(gate)
    response = gate.send("spin")
    assert response.status_code == 422
    assert re.search(r"Not saved.*gate/pack\.yaml:\d+: .* may be looping", text(response))
    assert stored(gate) == before


@pytest.mark.parametrize("line", ["won", "undo"])
@pytest.mark.parametrize("failing", ["campaigns_entry", "campaigns_fact", "campaigns_campaign"])
def test_a_database_failure_in_mid_move_stores_nothing_and_says_so(gate, line, failing):
    def fail(execute, sql, params, many, context):
        if sql.startswith((f'INSERT INTO "{failing}"', f'UPDATE "{failing}"')):
            return execute("SELECT * FROM a_table_that_is_gone", (), False, context)
        return execute(sql, params, many, context)

    before = stored(gate.play("dig"))
    with connection.execute_wrapper(fail):
        response = gate.send(line)
    assert response.status_code == 503
    assert "Not saved" in text(response)
    assert stored(gate) == before
    gate.play(line)


@pytest.mark.parametrize("number", ["7", "0", str(2**31), str(2**64), "9" * 5000], ids=len)
def test_a_number_that_names_nothing_is_not_found(table, gm, number):
    assert gm.get(f"/campaigns/{table.id}{number}/").status_code == 404
    for path in ("entries/{}/", "entries/{}/rewind/", "entries/{}/drop/", "notes/{}/"):
        assert table.get(path.format(number)).status_code == 404
    for path in ("entries/{}/note/", "entries/{}/rewind/", "entries/{}/insert/"):
        assert table.post(path.format(number)).status_code == 404
    assert table.get(f"history/?page={number}").status_code == 200


@pytest.mark.parametrize("path", ["facts/track.e%00choes/", "facts/stop/", "boards/%00/"])
def test_a_name_that_names_nothing_is_not_found(table, path):
    assert table.get(path).status_code == 404


def test_the_longest_names_are_stored(gm, settings, tmp_path):
    long = "-" + "x" * 50
    install(settings, tmp_path, re.sub(r"\b(road|part-2|hill|gold|home)\b", rf"\1{long}", GATE))
    table = Table.start(gm, "gate", "won", "dig", f"hill{long}")
    assert table.state["ending"] == f"home{long}"
