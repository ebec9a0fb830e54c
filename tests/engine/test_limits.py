"""A pack may be a stranger's. Each of these would hang a page, or fill the memory, if it could."""

import pytest

from scripts_engine import PackError
from scripts_engine.loading import load_pack
from scripts_engine.saves import check_declared
from tests.engine.games import Game, fault, go, load

LONG = "w" * 4_000
TOO_MANY_STEPS = "The pack takes too many steps here, and may be looping."


def many(template, count):
    return ", ".join(template.replace("#", str(n)).replace("@", str(n + 1)) for n in range(count))


def loop(effect, *more):
    return "\n".join([f"scripts: {{again: [{effect}, goto: again]}}", go("[goto: again]"), *more])


def note(items):
    return f"notes: {{n: {{at: all, each: n, in: = range(4000), items: [{items}]}}}}"


def short(value):
    return str(value)[:20]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("data: {a: " + "[" * 100_000 + "]" * 100_000 + "}", "nest"),
        ("data: {a: " + "{a: " * 31, "nested over 30 deep"),
        (f"data: {{a: [{many('1', 60_000)}]}}", "over 60,000 items"),
        (f"about: {{blurb: {LONG * 2}}}", "over 5,000 characters"),
        (f"boards: {{{many('b#: {}', 21)}}}", "`boards` has over 20 items"),
        (go("[]", f"{{{many('x#: {die: 2}', 2_000)}}}"), "`args` has over 20 items"),
    ],
    ids=short,
)
def test_a_huge_or_deep_pack_does_not_load(text, problem):
    assert problem in fault(load, text).problem


def test_many_files_share_one_limit():
    files = [f"data: {{a{n}: [{many('1', 25_000)}]}}" for n in range(3)]
    assert "over 60,000 items" in fault(load, *files).problem


@pytest.mark.parametrize(
    ("files", "size", "problem"),
    [(1, 1_000_001, "1,000,000 bytes"), (3, 400_000, "1,000,000 characters"), (101, 1, "has 101")],
)
def test_a_huge_folder_does_not_load(tmp_path, files, size, problem):
    for n in range(files):
        (tmp_path / f"{n}.yaml").write_text("#" * size)
    assert problem in fault(load_pack, tmp_path).problem


def test_thousands_of_broken_names_give_a_page_of_faults():
    with pytest.raises(PackError) as raised:
        load(f"derived: {{{many('a#: z#', 3_000)}}}")
    assert len(raised.value.faults) == 50


MOVES = {
    "a loop": (loop("do: [{if: 'false', say: a}]"), "too many steps"),
    "a loop that tells": (loop("say: Again"), "over 100 passages"),
    "a loop of chores": (loop("todo: Again"), "over 100 things to do"),
    "a heap of rulings": (
        go(f"[{{each: n, in: = range(999), do: [{{todo: '', ruling: [{many('r', 999)}]}}]}}]")
        + "rulings: {r: {title: T, text: T}}",
        "too many steps",
    ),
    "a growing number": (
        loop("{set: v, to: '= sum([v, v])'}", "values: {v: {number: [0, 9], start: 1}}"),
        "a number grew too big",
    ),
    "a growing list": (
        loop("{set: v, to: = v + v}", "values: {v: {some_of: [a], start: [a]}}"),
        "a list grew past",
    ),
    "a growing text": (
        loop("{set: v, to: = v + v}", "values: {v: {one_of: [a], start: a}}"),
        "text grew past",
    ),
    "a passage that reads itself": (
        go("[read: p]") + "passages: {p: {label: P, title: T, do: [read: \"= 'p'\"]}}",
        "over 100 passages",
    ),
    "a long chain of calls": (
        go("[call: s0]") + f"scripts: {{{many('s#: [call: s@]', 1_000)}, s1000: []}}",
        "nested too deep",
    ),
    "a long chain of names": (
        go("[say: '{d0}']") + f"derived: {{{many('d#: d@', 1_000)}, d1000: 1}}",
        "nested too deep",
    ),
    "calls that double": (
        go("[say: '{d0(1)}']")
        + f"derived: {{{many('d#(n): d@(2 * n) + d@(2 * n + 1)', 28)}, d28(n): 0}}",
        "too many steps",
    ),
}


@pytest.mark.parametrize(("text", "problem"), MOVES.values(), ids=MOVES)
def test_a_runaway_move_stops_with_a_fault_and_changes_nothing(text, problem):
    game = Game(text)
    before = dict(game.state)
    found = fault(game.play)
    assert problem in found.problem
    assert (found.where.file, game.state) == ("game.yaml", before)


def test_a_set_up_that_loops_is_a_fault():
    assert fault(Game, "setup: {do: [goto: a]}\nscripts: {a: [goto: a]}").problem == TOO_MANY_STEPS


TEN = f"one_of: [{many('#', 10)}]"
USES_ALL = f"help: '{{[{many('x#', 15)}]}}'"
WALLS = many("'A-@:Z-40'", 40)
PAGES = {
    "no way to answer": go("[]", f"{{{many(f'x#: {{{TEN}}}', 15)}, z: {{one_of: []}}}}"),
    "a form for each answer": go(
        "[]", f"{{{many(f'x#: {{{TEN}}}', 15)}, z: {{die: 2, {USES_ALL}}}}}"
    ),
    "a long question on each form": go(
        "[]", "{a: {one_of: = range(900)}, b: {die: 2, help: '{a}'}}"
    ).replace("{a: {one", "{c: {one_of: = range(4000)}, a: {one"),
    "long options": go("[]", f"{{x: {{one_of: = range(5000), hint: {LONG}}}}}"),
    "many lines": note(many("a", 4_000)),
    "many silent lines": note(many("{}", 4_000)),
    "long lines": note(LONG),
    "many buttons": go("[]", "{x: {some_of: = range(4000)}}")
    + note("buttons: [{move: go, label: B, with: {x: = range(200)}}]"),
    "a vast blank": "blanks: {b: {label: B, at: all, rows: = range(4000), "
    f"columns: [{many('c', 4_000)}]}}}}",
    "tiles upon tiles": f"pieces: {{{many('p#: {label: P, long: true}', 100)}}}\n"
    f"boards: {{b: {{label: B, grid: [A-1, Z-40], start: {{{many(f'p#: [{WALLS}]', 100)}}}}}}}",
    "a slow name for every seat": "setup: {seats: = range(24)}\n"
    "values: {v: {label: V, per: seat, is: 'len([1 for a in range(4000) if a in range(9)])'}}",
}


@pytest.mark.parametrize("text", PAGES.values(), ids=PAGES)
def test_a_runaway_page_stops_with_a_fault(text):
    assert fault(Game(text).scene.work_out).problem == TOO_MANY_STEPS


def test_a_game_at_the_limits_of_seats_and_pieces_still_plays():
    game = Game(
        f"setup: {{seats: = range(24), do: [{many('{put: p, board: b, count: 100}', 2)}]}}",
        f"tracks: {{{many('t#: {label: T, per: seat, style: slots}', 20)}}}",
        "pieces: {p: {label: P}}\nboards: {b: {label: B, grid: [A-1, Z-40]}}",
    )
    check_declared(game.pack, game.state)
    assert (len(game.scene.seats), game.scene.boards[0].kinds[0].waiting) == (24, 200)
