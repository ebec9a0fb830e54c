from random import Random

import pytest

from scripts_engine import Move, Refused
from scripts_engine.expressions import plain
from scripts_engine.play import roll_dice, step
from tests.engine.games import Game, fault, go

YARD = "boards: {yard: {grid: [A-1, H-8]}}\nnames: {elk: Great Elk}"


def has_arguments(argument):
    return Game(go("[say: '{x}']", f"{{x: {argument}}}"), YARD)


@pytest.mark.parametrize(
    ("argument", "typed", "said"),
    [
        ("{one_of: [red-fox, elk]}", "x=red-fox", "red-fox"),
        ("{one_of: [red-fox, elk]}", "x=' Red  FOX '", "red-fox"),
        ("{one_of: [red-fox, elk]}", "x='great elk'", "Great Elk"),
        ("{one_of: [true, false]}", "x=No", "no"),
        ("{one_of: [-1, 1]}", "x=−1", "-1"),
        ("{one_of: [a], only: true}", "", "a"),
        ("{one_of: [a, b], default: b}", "x=", "b"),
        ("{one_of: [a, b], optional: true}", "", "none"),
        ("{some_of: [a, b, c]}", "x=C,a", "a and c"),
        ("{some_of: [a, a, b], most: 1}", "x=a", "a"),
        ("{some_of: [a, b]}", "x=none", "none"),
        ("{some_of: [a, b], least: 2, only: true}", "", "a and b"),
        ("{some_of: [a, b], when: 'false'}", "x=none", "none"),
        ("{number: [-5, 20]}", "x=+07", "7"),
        ("{number: [-5, 20]}", "x=１２", "12"),
        ("{number: [0, '9'], default: '3'}", "", "3"),
        ("{die: 6}", "x=6", "6"),
        ("{die: 6, count: 3}", "x=2,2", "2 and 2"),
        ("{draw: [a, b]}", "x=b", "b"),
        ("{square: yard}", "x=h1", "H-1"),
        ("{square: yard}", "x='H 1'", "H-1"),
        ("{square: yard}", "x=Unplaced", "unplaced"),
        ("{name: true}", "x='  Zoë   the Bold'", "Zoë the Bold"),
        ("{names: [1, 3]}", "x=Борис,Zoë", "Борис and Zoë"),
    ],
)
def test_an_answer_is_taken_as_people_type_it(argument, typed, said):
    assert has_arguments(argument).play(f"go {typed}").said == [said]


@pytest.mark.parametrize(
    ("argument", "typed", "message"),
    [
        ("{one_of: [a, elk]}", "x=c", "X: “c” is not a choice here. Choose A or Great Elk."),
        ("{one_of: [a, b]}", "x=a,b", "X: Give only one answer."),
        ("{one_of: [a, b], label: Which?}", "", "Which? This needs an answer."),
        ("{one_of: [a, b]}", "x=a y=b", "This move does not ask for “y”."),
        ("{one_of: [a], when: 'false'}", "x=a", "X: This question is not asked now."),
        ("{one_of: [15]}", "x=1.5", "X: “1.5” is not a choice here. Choose 15."),
        ("{one_of: [a, b], barred: [{if: x == 'b', text: Locked.}]}", "x=b", "Locked."),
        ("{some_of: [a, b]}", "x=a,A", "X: Name each one only once."),
        ("{some_of: [a, b], least: 1}", "x=none", "X: Give at least 1 answer."),
        ("{some_of: [a, b], most: 1}", "x=a,b", "X: Give at most 1 answer."),
        ("{some_of: [a, b], least: 2, most: 2}", "x=a", "X: Give exactly 2 answers. You gave 1."),
        ("{number: [1, 5]}", "x=6", "X: Enter a whole number from 1 to 5."),
        ("{number: [1, 5]}", "x=2.5", "X: Enter a whole number from 1 to 5."),
        ("{number: [1, 5]}", "x=²²²²²²²²²²²", "X: Enter a whole number from 1 to 5."),
        ("{die: 6}", "x=0", "X: Enter a whole number from 1 to 6."),
        ("{die: 6, count: 2}", "x=1,2,3", "X: Give at most 2 answers."),
        ("{square: yard}", "x=i1", "X: I-1 is off the board, which runs from A-1 to H-8."),
        ("{square: yard}", "x=11", "X: “11” is not a square. Write one like A-1."),
        ("{name: true}", "x=" + "a" * 41, "X: A name has at most 40 characters."),
        ("{names: [1, 3]}", "x=Zoë,ZOË", "X: “Zoë” and “ZOË” are the same name."),
        ("{names: [1, 3]}", "x=!!!", "X: “!!!” needs a letter or a digit."),
        ("{names: [2, 3]}", "x=Zoë", "X: Give at least 2 answers."),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(argument, typed, message):
    assert has_arguments(argument).refusal(f"go {typed}") == message


@pytest.mark.parametrize(
    ("argument", "typed"),
    [
        ("{one_of: [a]}", "x=**b**"),
        ("{one_of: [a]}", "**b**=a"),
        ("{square: yard}", "x=**b**"),
        ("{names: [1, 2]}", "x=**B**,**b**"),
        ("{name: true, reserved: [b]}", "x=**b**"),
    ],
)
def test_a_refusal_never_makes_typed_text_bold(argument, typed):
    assert "“**b**”" in plain(has_arguments(argument).refusal(f"go {typed}"))


@pytest.mark.parametrize("name", ["None", "Floor"])
def test_a_seat_cannot_take_a_reserved_name(name):
    assert "this game needs" in has_arguments("{names: [1, 1], reserved: [floor]}").refusal(
        f"go x={name}"
    )


def test_a_single_name_can_be_reserved_too():
    assert "this game needs" in has_arguments("{name: true, reserved: [floor]}").refusal(
        "go x=FLOOR"
    )


def test_a_refusal_names_its_field():
    with pytest.raises(Refused) as raised:
        has_arguments("{number: [1, 2]}").play("go x=3")
    assert raised.value.field == "x"


def test_endless_answers_are_refused_unread():
    game = has_arguments("{name: true}")
    with pytest.raises(Refused, match="too long"):
        step(game.pack, game.state, Move("go", {"x": ["a" + "\u0301\u0323" * 500_000]}))


@pytest.mark.parametrize(
    ("argument", "faces"), [("{die: 4}", "1234"), ("{draw: [a, b, c]}", "abc")]
)
def test_the_app_rolls_every_face_but_step_never_does(argument, faces):
    game, rng = has_arguments(argument), Random(0)
    rolled = [roll_dice(game.pack, game.state, Move("go"), rng) for _ in range(40)]
    assert {move.answers["x"][0] for move in rolled} == set(faces)
    with pytest.raises(Refused, match="This needs an answer"):
        step(game.pack, game.state, Move("go"))


def test_the_app_rolls_as_many_dice_as_are_counted():
    assert len(has_arguments("{die: 6, count: = 1 + 2}").play().move.answers["x"]) == 3


def test_a_later_argument_uses_an_earlier_one_under_its_alias():
    args = "{from: {number: [1, 9], as: low}, to: {number: [= low, 9]}}"
    game = Game(go("[say: '{to - low}']", args))
    assert game.play("go from=4 to=6").said == ["2"]
    assert game.refusal("go from=4 to=3") == "To: Enter a whole number from 4 to 9."


def test_a_move_is_told_with_its_answers_unless_it_has_words_of_its_own():
    assert has_arguments("{one_of: [elk, b]}").play("GO x=elk").last.summary == "Go: Great Elk"
    game = Game(go("[]", "{x: {die: 6}}") + "  told: You rolled {x}")
    assert game.play("go x=2").last.summary == "You rolled 2"


def test_a_square_needs_a_grid():
    game = Game(go("[]", "{x: {square: bag}}"), "boards: {bag: {places: [in]}}")
    assert fault(game.play, "go x=a1").problem == "This is not a grid."


def test_options_must_be_things_that_a_player_can_name():
    game = Game(go("[]", "{x: {one_of: = rows}}"), "data: {rows: [{a: 1}]}")
    assert fault(game.play, "go x=a").where == ("game.yaml", 5)
