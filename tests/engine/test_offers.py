import pytest

from tests.engine.games import Game, go

LOCKED = "barred: [{if: x == 'b', text: Locked.}]"


def offered(args):
    return Game(go("[]", args)).scene.offers


def test_a_move_is_on_offer_at_its_stops_while_its_condition_holds():
    game = Game("""
        tracks: {gold: {}}
        stops: {inn: {groups: [indoors]}}
        moves:
          - {name: enter, at: camp, label: Enter, do: [goto: inn]}
          - {name: work, at: [indoors], label: Work, do: [add: gold]}
          - {name: drink, at: all, when: gold > 0, label: Drink}
    """)
    assert list(game.scene.moves) == ["enter"]
    assert game.refusal("work") == "That move is not on offer now."
    assert list(game.play("enter", "work").scene.moves) == ["work", "drink"]


def test_of_moves_that_share_a_name_the_first_that_applies_counts():
    game = Game("""
        moves:
          - {name: go, at: all, when: 'false', label: One, do: [say: One]}
          - {name: go, at: all, label: Two, do: [say: Two]}
          - {name: go, at: all, label: Three, do: [say: Three]}
    """)
    assert [offer.label for offer in game.scene.offers] == game.play().said == ["Two"]


@pytest.mark.parametrize(
    ("args", "forms"),
    [
        ("{x: {one_of: []}}", 0),
        (f"{{x: {{one_of: [b], {LOCKED}}}}}", 0),
        ("{x: {some_of: [a], least: 2}}", 0),
        ("{x: {one_of: [0]}, y: {one_of: = range(x)}}", 0),
        ("{x: {one_of: [], optional: true}}", 1),
        ("{x: {one_of: [], when: 'false'}}", 1),
    ],
)
def test_a_move_is_on_offer_only_if_it_can_be_answered(args, forms):
    assert len(offered(args)) == forms


def test_an_answer_that_others_hang_on_gets_a_form_each():
    forms = offered("{x: {one_of: [0, 1, 2]}, y: {one_of: = range(x)}}")
    assert [(f.label, f.settled, [o.value for o in f.decider.options]) for f in forms] == [
        ("Go: 1", [("x", "1")], ["0"]),
        ("Go: 2", [("x", "2")], ["0", "1"]),
    ]


def test_an_option_has_its_own_texts():
    [form] = offered(f"{{x: {{one_of: [a, b], option: 'Door {{x}}', hint: Oak, {LOCKED}}}}}")
    assert [(o.label, o.hint, o.barred) for o in form.decider.options] == [
        ("Door a", "Oak", ""),
        ("Door b", "Oak", "Locked."),
    ]


def test_a_form_asks_with_ranges_and_defaults():
    [form] = offered("{x: {number: [1, 5], default: 2}, y: {die: 8, count: 2}, z: {name: true}}")
    assert [(q.kind, q.required, q.answer, q.low, q.high, q.count) for q in form.fields] == [
        ("number", False, ["2"], 1, 5, 1),
        ("die", False, [], 1, 8, 2),
        ("name", True, [], 0, 0, 1),
    ]


def test_a_move_with_only_dice_takes_one_tap_unless_it_warns():
    assert offered("{x: {die: 6}}")[0].one_tap
    assert not offered("{x: {number: [1, 6]}}")[0].one_tap
    assert not Game(go() + "  warning: Sure?").scene.offers[0].one_tap


def test_a_notes_button_is_there_only_while_it_could_be_pressed():
    game = Game(
        go("[]", f"{{x: {{one_of: [a, b], {LOCKED}}}, roll: {{die: 6}}}}") + "  rank: none",
        """
        notes:
          doors:
            at: all
            items:
              - buttons: [{each: d, in: [a, b, c], move: go, with: {x: = d}, label: 'Door {d}'}]
        """,
    )
    assert game.scene.offers == []
    assert [(b.label, b.settled, b.barred) for b in game.scene.notes[0].lines[0].buttons] == [
        ("Door a", [("x", "a")], ""),
        ("Door b", [("x", "b")], "Locked."),
    ]
