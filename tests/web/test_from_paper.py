"""A group that is already under way enters what carries over, and goes on."""

from functools import cache
from random import Random

import pytest

from campaigns.catalogue import library
from campaigns.models import Campaign
from scripts_engine import Key
from scripts_engine.authoring import RandomPlayer
from scripts_engine.expressions import Scope
from scripts_engine.play import report, set_up
from scripts_engine.saves import carried, fact_question
from scripts_engine.state import SEATS
from tests.table import GAMES, Table, text
from tests.web.files import Inputs

ENTRIES = [(game, str(name)) for game in GAMES for name in library.find(game).pack.entries]
SETUP = {"title": "Tuesdays", "faction": "reborn", "nightfall-end": "10"}
SCENARIO_3 = "/new/darkness/from/scenario-3/"


@cache
def arrivals(game):
    """For each entry, the set-up and the outcome of a random game that was played to there."""
    pack, found = library.find(game).pack, {}
    player = RandomPlayer(pack, Random(1))
    for _ in range(300):
        played = list(player.game(600))
        later = [outcome for _, outcome in played[1:]]
        if seats := played[0][1].state.get(SEATS):
            # With one more seat, the paper would be for another set-up.
            later = [outcome for outcome in later if outcome.state[SEATS] == seats]
        for name, entry in pack.entries.items():
            passing = [
                outcome for outcome in later if entry.script in outcome.states_at_start_points
            ]
            if passing:
                found[name] = played[0][0].answers, passing[-1]
        if len(found) == len(pack.entries):
            break
    return found


def live(scope, facts):
    """Without the facts that have no more part in the game."""

    def counts(key):
        fact = scope.pack.declaration(key)
        return not fact or (not fact.mark and fact.live(scope, key))

    return {key: value for key, value in facts.items() if counts(Key.parse(key))}


@pytest.mark.parametrize(("game", "entry"), ENTRIES)
def test_entering_gives_the_same_facts_as_playing_there(gm, game, entry):
    pack, address = library.find(game).pack, f"/new/{game}/from/{entry}/"
    setup, played = arrivals(game)[entry]
    paper = Scope(pack, played.states_at_start_points[pack.entries[entry].script])

    first = Inputs(gm.get(address))
    for name, answers in setup.items():
        first.fill(name, answers)
    second = Inputs(gm.get(address, first.values))
    for key in carried(set_up(pack, setup), entry):
        second.fill(key, fact_question(paper, key).answer)
    entered = Table.at(gm, gm.post(address, second.values)).state

    expected, scope = report(pack, played.state, played.read), Scope(pack, played.state)
    assert entered["at"] == expected["at"]
    # Seats that joined in play are not on paper, so the moves beside the seats may differ.
    for_seats = {move.name for move in pack.moves if move.rank == "seats"}
    assert {*entered["moves"]} - for_seats == {*expected["moves"]} - for_seats
    assert live(scope, entered["facts"]) == live(scope, expected["facts"])


def test_the_opening_is_read_as_usual(gm):
    paper = {"title": "", "track.coins": "1", "track.tide": "1", "sticker.F1": "1"}
    table = Table.at(gm, gm.post("/new/last-ferry/from/day-2/", paper))
    assert table.state["read"] == ["scene-2"]
    assert "A light in the fog" in text(table.get())


def test_the_games_page_leads_to_each_entry(gm):
    page = gm.get("/new/darkness/").content.decode()
    assert all(f"/from/{entry}/" in page for game, entry in ENTRIES if game == "darkness")


def test_a_wrong_fact_is_named_and_the_rest_is_kept(gm):
    form = Inputs(gm.get(SCENARIO_3, SETUP))
    form.fill("sticker.D05", ["1"])
    response = gm.post(SCENARIO_3, form.values | {"track.nightfall": "99"})
    assert response.status_code == 422
    assert "Not saved. Final Nightfall" in text(response)
    kept = Inputs(response).values
    assert (kept["sticker.D05"], kept["track.nightfall"]) == (["1"], ["99"])
    assert (kept["title"], kept["faction"]) == (["Tuesdays"], ["reborn"])
    assert not Campaign.objects.exists()


@pytest.mark.parametrize("wrong", [{"faction": "nobody"}, {"title": "x" * 81}])
def test_a_wrong_first_form_is_refused_before_the_long_one(gm, wrong):
    response = gm.get(SCENARIO_3, SETUP | wrong)
    assert response.status_code == 422
    assert "track.nightfall" not in Inputs(response).values


def test_a_fact_that_does_not_carry_over_is_refused(gm):
    response = gm.post(SCENARIO_3, SETUP | {"sticker.D20": "1"})
    assert "does not carry over" in text(response)


def test_how_to_write_squares_is_said_once(gm):
    address = "/new/time-twist/from/quest-105/"
    page = gm.get(address, Inputs(gm.get(address)).values | {"influence": "5"})
    assert text(page).count("with commas between") == 1


def test_an_unknown_entry_is_not_found(gm):
    assert gm.get("/new/darkness/from/scenario-9/").status_code == 404


def test_an_entry_in_the_middle_of_a_part_says_so_in_its_own_words(gm):
    assert "just before Scenario 3 began" in text(gm.get(SCENARIO_3, SETUP))
    page = text(gm.get("/new/darkness/from/scenario-3-under-way/", SETUP))
    assert "as it is now" in page
    assert "just before" not in page
