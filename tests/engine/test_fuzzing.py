"""Whatever a pack holds, and whatever is typed, only the engine's two errors come out."""

import json
from contextlib import suppress
from functools import reduce
from operator import getitem
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from scripts_engine import Move, PackError, Refused, Where
from scripts_engine.arguments import KINDS
from scripts_engine.authoring import RandomPlayer, mermaid
from scripts_engine.effects import VERBS
from scripts_engine.expressions import FUNCTIONS, Expression
from scripts_engine.loading import parse_pack
from scripts_engine.pack import walk_pack
from scripts_engine.play import report, step
from scripts_engine.saves import (
    check_playable,
    correct_facts,
    correctable,
    enter,
    fact_question,
    upgrade,
)
from scripts_engine.scene import Scene
from scripts_engine.source import parse_yaml

SOUND = """
about: {title: Every Verb, glance: '{gold} gold', score: gold}
setup: {args: {who: {names: [2, 3]}}, seats: = who, title: '{seats}', start: dawn}
names: {calm: Calm}
data: {foes: {rat: {hits: 2}}}
derived: {rich: gold > 1, twice(n): [{if: n, then: n * 2}]}
tracks:
  gold: {label: Gold, start: 3, min: 0, max: 9, style: slots, slots: 5, marks: '{slot}'}
  wounds: {label: Wounds, per: seat, when: rich}
  pool: {label: Pool, mark: true, lasts: battle, start: = gold, card: ogre}
lists: {bag: {label: Bag, mark: true, counted: true, items: [rope]}}
fight: {unit: HP, sides: [{label: Foes, enemy: true, fighters: [{counter: pool}, {counter: bag}]}]}
cards: {ogre: {label: Ogre, hint: '{pool}'}}
values:
  mood: {label: Mood, one_of: [calm, wild], start: calm, text: '{value}'}
  tools: {label: Tools, some_of: [rope, lamp]}
  luck: {label: Luck, number: [0, 6], start: 0}
  worth: {label: Worth, is: twice(gold)}
stickers: {K1: {label: Key, copies: 2, text: Opens}}
pieces: {wall: {label: Wall, long: true, total: 3}}
boards:
  yard: {label: Yard, grid: [A-1, C-3], window: [A-1, B-2], start: {wall: [A-1]}}
  kept: {grid: [A-1, C-3]}
  hold: {label: Hold, places: [fore, 1], kinds: [wall], start: {wall: [1]}}
parts: {one: {label: One, mark: 1}}
stops: {camp: {at: one, status: Resting, question: Now?}}
scripts:
  dawn: [{goto: camp, ask: '= seats[0]'}]
  hurt(who): [{add: wounds, seat: = who, by: 1, ruling: ties}]
passages: {p: {label: P, title: Found, do: [{stick: K1, count: 2}, cancel: K1]}}
rulings: {ties: {title: Ties, text: Roll., at: [setup, all]}}
blanks: {hits: {label: Hits, at: all, rows: = foes, columns: [Left]}}
entries: {dawn: {label: Dawn, carries: [gold, mood, K1, yard], script: dawn}}
notes:
  n:
    at: all
    style: seat
    items:
      - {each: f, in: = foes, text: '{f}', icon: star, tone: held}
      - buttons: [{move: rest, label: Rest, with: {feel: calm}}]
moves:
  - {name: rest, at: all, label: Rest, args: {feel: {one_of: [calm], default: calm}}}
  - name: go
    at: camp
    when: 'true'
    label: Go
    args:
      foe: {one_of: = foes, only: true, option: '{foe}'}
      hits: {number: [0, '= foes[foe].hits'], default: 1}
      kit: {some_of: [rope, lamp], least: 0, most: 2}
      rolls: {die: 6, count: 2}
      card: {draw: [calm, wild]}
      spot: {square: yard, default: unplaced}
      cry: {name: true, optional: true, when: rich}
      line: {typed: true, optional: true}
    do:
      - {add: bag, item: = foe}
      - {if: hits == 2, do: [{join: '= words(len(seats) + len(retired_seats()))'}]}
      - {retire: '= seats[0]', back: true}
      - {end-round: true}
      - {end-battle: true}
      - {set: mood, to: = card}
      - {set: tools, to: = kit}
      - {pay: gold, by: 0}
      - {require: hits >= 0, else: Never}
      - {copy: yard, to: kept}
      - {take: any, board: yard, place: A-1, count: 1}
      - {put: wall, board: yard, place: = spot, far: null}
      - {table: '= rolls[0]', rows: {1-6: [{todo: '{cry}'}]}}
      - {each: s, in: = seats, do: [{call: hurt, with: {who: = s}}]}
      - first: [{if: rich, because: luck, read: p}, say: Poor]
      - do: [reset: [luck], goto: dawn]
"""
PACK = parse_pack({"pack.yaml": SOUND})
STATE = RandomPlayer(PACK, Random(0)).start()[1].state
TREE = json.loads(json.dumps(parse_yaml(SOUND, "pack.yaml")))


def paths(node, path=()):
    children = node if isinstance(node, dict) else range(len(node) if type(node) is list else 0)
    for key in children:
        yield (*path, key)
        yield from paths(node[key], (*path, key))


PATHS = list(paths(TREE))
WORDS = sorted({step for path in PATHS for step in path if isinstance(step, str)})
ATOMS = [*PACK.readers, "0", "-1", "999999999", "none", "true", "[]", "''", "'yard'", "'K1'"]
FORMS = ["[%s, %s]", "%s[%s]", "%s[%s:]", "%s.rat or %s", "(%s if %s else 1)"]
FORMS += [f"(%s {op} %s)" for op in ("+", "*", "//", "%%", "<", "==", "in", "and")]
FORMS += ["[%s for x in %s]", "twice(%s) or %s"]
NAMES = [name.replace("-", "_") for name in FUNCTIONS]
FORMS += [form for f in NAMES for form in (f"{f}(%s, %s)", f"({f}(%s) or %s)")]

atoms = st.sampled_from(ATOMS).map(lambda atom: atom if "1" in atom else atom.replace("-", "_"))
expressions = st.recursive(
    atoms,
    lambda inner: st.builds(
        lambda form, a, b: form % (a, b),
        st.sampled_from(FORMS),
        inner,
        inner,
    ),
    max_leaves=5,
)
scalars = st.one_of(
    st.sampled_from([None, True, 0, -1, 7, 999_999_999, "", "A-1:C-3", *WORDS]),
    st.builds(str.__mod__, st.sampled_from(["%s", "= %s", "{%s}"]), atoms | expressions),
    st.text(max_size=5),
)
anything = st.one_of(
    scalars,
    st.lists(scalars, max_size=2),
    st.dictionaries(st.sampled_from(WORDS), scalars, max_size=2),
    st.sampled_from(PATHS).map(lambda path: reduce(getitem, path, TREE)),
)
GONE = object()


def exercise(text):
    """Loads a pack, plays it, and asks of it all that the pages do."""
    try:
        pack = parse_pack({"pack.yaml": text})
        mermaid(pack)
        player = RandomPlayer(pack, Random(0))
        for _, outcome in player.game(3):
            state = upgrade(pack, json.loads(json.dumps(outcome.state)))
            Scene(pack, state).work_out()
            json.dumps([report(pack, state, outcome.read), outcome.summary, outcome.todo])
        scope = Scene(pack, state).scope
        paper = {key: fact_question(scope, key).answer for key in correctable(scope)}
        with suppress(Refused):
            correct_facts(pack, state, paper, even_if_same=True)
        for entry in pack.entries:
            with suppress(Refused):
                enter(pack, entry, player.start()[0], {})
    except PackError as error:
        assert all(fault.where.file == "pack.yaml" for fault in error.faults), error  # noqa: PT017
        return False
    return True


def test_the_pack_that_is_mangled_is_sound_and_has_every_verb_and_argument():
    assert exercise(SOUND)
    assert {type(node) for node, _ in walk_pack(PACK)} >= {*VERBS.values(), *KINDS.values()}


@given(st.text() | st.text("ab1:-[]{},&*!|>'\"#?%\n\t \\"))
def test_any_text_is_a_fault(text):
    assert not exercise(text)


@given(st.integers(0, len(SOUND)), st.integers(0, 12), st.text(max_size=3))
def test_a_pack_with_its_text_mangled_plays_or_is_a_fault(at, cut, typed):
    exercise(SOUND[:at] + typed + SOUND[at + cut :])


@settings(max_examples=300)
@given(st.sampled_from(PATHS), st.just(GONE) | anything)
def test_a_pack_with_a_part_changed_plays_or_is_a_fault(path, value):
    tree = json.loads(json.dumps(TREE))
    parent = reduce(getitem, path[:-1], tree)
    if value is GONE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    exercise(json.dumps(tree, ensure_ascii=False))


@settings(max_examples=500)
@given(expressions | st.text() | st.text("ab1 ()[],.:'+-*<=", max_size=12))
def test_any_expression_is_worked_out_or_is_a_fault(source):
    scope = Scene(PACK, dict(STATE)).scope
    with suppress(PackError):
        scope.words(Expression(source, Where("pack.yaml", 1))(scope))
    assert scope.state == STATE


@given(st.sampled_from(list(PACK.moves[1].args)), st.lists(st.text(max_size=9), max_size=2))
def test_any_answer_is_taken_or_refused(name, typed):
    move = Move("go", {"rolls": ["1"], "card": ["calm"], name: typed})
    try:
        state = step(PACK, STATE, move).state
    except Refused:
        return
    check_playable(PACK, state)


@given(st.sampled_from(list(STATE)), anything | st.floats())
def test_any_state_is_playable_or_refused(key, value):
    with suppress(Refused):
        check_playable(PACK, {**STATE, key: value})
