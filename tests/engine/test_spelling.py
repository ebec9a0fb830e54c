import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from scripts_engine import Refused, Square, slug, tidy
from scripts_engine.saves import check_declared
from scripts_engine.spelling import match
from tests.engine.games import Game, fault, go

NAMED_SEATS = "setup: {args: {who: {names: [1, 4]}}, seats: = who}"


@pytest.mark.parametrize("typed", ["h1", "H 1", "h-1", " H – 01 ", "Ｈ１", "h\u00a01"])
def test_a_square_has_many_spellings(typed):
    assert str(Square.parse(typed)) == "H-1"


@pytest.mark.parametrize("typed", ["", "1h", "hh1", "h1.5", "h 1 2"])
def test_other_text_is_no_square(typed):
    assert Square.parse(typed) is None


@pytest.mark.parametrize(
    ("typed", "seat", "shown"),
    [
        ("Zoë the Bold", "zoë-the-bold", "Zoë the Bold"),
        (unicodedata.normalize("NFD", "\ufeff Zoë\tthe Bold\r\n"), "zoë-the-bold", "Zoë the Bold"),
        ("Борис", "борис", "Борис"),
        ("Dr. O'Hare", "dr-ohare", "Dr. O'Hare"),
    ],
)
def test_a_seat_shows_as_typed_and_its_id_is_its_slug(typed, seat, shown):
    game = Game(NAMED_SEATS, setup=f'who="{typed}"')
    assert (game["seats"], game.scene.seats[0].name) == ([seat], shown)
    check_declared(game.pack, game.state)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("zoe the bold", "Zoë the Bold"), ("ZOË-THE-BOLD", "Zoë the Bold"), ("БОРИС", "Борис")],
)
def test_a_seat_is_found_without_its_case_or_accents(typed, shown):
    move = go("[say: '{x}']", "{x: {one_of: = seats}}")
    game = Game(NAMED_SEATS, move, setup="who='Zoë the Bold,Борис'")
    assert game.play(f"go x='{typed}'").said == [shown]


def test_an_accent_that_tells_two_options_apart_is_never_guessed():
    assert match("Zoë", ["zoe", "zoë"]) == ["zoë"]
    with pytest.raises(Refused, match="could mean zoe or zoë"):
        match("Zoé", ["zoe", "zoë"])


@pytest.mark.parametrize(
    ("typed", "options", "meant"),
    [
        ("-1", ["1", "2"], []),
        ("1.5", ["15"], []),
        ("-1", ["+1", "+2"], []),
        ("1", ["-1", "+1"], ["+1"]),
        ("−1", ["-1", "+1"], ["-1"]),
    ],
)
def test_an_option_that_spells_a_number_is_matched_by_its_value(typed, options, meant):
    assert match(typed, options) == meant


def test_fixed_seats_may_be_given_names():
    game = Game("setup: {seats: [a, b], seat_names: [null, Борис]}")
    assert [seat.name for seat in game.scene.seats] == ["a", "Борис"]


@pytest.mark.parametrize("seats", ["[a, A]", "['!']", "= range(101)", f"[{'a' * 41}]"])
def test_seats_that_a_save_could_not_hold_are_the_packs_fault(seats):
    assert "seat" in fault(Game, f"setup: {{seats: {seats}}}").problem.lower()


@given(st.text())
@example("e\x01\u0301 \x01 b")
@example("e!\u0301")
def test_tidying_twice_changes_nothing_more(typed):
    """Else a name that the set-up took would be refused when its save is imported."""
    assert tidy(tidy(typed)) == tidy(typed)
    assert slug(slug(typed)) == tidy(slug(typed)) == slug(typed)
