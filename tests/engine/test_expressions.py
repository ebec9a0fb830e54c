from contextlib import suppress
from itertools import product

import pytest

from scripts_engine import PackError, Where
from scripts_engine.expressions import FUNCTIONS, Expression, Scope, plain
from tests.engine.games import Game, fault, go, load

WORLD = """
setup:
  seats: [red, blue, green]
  do:
    - {stick: K1, count: 2}
    - cancel: K1
    - {stick: S1, seat: red}
    - {stick: S1, seat: blue}
    - {put: wall, board: yard, place: A-1, far: A-3}
    - {put: crate, board: yard, place: B-2}
tracks: {war-chest: {start: 7}, wounds: {per: seat, start: 2}}
values: {hurt: {per: seat, is: 'wounds[seat] > 1'}}
stickers: {K1: {label: Key, copies: 2}, S1: {label: Scar, per: seat}}
boards: {yard: {label: The Yard, grid: [A-1, C-3]}}
pieces: {crate: {label: Crate}, wall: {label: Wall, long: true}}
names: {red: The Reds}
data: {foes: {rat: {hit-points: 2}, bat: {}}}
derived:
  rich: war_chest > 5
  price(n):
    - {if: n > 2, then: n * 10}
    - {if: n > 0, then: 1}
"""
MEANINGS = {
    "1 + 2 * 3 - -1": 8,
    "[7 // 2, 7 % 2]": [3, 1],
    "[true, false, none, True]": [True, False, None, True],
    "['a' + 'b', [1] + [2]]": ["ab", [1, 2]],
    "[1 < 2 <= 2, 1 > 2, 2 >= 3, 1 == 1, 1 != 1]": [True, False, False, True, False],
    "['rat' in foes, 1 not in [1]]": [True, False],
    "[0 or 'b', 1 and 2, not 1, 0 and 1 // 0]": ["b", 2, False, 0],
    "'a' if rich else 1 // 0": "a",
    "[seats[-1], seats[1:], seats[:1]]": ["green", ["blue", "green"], ["red"]],
    "[a * b for a in [1, 2] for b in [a, 3] if b > 1]": [3, 4, 6],
    "[war_chest for war_chest in [1]] + [war_chest]": [1, 7],
    "[foes.rat.hit_points, foes['bat'].hit_points]": [2, None],
    "[wounds['red'], hurt['red']]": [2, True],
    "[price(3), price(1), price(0)]": [30, 1, None],
    "[stop, at, to_act, pieces]": ["camp", "one", None, ["crate", "wall"]],
    "[len(seats), sum(n for n in range(1, 4)), abs(-2)]": [3, 6, 2],
    "[min(3, 1), max([3, 1]), any([0, 1]), all([0, 1])]": [1, 3, True, False],
    "[sorted(foes), list(foes), unique([2, 1, 2])]": [["bat", "rat"], ["rat", "bat"], [2, 1]],
    "[first([]), first(seats), index(seats, 'blue')]": [None, "red", 1],
    "without([1, 1, 2], [1, 3])": [1, 2],
    "[get(foes, 'cat', 0), get(foes, 'cat')]": [0, None],
    "[plural(1, 'rat'), plural(2, 'rat'), plural(0, 'ox', 'oxen')]": ["1 rat", "2 rats", "0 oxen"],
    "[roman(14), roman(0), words(seats)]": ["XIV", "0", "The Reds, blue and green"],
    "join(['yard', 'wall', 'one', true], '/')": "The Yard/Wall/Part One/yes",
    "[active('K1'), cancelled('K1'), active('S1'), active('S1', 'green')]": [1, 1, 2, 0],
    "[places('yard', 'wall'), far_end('yard', 'wall', 'A-1')]": [["A-1"], "A-3"],
    "[kinds('yard'), kinds('yard', 'B-2')]": [["crate", "wall"], ["crate"]],
    "[sticker_label('K1'), counted('war-chest'), retired_seats()]": ["Key", True, []],
    "[after('blue'), is_at('all'), is_at('endings')]": [["green"], True, False],
}
HERE = Where("here.yaml", 9)


@pytest.fixture(scope="module")
def work_out():
    scene = Game(WORLD).scene
    return lambda source: Expression(source, HERE)(scene.scope)


@pytest.mark.parametrize(("source", "value"), MEANINGS.items())
def test_an_expression_has_its_meaning(work_out, source, value):
    assert work_out(source) == value


def test_every_function_has_its_meaning_stated():
    used = {name for source in MEANINGS for name, _ in Expression(source, HERE).calls}
    assert used >= FUNCTIONS.keys()


@pytest.mark.parametrize(
    "source",
    [
        *("seats.append('x')", "lambda: 1", "(x := 1)", "f'{seats}'", "{'a': 1}", "(1, 2)"),
        *("2 ** 99", "1 / 2", "1.5", "b'a'", "1 is 1", "max(*seats)", "max(seats, key=len)"),
        *("[a for a, b in seats]", "seats[::2]", "import os", "1 +", "", "'\\0'", "'\\ud800'"),
        *("10000000000", "-" * 40 + "1", "(" * 400 + "1" + ")" * 400, "1 + " * 300 + "1"),
    ],
    ids=lambda source: source[:30],
)
def test_other_syntax_is_refused_on_its_line(source):
    assert fault(Expression, source, HERE).where == HERE


@pytest.mark.parametrize("source", ["__import__('os')", "open('x')", "eval('1')", "__builtins__"])
def test_pythons_own_names_do_not_exist(source):
    assert fault(load, f'derived: {{x: "{source}"}}').problem.startswith("There is no ")


def test_a_dot_reads_a_column_and_never_an_attribute(work_out):
    assert work_out("foes.__class__") is None
    assert "needs a table" in fault(work_out, "seats.__class__").problem


@pytest.mark.parametrize(
    ("source", "trouble"),
    [
        ("1 // 0", "by zero"),
        ("seats[9]", "out of range"),
        ("foes['cat']", "no row 'cat'"),
        ("wounds['pink']", "`pink` is not a seat"),
        ("'a' * 3", "whole numbers are needed"),
        ("[n for n in 3]", "a list is needed"),
        ("words(foes)", "cannot be put in words"),
        ("words(wounds)", "without its seat"),
        ("1 + 'a'", "the word `a` cannot be added to the number 1"),
        ("none < 1", "`none` cannot be compared with the number 1"),
        ("'red' in wounds", "cannot be compared with a fact without its seat"),
        ("1 if hurt else 0", "without its seat is neither true nor false"),
        ("2 == wounds", "without its seat cannot be compared"),
        ("war_chest[0]", "the number 7 has no items"),
        ("seats['a':]", "a whole number is needed, not the word `a`"),
        ("foes[[]]", "a word or a number is needed, not a list"),
        ("max([])", "`max` is given an empty list"),
        ("sorted([1, 'a'])", "only numbers, or only words, can be put in order"),
        ("index(seats, 'pink')", "the word `pink` is not in the list"),
        ("range(1, 2, 0)", "steps of 0"),
        ("len(seats, 1)", "`len` takes 1, and is given 2."),
        ("plural(1)", "`plural` takes at least 2, and is given 1."),
        ("1 + war-chest * 2", "`war-chest` is read as a subtraction"),
        ("[a-b for a_b in [1]]", "`a-b` is read as a subtraction"),
        ("99999 * 99999", "too big"),
        ("sum([999999999, 999999999])", "too big"),
        ("range(5001)", "past 5,000 items"),
        ("range(999999999)", "too many steps"),
        ("join(range(999), 'a long way')", "past 5,000 characters"),
    ],
)
def test_what_cannot_be_worked_out_is_a_fault_on_its_line(work_out, source, trouble):
    found = fault(work_out, source)
    assert found.where == HERE
    assert trouble in found.problem


def test_no_values_break_an_operation_but_as_the_packs_fault(work_out):
    values = ["0", "'red'", "none", "[]", "[[1], 'a']", "foes", "wounds"]
    forms = [
        "(%s)[%s]",
        "(%s)[%s:]",
        "(%s).rat or %s",
        "%s + %s",
        "%s // %s",
        "%s < %s",
        "%s in %s",
    ]
    for name in (name.replace("-", "_") for name in FUNCTIONS):
        forms += [f"{name}(%s) and %s", f"{name}(%s, %s)", f"{name}(2, %s, %s)"]
    worked_out = []
    for form, *pair in product(forms, values, values):
        with suppress(PackError):
            worked_out.append(work_out(form % tuple(pair)))
    assert worked_out


def test_a_bug_in_the_engine_is_not_blamed_on_the_pack(work_out, monkeypatch):
    monkeypatch.setattr("scripts_engine.expressions.functions.roman", lambda number: {}[number])
    with pytest.raises(KeyError):
        work_out("roman(1)")


def test_a_dashed_name_fails_only_the_move_that_works_it_out():
    do = "[{if: x == 2 and time >= time-limit, say: Late}, say: '{limit-time}']"
    game = Game(
        go(do, "{x: {die: 2}}"),
        "tracks: {time: {start: 1}, limit: {start: 3}, time-limit: {start: 9}}",
    )
    assert game.play("go x=1").said == ["2"]
    found = fault(game.play, "go x=2")
    assert (found.where.line, found.remedy[:19]) == (6, "Write `time_limit`,")


def test_text_says_the_first_case_that_fits():
    cases = "[{if: not rich, text: poor}, {if: rich, text: '**{war_chest}** gold'}, plain]"
    assert Game(go(f"[say: {cases}]"), WORLD).play().said == ["**7** gold"]


WORDING = """
derived:
  purse: {text: '**{war_chest}** gold'}
  greeting(who):
    - {if: who == 'red', text: 'Hail, {who}, with {purse}'}
    - {if: who == 'blue', text: [{if: rich, text: Welcome}, Begone]}
"""


def test_derived_holds_text_with_parameters_and_cases():
    game = Game(go("[{each: s, in: = seats, do: [say: '{greeting(s)}!']}]"), WORLD, WORDING)
    assert game.play().said == ["Hail, The Reds, with **7** gold!", "Welcome!", "!"]


@pytest.mark.parametrize(
    ("derived", "problem"),
    [
        ("{text: '{saets}'}", "no name `saets`"),
        ("{text: '{a}'}", "cycle: a → a"),
        ("[{if: 1}]", "either `then`, an expression, or `text`"),
        ("[{then: 1, text: One}]", "either `then`, an expression, or `text`"),
    ],
)
def test_derived_text_is_checked_like_any_other(derived, problem):
    found = fault(load, f"derived:\n  a: {derived}")
    assert found.where == ("game.yaml", 2)
    assert problem in found.problem


def test_a_players_name_is_neither_an_expression_nor_bold():
    setup = "setup: {args: {who: {names: [1, 1]}}, seats: = who}"
    [said] = Game(go("[say: '{seats}']"), setup, setup="who=**{at}**").play().said
    assert "**" not in said
    assert plain(said) == "**{at}**"


@pytest.mark.parametrize("source", ["1 +", "2 ** 3", "war-chest"])
def test_an_expression_that_is_repeated_has_its_fault_on_each_of_its_own_lines(source):
    scope = Scope(load(WORLD), {})
    for line in (3, 8):
        with pytest.raises(PackError) as caught:
            Expression(source, Where("pack.yaml", line))(scope, {"war": 1, "chest": 1})
        assert caught.value.faults[0].where == Where("pack.yaml", line)
