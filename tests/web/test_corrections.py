import re
from random import Random

import pytest

from campaigns import limits
from campaigns.catalogue import library
from tests.sweeps import sweep
from tests.table import GAMES, Table, text
from tests.web.playing import (
    GATE,
    Forms,
    correct,
    install,
    links,
    move_at_random,
    press,
    rows,
    start_at_random,
    stored,
)

WITH_FACTS = [game for game in GAMES if game != library.ANY_GAME]


def test_a_correction_reads_nothing_is_marked_and_steers_later_branches(gate):
    press(gate.get("facts/sticker.K1/"), "Save", {"sticker.K1": "1", "reason": "We had it"})
    assert gate.state["read"] == []
    assert "Iron Key (K1): “We had it” Correction" in text(gate.get("history/?taps=1"))
    assert gate.play("won").state["read"] == ["scene-5"]
    assert "placed by a correction" in text(gate.get())


def test_a_correction_can_be_undone(gate):
    before = rows(gate)
    correct(gate, "piece.camp.tent", "a1, B 2")
    assert gate.facts["piece.camp.tent"] == ["A-1", "B-2"]
    assert rows(gate.play("undo")) == before


@pytest.mark.parametrize(
    ("key", "typed", "why", "reason"),
    [
        ("track.gold", "501", "Counted", "whole number from 0 to 500"),
        ("track.gold", "many", "Counted", "whole number from 0 to 500"),
        ("track.gold", "0", "Counted", "what Loremark already has"),
        ("track.gold", "3", " \0", "Fill in “Reason”."),
        ("track.gold", "3", "x" * (limits.REASON + 1), "“Reason” can have"),
        ("sticker.K1", "2", "Counted", "whole number from 0 to 1"),
        ("piece.camp.tent", "E-5", "Counted", "off the board"),
        ("piece.camp.tent", "A-1, a1", "Counted", "already has that piece"),
    ],
)
def test_a_bad_correction_is_refused_and_keeps_what_was_typed(gate, key, typed, why, reason):
    before = stored(gate)
    response = correct(gate, key, typed, why)
    assert response.status_code == 422
    assert reason in text(response)
    assert Forms(response).forms[-1].fields[key] == [typed]
    assert stored(gate) == before


def test_a_correction_that_would_leave_no_move_is_refused(gm, settings, tmp_path):
    install(
        settings,
        tmp_path,
        GATE.replace("at: all\n", "at: gate\n")
        .replace("at: all, label: Dig", "at: gate, label: Dig")
        .replace("at: road,", "at: road, when: gold < 9,"),
    )
    assert "no move" in text(correct(Table.start(gm, "gate", "won"), "track.gold", "9"))


def test_a_correction_from_a_stale_page_is_refused(table):
    page = table.get("facts/value.symbol/")
    before = stored(table.play("won"))
    response = press(page, "Save", {"value.symbol": "destroyed", "reason": "It fell"})
    assert response.status_code == 409
    assert stored(table) == before


def test_the_cursor_cannot_be_corrected(gate):
    assert "cannot be edited now" in text(correct(gate, "stop", "vault"))
    assert gate.state["at"] == "part-1"


def offered_answers(question, rng):
    if question.kind == "number":
        return [[str(question.low)], [str(question.high)], []]
    if question.kind == "square":
        return [["unplaced"], ["H-8, J-9"], []]
    values = [option.value for option in question.options]
    if question.kind == "some-of":
        return [values, rng.sample(values, min(1, len(values))), []]
    return [[value] for value in rng.sample(values, min(3, len(values)))]


@pytest.mark.parametrize("game", sweep(WITH_FACTS, quick=["world-eater", "arena-match"]))
def test_whatever_the_form_offers_is_refused_or_leaves_a_game_that_plays_on(gm, game):
    rng = Random(game)
    table, player = start_at_random(gm, game, rng)
    accepted = 0
    for _ in range(4):
        offered = [at for at, _ in links(table.get("facts/")) if re.search("/facts/.", at)]
        for address in rng.sample(offered, min(3, len(offered))):
            question = rng.choice(gm.get(address).context["questions"])
            for answer in offered_answers(question, rng):
                response = press(gm.get(address), "Save", {question.name: answer, "reason": "Why"})
                assert response.status_code in (200, 422)
                assert "part" in response.context, text(response)
                if response.status_code == 200:
                    accepted += 1
                    made = sum(move_at_random(table, player) for _ in range(2))
                    table.play(*["undo"] * (made + 1))
        for _ in range(rng.randint(2, 8)):
            move_at_random(table, player)
    assert accepted
