import pytest

from tests.engine.games import TWO_SEATS, Game, fault, go

FACTS = """
tracks:
  gold: {label: Gold, start: 3, max: 5}
  wounds: {per: seat, max: = gold}
values:
  mood: {one_of: [calm, wild], start: calm}
stickers:
  K1: {label: Key, copies: 2}
  S1: {label: Scar, per: seat}
"""
BOARDS = """
pieces:
  crate: {label: Crate, per_board: 2}
  crown: {label: Crown, total: 1}
  wall: {label: Wall, long: true}
boards:
  yard: {label: Yard, grid: [A-1, C-3]}
  hold: {label: Hold, places: [fore, aft]}
  kept: {grid: [A-1, C-3]}
"""


def ready(do, *more):
    return Game(go(do), FACTS, BOARDS, TWO_SEATS, *more)


def played(do, *more):
    return ready(do, *more).play()


@pytest.mark.parametrize(
    ("do", "gold"),
    [
        ("[add: gold]", 4),
        ("[{add: gold, by: 9}]", 5),
        ("[{add: gold, by: -9}]", 0),
        ("[{set: gold, to: = gold - 1}]", 2),
        ("[{set: gold, to: 99}]", 5),
        ("[pay: gold]", 2),
        ("[{pay: gold, by: 3}]", 0),
        ("[{add: gold, if: gold > 3}]", 3),
    ],
)
def test_a_track_moves_within_its_ends(do, gold):
    assert played(do)["track.gold"] == gold


def test_a_seats_track_is_its_own_and_its_top_may_be_worked_out():
    game = played("[{add: wounds, seat: blue, by: 9}]")
    assert (game["track.red.wounds"], game["track.blue.wounds"]) == (0, 3)


@pytest.mark.parametrize(
    ("do", "remedy"),
    [("[add: wounds]", "Give `seat`."), ("[{add: gold, seat: red}]", "Remove `seat`.")],
)
def test_a_seat_is_given_only_for_a_fact_that_each_seat_has(do, remedy):
    assert fault(played, do).remedy == remedy


@pytest.mark.parametrize("value", ["wounds", "[seats]"])
def test_a_value_holds_only_what_a_save_can(value):
    found = fault(played, f"[{{set: mood, to: '= {value}'}}]")
    assert found.problem == "This is not a word, a number, a flag or a list of them."


def test_paying_too_much_voids_the_whole_move():
    game = ready("[{set: mood, to: wild}, {pay: gold, by: 4}]")
    assert game.refusal() == "You do not have enough Gold. That takes 4, and you have 3."


def test_require_refuses_with_its_text():
    game = ready("[{require: gold > 3, else: 'Only {gold} left.'}]")
    assert game.refusal() == "Only 3 left."
    assert played("[{require: gold == 3, else: Never}, add: gold]")["track.gold"] == 4


def test_a_move_reports_each_change_once_and_none_that_it_took_back():
    changes = played("[add: gold, add: gold, {set: mood, to: wild}, reset: mood]").last.changes
    assert {key: (c.before, c.after) for key, c in changes.items()} == {"track.gold": (3, 5)}


def test_reset_restores_every_kind_of_fact_for_every_seat():
    game = played(
        "[{add: wounds, seat: red}, {stick: S1, seat: blue}, {cancel: S1, seat: blue},"
        " {put: crate, board: hold, place: aft}, {set: mood, to: wild},"
        " reset: [wounds, S1, hold, mood]]"
    )
    assert game.last.changes == {}


def test_a_sticker_stops_at_its_copies():
    assert played("[{stick: K1, count: 5}]")["sticker.K1"] == 2


@pytest.mark.parametrize(("stuck", "left", "cancelled"), [(2, 1, 1), (0, 0, None)])
def test_cancel_takes_one_active_copy_if_there_is_one(stuck, left, cancelled):
    game = played(f"[{{stick: K1, count: {stuck}}}, cancel: K1]")
    assert (game["sticker.K1"], game["cancelled.K1"]) == (left, cancelled)


def crates(*places, strict="false"):
    puts = (f"{{put: crate, board: yard, place: {place}, strict: {strict}}}" for place in places)
    return f"[{', '.join(puts)}]"


def test_pieces_are_kept_in_order_and_one_too_many_is_left_out():
    assert played(crates("C-1", "A-2", "B-2"))["piece.yard.crate"] == ["A-2", "C-1"]


@pytest.mark.parametrize(
    ("places", "message"),
    [
        (["A-1", "A-1"], "A-1 already has that piece: Crate."),
        (["A-1", "A-2", "A-3"], "Yard already holds its limit of 2: Crate."),
    ],
)
def test_a_strict_put_refuses_a_broken_limit(places, message):
    assert ready(crates(*places, strict="true")).refusal() == message


def test_a_one_only_piece_moves_between_boards_unless_the_put_is_strict():
    do = (
        "[{put: crown, board: yard, place: A-1}, {put: crown, board: hold, place: aft, strict: %s}]"
    )
    game = played(do % "false")
    assert (game["piece.yard.crown"], game["piece.hold.crown"]) == ([], ["aft"])
    assert ready(do % "true").refusal() == "The game has only 1 of that piece: Crown."


def test_only_a_long_piece_has_a_far_end():
    assert played("[{put: wall, board: yard, place: A-1, far: A-3}]")["piece.yard.wall"] == [
        "A-1:A-3"
    ]
    assert "no far end" in ready("[{put: crate, board: yard, place: A-1, far: A-3}]").refusal()
    assert "two squares" in ready("[{put: wall, board: yard, place: A-1, far: Z-9}]").refusal()


def test_a_seat_is_a_kind_of_piece():
    assert played("[{put: '= seats[1]', board: hold, place: fore}]")["piece.hold.blue"] == ["fore"]


def test_a_piece_off_the_board_is_the_packs_fault():
    found = fault(played, "[{put: crate, board: yard, place: D-1}]")
    assert found.where == ("game.yaml", 6)
    assert "`D-1` is not a place on `yard`" in found.problem


@pytest.mark.parametrize(
    ("take", "walls", "crates_left"),
    [
        ("take: wall", [], ["A-1"]),
        ("take: wall, place: unplaced, count: 1", ["A-1", "unplaced"], ["A-1"]),
        ("take: any, place: A-1", ["unplaced", "unplaced"], []),
    ],
)
def test_take_is_narrowed_by_kind_place_and_count(take, walls, crates_left):
    game = played(
        "[{put: wall, board: yard, count: 2}, {put: wall, board: yard, place: A-1},"
        f" {{put: crate, board: yard, place: A-1}}, {{{take}, board: yard}}]"
    )
    assert (game["piece.yard.wall"], game["piece.yard.crate"]) == (walls, crates_left)


def test_copy_makes_a_checkpoint_and_returns_to_it():
    game = played(
        "[{put: crown, board: yard, place: A-1}, {copy: yard, to: kept},"
        " {put: crown, board: yard, place: B-2}, {put: crate, board: yard, place: C-3},"
        " {copy: kept, to: yard}]"
    )
    assert (game["piece.yard.crown"], game["piece.yard.crate"]) == (["A-1"], [])


def test_a_passage_is_read_and_credited_with_its_changes():
    passage = (
        "passages: {'1.10': {label: Page 1, title: Gold!, text: 'Was {gold}', do: [add: gold]}}"
    )
    last = played("[read: 1.10, {set: mood, to: wild}]", passage).last
    assert (last.read, last.readings[0].text) == (["1.10"], "Was 3")
    assert {k: c.source for k, c in last.changes.items()} == {
        "track.gold": "Page 1",
        "value.mood": "",
    }


def test_say_and_todo_tell_without_a_passage():
    game = played("[{say: Rain, text: It pours}, todo: 'Move to {gold}', todo: '']")
    assert (game.said, game.last.read, game.last.todo) == (["Rain"], [], ["Move to 3"])


def test_do_runs_all_and_first_runs_one():
    cases = "[{if: gold > 3, say: a}, {if: gold > 2, say: b}, say: c]"
    assert played(f"[do: {cases}]").said == ["b", "c"]
    assert played(f"[first: {cases}]").said == ["b"]


def test_each_names_its_item():
    assert played("[{each: the-seat, in: = seats, do: [say: '{the_seat}']}]").said == [
        "red",
        "blue",
    ]


@pytest.mark.parametrize(("roll", "said"), [(1, "low"), (2, "high"), (6, "high")])
def test_a_table_runs_the_row_of_its_roll(roll, said):
    game = played(f"[{{table: {roll}, rows: {{1: [say: low], 2-6: [say: high]}}}}]")
    assert game.said == [said]
    assert game.last.readings[0].because == f"the roll was **{roll}**"


def test_a_roll_outside_the_table_is_a_fault():
    assert "no row for 3" in fault(played, "[{table: = gold, rows: {1-2: []}}]").problem


def test_call_passes_parameters_and_comes_back():
    script = "scripts: {'earn(sum_due)': [{add: gold, by: = sum_due}]}"
    assert played("[{call: earn, with: {sum-due: 2}}, say: '{gold}']", script).said == ["5"]


def test_goto_abandons_what_is_running_and_asks_a_seat():
    story = """
    parts: {two: {label: Two}}
    stops: {ford: {at: two}}
    scripts:
      leave: [goto: cross, say: never]
      cross: [{goto: ford, ask: blue}]
    """
    game = played("[call: leave, say: never]", story)
    assert (game["stop"], game["at"], game["to-act"], game.said) == ("ford", "two", "blue", [])


def test_only_a_stop_can_ask_a_seat():
    found = fault(played, "[{goto: on, ask: red}]", "scripts: {on: [goto: camp]}")
    assert found.remedy == "Remove `ask`."


def test_a_seat_that_does_not_exist_is_a_fault_on_its_effects_line():
    assert fault(played, "[{goto: camp, ask: 7}]").where == ("game.yaml", 6)


def test_a_worked_out_target_must_be_declared():
    assert "`calm`, which is not declared" in fault(played, "[goto: = mood]").problem


def test_an_ending_keeps_the_part_and_takes_no_move():
    game = played("[goto: won]", "stops: {won: {ending: victory}}")
    assert game["at"] == "one"
    assert game.refusal() == "The game is over. Undo the last move to play on."
