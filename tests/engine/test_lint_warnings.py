"""Mistakes that let a pack load, and show without playing it."""

import pytest

from scripts_engine.loading import lint_warnings
from tests.engine.games import Game, go, load

WORLD = """
setup: {seats: [red, blue]}
data:
  foes: {rat: {cost: 1, hit: 1, hit-points: 2}, bat: {wing_span: 3}}
  rooms: {hall: {size: 2}}
  moods: [calm, angry]
tracks:
  time: {}
  limit: {}
  time-limit: {}
  points: {max: 5}
  wounds: {per: seat}
values:
  mood: {one_of: = moods}
  role: {one_of: [scout, cook], per: seat}
  kit: {some_of: [rope, lamp]}
  luck: {number: [1, 6]}
  lit: {start: false}
stickers: {K: {label: K}, S: {label: S, per: seat}}
pieces: {crate: {label: Crate}}
boards: {hold: {places: [fore, aft]}, yard: {grid: [A-1, B-2]}}
scripts: {hurt(who): [], rest: []}
derived: {worst(track): "track['red']"}
moves:
  - name: buy
    at: all
    label: Buy
    args:
      ware: {one_of: [rope, crate]}
      price: {number: [1, 3], default: 1}
      roll: {die: 6}
      more: {some_of: [a]}
      note: {name: true, optional: true}
"""


def named(expression):
    return f'derived:\n  x: "{expression}"'


def item(text):
    return f"notes:\n  n:\n    at: all\n    items:\n    - {text}"


def button(answers):
    return item(f"buttons: [{{move: buy, label: B, with: {{{answers}}}}}]")


SLIPS = [
    # Expressions
    (named("time >= time-limit"), 2, "`time-limit` is read as a subtraction", "`time_limit`"),
    (named("'é' and 2*time-limit-1"), 2, "`time-limit` is read", "`time_limit`"),
    (named("foes.rat.hit-points"), 2, "`hit-points` is read", "`hit_points`"),
    (named("foes.rat.cots"), 2, "No row of the table has `cots`", "`cost`"),
    (named("foes['rat'].size"), 2, "No row of the table has `size`", "Add it"),
    (named("[get(foes, f).cots for f in foes]"), 2, "has `cots`", "`cost`"),
    (named("foes['ratt']"), 2, "has `ratt`", "`rat`"),
    (named("foes.bat.wing_span"), 2, "has `wing-span`", "Write `wing-span` under `data`"),
    (named("len(seats, 1)"), 2, "`len` takes 1, and is given 2", "`len(items)`"),
    (named("get(foes)"), 2, "`get` takes at least 2", "`get(table, key, otherwise)`"),
    (named("wounds > 1"), 2, "does not say whose", "`wounds[seat]`"),
    (named("wounds['rde']"), 2, "`seat` can never be 'rde'", "`red`"),
    (named("time['red']"), 2, "not a track that each seat has", "Leave out"),
    (named("active('K', 'red')"), 2, "not a sticker that each seat has", "Leave out"),
    (named("places('hold', 'crat')"), 2, "no piece `crat`", "`crate`"),
    # Comparisons
    (
        named("mood == 'angyr'"),
        2,
        "`mood` can never be 'angyr'",
        "`angry`? It is declared at game1",
    ),
    (named("'coook' != role['red']"), 2, "`role` can never be 'coook'", "`cook`"),
    (named("mood in ['calm', 'sad']"), 2, "never be 'sad'", "Use 'calm' or 'angry'"),
    (named("'rop' in kit"), 2, "`kit` can never hold 'rop'", "`rope`"),
    (named("at == 'on'"), 2, "`at` can never be 'on'", "`one`"),
    (named("stop != 'cmp'"), 2, "`stop` can never be 'cmp'", "`camp`"),
    (named("points == 6"), 2, "`points` can never be 6", "at most 5"),
    (named("lit == 'yes'"), 2, "`lit` can never be 'yes'", "true or false"),
    (go("[{if: way == 'lft', say: A}]", "{way: {one_of: [left]}}"), 6, "'lft'", "`left`"),
    # Text
    ("about:\n  glance: Time {time", 2, "without its other half", "{expression}"),
    ("about:\n  glance: Time time}", 2, "without its other half", "{expression}"),
    ("about:\n  glance: A **bold {time}*", 2, "`**` that is not closed", "**bold**"),
    ("derived:\n  x: {text: A **bold word}", 2, "`**` that is not closed", "**bold**"),
    # Facts
    ("tracks:\n  t: {start: 5, max: 4}", 2, "`t` can never be 5. That is its `start`", "most 4"),
    ("tracks:\n  t: {min: 1}", 2, "`t` can never be 0", "at least 1"),
    ("tracks:\n  t: {min: 3, max: 2}", 2, "runs from 3 down to 2", "lowest value"),
    ("values:\n  v: {one_of: [calm], start: clam}", 2, "never be 'clam'", "`calm`"),
    ("values:\n  v: {some_of: [a], start: [a, b]}", 2, "never hold 'b'", "Use 'a'"),
    ("values:\n  v: {number: [1, 6], start: 7}", 2, "never be 7", "at most 6"),
    ("pieces: {p: {label: P}}\nboards: {b: {places: [a], start: {p: [z]}}}", 2, "'z'", "'a'"),
    ("renamed:\n  inn: cmp", 2, "`inn` is renamed to `cmp`", "`camp`"),
    # Effects
    (go("[{set: mood, to: angyr}]"), 6, "never be 'angyr'", "`angry`"),
    (go("[{set: kit, to: [rope, = mood, lmp]}]"), 6, "never hold 'lmp'", "`lamp`"),
    (go("[{set: kit, to: rope}]"), 6, "`kit` holds a list", "[a, b]"),
    (go("[{set: luck, to: 0}]"), 6, "never be 0", "at least 1"),
    (go("[{set: points, to: 6}]"), 6, "never be 6", "at most 5"),
    (go("[{set: points, to: time}]"), 6, "never be 'time'", "`= `"),
    (go("[{set: lit, to: yes}]"), 6, "never be 'yes'", "true or false"),
    (go("[add: wounds]"), 6, "Each seat has its own copy", "Give `seat`"),
    (go("[{stick: K, seat: red}]"), 6, "All the seats share this fact", "Remove `seat`"),
    (go("[{cancel: S, seat: bleu}]"), 6, "never be 'bleu'", "`blue`"),
    (go("[{put: crate, board: hold, place: for}]"), 6, "never be 'for'", "`fore`"),
    (go("[{reset: [wounds, time], seat: red}]"), 6, "`time` is not a fact", "without `seat`"),
    (go("[goto: hurt]"), 6, "has parameters", "`call`"),
    (go("[{goto: rest, ask: red}]"), 6, "Only a stop", "Remove"),
    ("scripts:\n  s:\n  - goto: camp\n  - say: A", 4, "never run", "give the `goto` an `if`"),
    ("scripts:\n  s:\n  - do: [goto: camp]\n  - say: A", 4, "never run", "`goto`"),
    (go("[{first: [{if: lit, goto: rest}, goto: camp]}, say: A]"), 6, "never run", "`goto`"),
    (
        "scripts:\n  s:\n  - first:\n    - say: A\n    - say: B",
        5,
        "has no `if`",
        "move that case to the end",
    ),
    # Moves
    (go("[]", "{x: {number: [1, 5], default: 9}}"), 5, "That is its `default`", "at most 5"),
    (go("[]", "{x: {one_of: [left], default: lft}}"), 5, "never be 'lft'", "`left`"),
    (go("[]", "{x: {square: yard, default: C-3}}"), 5, "never be 'C-3'", "'A-1'"),
    (go("[]", "{x: {number: [5, 1]}}"), 5, "so it has no answer", "lowest value"),
    (go("[]", "{x: {some_of: [a], least: 2, most: 1}}"), 5, "so it has no answer", "lowest value"),
    (go("[]", "{x: {square: hold}}"), 5, "not a grid", "Name a board"),
    (go("[]", "{x: {die: 6, when: y}, y: {die: 6}}"), 5, "`y` has not been answered", "later"),
    (go("[]", "{x: {die: 6}}") + "  hint: Roll {x}", 7, "`x` has not been answered", "`told`"),
    (go() + "- {name: go, at: camp, label: Again}", 7, "never on offer", "`when`"),
    # Notes
    (item("{text: A, tone: hold}"), 5, "`tone` can never be 'hold'", "`held`"),
    (item("{text: A, in: = seats}"), 5, "`in` without `each`", "Add `each`"),
    (item("{text: A, each: s}"), 5, "`each` without `in`", "Add `in`"),
    (button("wear: rope"), 5, "`buy` has no argument `wear`", "`ware`"),
    (button("price: 2"), 5, "`buy` needs `ware`", "with: {ware"),
    (button("ware: rop"), 5, "`ware` can never be 'rop'", "`rope`"),
    (button("ware: rope, price: 4"), 5, "`price` can never be 4", "at most 3"),
]
SOUND = [
    named("time - limit + time -limit + limit-time + time-1 + len('time-limit')"),
    named("[foes.bat.cost, foes.rat.hit_points, [r.size for r in [rooms.hall]]]"),
    named("[foes.size for foes in [rooms.hall]]"),
    named("[worst(wounds), (wounds if lit else role)['red'], [wounds for wounds in seats]]"),
    named("[mood == none, kit[0] == 'rope', 'a' in mood, kit == [], points > 9, lit == 1]"),
    named("[max(1, 2, 3), range(1, 9, 2), kinds('hold', 'aft'), places('hold', 'red')]"),
    go("[{if: mood == 'own', say: A}]", "{mood: {name: true}}"),
    go("[{each: x, in: = seats, do: [{if: x == 'red', say: A}]}]", "{x: {die: 6}}"),
    go("[{if: x == 'b', say: A}]", "{x: {one_of: [a], default: = mood}}"),
    go("[{set: kit, to: []}, {set: mood, to: null}, {set: points, to: = 9}]"),
    go("[{if: lit, goto: rest}, {first: [{if: lit, goto: rest}]}, call: rest, goto: camp]"),
    go("[{each: s, in: = seats, do: [goto: camp]}, {stick: \"= 'S'\", seat: red}]"),
    go("[{if: active('S'), add: time}]", "{x: {one_of: [a], hint: '{x}'}}"),
    go() + "  when: lit\n- {name: go, at: camp, label: Again}",
    "derived: {'first(a, b)': a, x: 'first(1, 2)'}",
    "derived: {'active(a, b)': a, x: \"active('Z9', 'red')\"}",
    "about: {glance: '**{time}** of 2 * 3'}",
    "renamed: {inn: tavern, tavern: camp, purchase: buy, gold: time, box: crate}",
    "lists: {bag: {label: Bag}}\n" + named("[bag.skull, bag['skull']]"),
    button("ware: Crate"),
    button("ware: = mood, price: '2', more: [none]"),
    item("{text: A, tone: = mood, each: s, in: []}"),
]


def short(value):
    return str(value)[-28:]


@pytest.mark.parametrize(("text", "line", "problem", "remedy"), SLIPS, ids=short)
def test_a_warning_has_its_file_line_and_remedy(text, line, problem, remedy):
    [found] = lint_warnings(load(text, WORLD))
    assert found.where == ("game.yaml", line)
    assert problem in found.problem
    assert remedy in found.remedy


@pytest.mark.parametrize("text", SOUND, ids=short)
def test_what_is_sound_raises_no_alarm(text):
    assert lint_warnings(load(text, WORLD)) == []


def test_a_pack_with_slips_plays_on():
    game = Game(go("[add: t, goto: camp, say: Never]"), "tracks: {t: {}}\nrenamed: {a: b}")
    assert (len(lint_warnings(game.pack)), game.play()["track.t"]) == (2, 1)


def test_thousands_of_slips_give_a_page():
    tracks = "".join(f"  t{n}: {{min: 1}}\n" for n in range(200))
    assert len(lint_warnings(load("tracks:\n" + tracks))) == 50
