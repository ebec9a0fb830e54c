import pytest
from pydantic import ValidationError

from scripts_engine import Refused
from scripts_engine.book import Book, BookReader, later_dates, with_item_renamed
from scripts_engine.play import edit_fields, removing_field, step
from tests.engine.books import BookGame

GOLD = {"add": "gold", "by": 10}
RICH = {"all": [{"field": "gold", "at_least": 10}]}


def scenario(*lines, **more):
    outcomes = [{"label": "Won", "do": lines}, {"label": "Lost", "stays_open": True, "do": []}]
    return {"number": "1", "unlocked": True, "outcomes": outcomes, **more}


def playing(*lines, **book):
    return BookGame(scenarios=[scenario(*lines)], **book).do("play", scenario="1")


def test_only_an_open_scenario_can_be_played_and_one_at_a_time():
    game = BookGame(scenarios=[scenario(), {"number": "2", "unlocked": True, "needs": RICH}])
    assert game.report["scenarios"] == {"1": "open", "2": "waiting"}
    for number in ("2", "3"):
        with pytest.raises(Refused, match="not open"):
            game.do("play", scenario=number)
    game.set("track._gold", to=10).do("play", scenario="2")
    with pytest.raises(Refused, match="still playing scenario 2"):
        game.do("play", scenario="1")


def test_ending_the_battle_abandons_a_scenario_with_no_lines():
    game = playing(GOLD, after_scenario=[GOLD]).do("end-battle")
    assert (game.facts["track._gold"], game.report["scenarios"]) == (0, {"1": "open"})
    with pytest.raises(Refused, match="No scenario"):
        game.do("finish", outcome="Won")


def test_a_loss_runs_the_lines_for_after_every_scenario_each_time():
    game = playing(after_scenario=[{"add": "week", "by": 1}, {"add": "xp", "by": "earned"}])
    game.set("track.ann._earned", to=6).do("finish", outcome="lost")
    game.do("play", scenario="1").do("finish", outcome="Lost")
    assert [game.facts[f"track.{key}"] for key in ("_week", "ann._xp", "bo._xp")] == [2, 6, 0]
    assert game.report["scenarios"] == {"1": "open"}


def test_the_outcome_is_recorded_after_its_own_lines_and_before_those_for_every_scenario():
    done = {"all": [{"scenario": "1", "is": "done"}]}
    week = {"if": done, "then": [{"add": "week", "by": 1}]}
    game = playing({"if": done, "then": [GOLD]}, after_scenario=[week]).do("finish", outcome="Won")
    assert (game.facts["track._gold"], game.facts["track._week"]) == (0, 1)


def test_a_counter_stops_at_its_ends_after_each_line():
    game = BookGame().apply({"add": "gold", "by": -5}, GOLD, {"subtract": "gold", "by": 3})
    assert game.facts["track._gold"] == 7


def test_a_scenario_that_was_closed_before_it_was_met_stays_closed_and_unnamed():
    game = BookGame().apply({"close": "19.2"}, {"unlock": "19.2"}, {"unlock": "192"})
    assert game.report["scenarios"] == {"19.2": "closed", "192": "open"}
    assert "19.2" not in " ".join(game.said)


def test_a_date_is_due_while_its_counter_is_far_enough_on_and_reading_keeps_later_dates():
    game = BookGame().set("track._week", to=3)
    game.apply(*({"read": "7.1", "in": weeks, "of": "week"} for weeks in (1, 2, 5)))
    assert game.report["due"] == []
    assert game.set("track._week", to=5).report["due"] == ["7.1"]
    assert game.set("track._week", to=3).report["due"] == []
    assert game.set("track._week", to=5).do("read", section="7.1").report["due"] == []
    [later] = later_dates(BookReader(game.scene.scope, game.book))
    assert (later.date.at, later.wait) == (8, 3)


def test_a_sections_own_condition_makes_it_due_until_it_is_first_read():
    game = BookGame(sections=[{"number": "R-9", "due": RICH}]).apply(GOLD)
    assert game.report["due"] == ["R-9"]
    assert game.do("read", section=" r-9 ").report["due"] == []


def test_an_answer_has_to_be_chosen_and_has_its_needs():
    answers = [{"label": "Pay", "needs": RICH, "do": []}, {"label": "Refuse"}]
    game = BookGame(sections=[{"number": "4", "outcomes": answers}])
    with pytest.raises(Refused, match="Choose Pay or Refuse"):
        game.do("read", section="4")
    with pytest.raises(Refused, match="is less than 10"):
        game.do("read", section="4", outcome="Pay")
    assert game.do("read", section="4", outcome="Refuse").last.read == ["4"]


def test_an_item_is_added_once_and_a_struck_one_is_absent():
    add = {"add": "deeds", "item": "Ford held"}
    game = BookGame().apply(add, {"add": "deeds", "item": "FORD  held"})
    assert game.items("list._deeds") == [("Ford held", "listed")]
    game.apply({"set": "deeds", "item": "ford held", "to": "struck"})
    game.apply({"if": {"all": [{"field": "deeds", "has": "Ford held"}]}, "else": [GOLD, add]})
    assert (game.facts["track._gold"], game.items("list._deeds")) == (10, [("Ford held", "listed")])


def test_a_counted_list_counts_for_each_character_who_has_not_retired():
    game = BookGame().apply({"add": "gear", "item": "Rope", "by": 2}).do("retire")
    game.apply({"remove": "gear", "item": "Rope"})
    assert game.items("list.ann._gear") == [("Rope", 1)]
    assert game.items("list.bo._gear") == [("Rope", 2)]


def test_a_draw_discards_and_an_empty_deck_takes_its_discards_back():
    game = BookGame().do("draw", deck="road", card="r-2").do("draw", deck="road")
    assert (game.move.answers["card"], game.report["due"]) == (["R-1"], ["R-1", "R-2"])
    game.apply({"remove": "road", "item": "R-1"}).do("draw", deck="road")
    assert game.items("list._road") == [("R-1", "removed"), ("R-2", "discarded")]
    game.apply({"add": "road", "item": "R-2"}, {"add": "road", "item": "R-3"})
    assert [state for _, state in game.items("list._road")] == ["removed", "in-deck", "in-deck"]
    with pytest.raises(Refused, match="not in"):
        game.do("draw", deck="road", card="R-1")


def test_a_bags_draws_go_back_and_it_has_an_item_for_each_token():
    game = BookGame().do("draw", deck="bag", card="Star").do("draw", deck="bag", card="Star")
    game.apply({"add": "bag", "item": "Star"}, {"remove": "bag", "item": "Skull"})
    assert game.items("list._bag") == [(name, "in-deck") for name in ("Skull", "Star", "Star")]


def test_lines_ask_for_numbers_and_characters_and_the_move_keeps_the_answers():
    game = playing(
        {"add": "xp", "ask": True, "by": "earned"}, {"add": "gear", "item": "Map", "who": "one"}
    )
    game.set("track.bo._earned", to=4)
    asked = game.preview("finish", outcome="Won").questions
    assert [(each.name, each.answer) for each in asked] == [
        ("amount.xp.ann", ["0"]),
        ("amount.xp.bo", ["4"]),
        ("who.gear", []),
    ]
    with pytest.raises(Refused, match="Which character"):
        game.do("finish", outcome="Won")
    game.do("finish", outcome="Won", amount__xp__ann=7, who__gear="bo")
    assert [game.facts[f"track.{seat}._xp"] for seat in ("ann", "bo")] == [7, 4]
    assert (game.items("list.ann._gear"), game.items("list.bo._gear")) == ([], [("Map", 1)])
    assert game.move.answers["amount.xp.bo"] == ["4"]


def test_a_reason_says_why_a_branch_was_taken_and_a_preview_says_which():
    game = playing({"if": RICH, "then": [{"unlock": "2"}], "else": [GOLD, {"unlock": "3"}]})
    assert game.preview("finish", outcome="Won").path == "n"
    readings = game.do("finish", outcome="Won").last.readings
    assert [reading.because for reading in readings] == ["**Gold** is less than 10"] * 2
    assert [tested.key for tested in readings[1].tested] == ["track._gold"]


def test_a_line_whose_field_has_gone_is_left_out_and_the_rest_plays():
    game = playing(GOLD, {"if": RICH, "else": [{"unlock": "3"}]}, {"unlock": "2"})
    game.keep(edit_fields(game.pack, game.state, removing_field("_gold")))
    assert game.do("finish", outcome="Won").report["scenarios"] == {"1": "done", "2": "open"}
    assert game.said[:2] == ["A broken line was left out."] * 2


def test_a_replay_follows_an_outcome_through_a_rename():
    game = playing(GOLD)
    before = game.state
    game.do("finish", outcome="Won")
    outcomes = [{"label": "Victory", "id": "Won", "do": [GOLD, GOLD]}, {"label": "Won", "id": "2"}]
    today = Book.model_validate({"scenarios": [{"number": "1", "outcomes": outcomes}]})
    assert step(game.pack, before, game.move, today).state["track._gold"] == 20


def test_a_line_knows_a_renamed_item_by_both_names():
    line = with_item_renamed(
        {"remove": "deeds", "item": "Frod"}, "deeds", "frod", "Ford", for_everyone=True
    )
    for name in ("Ford", "Frod"):
        assert BookGame().set("list._deeds", add=name).apply(line).items("list._deeds") == []


def test_an_ending_comes_once_the_whole_move_is_done():
    game = playing({"end": "The Salt Throne"}, GOLD).do("finish", outcome="Won")
    assert (game.report["ending"], game["value.ending-name"]) == ("over", "The Salt Throne")
    assert (game.facts["track._gold"], game.report["scenarios"]) == (10, {"1": "done"})


def test_typed_words_are_never_worked_out():
    game = BookGame().apply({"remind": "= {1 // 0} **x**"}, {"add": "deeds", "item": "{gold}"})
    assert game.last.todo[0].replace("\u2060", "") == "= {1 // 0} **x**"
    assert game.facts["list._deeds"] == ["{gold}"]


@pytest.mark.parametrize(
    "line",
    [
        {"add": "gold"},
        {"add": "gold", "by": 1, "because": "{gold}"},
        {"read": "1", "in": 2},
        {"unlock": 1.10},
        {"if": RICH, "then": [{"if": RICH}]},
        {"if": {"all": []}},
        {"if": {"all": [{"field": "gold"}]}},
        {"if": RICH, "then": [GOLD] * 30},
        "gold",
    ],
)
def test_a_line_that_makes_no_sense_is_no_part_of_a_book(line):
    with pytest.raises(ValidationError):
        Book.model_validate({"after_scenario": [line]})
