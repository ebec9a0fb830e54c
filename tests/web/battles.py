"""A tiny invented game with battles, marks, seats and things to do."""

from campaigns.display.todo import things_to_do
from campaigns.saves.position import Position
from scripts_engine.expressions import plain
from tests.table import Table
from tests.web.playing import install

ASSAULT = """
about: {title: The Assault}
setup: {start: wall}
tracks:
  turn: {label: Turn, start: 1, min: 1, marker: true}
  pool: {label: Pool, mark: true, lasts: battle, start: 3, max: 20}
  gold: {label: Gold, mark: true}
  hp: {label: HP, per: seat, mark: true, start: 10}
values:
  motto: {label: Motto, mark: true, typed: true}
  braced: {start: false}
lists:
  gear: {label: Gear, mark: true, counted: true}
stickers:
  K1: {label: Iron Key}
boards:
  yard: {label: Yard, grid: [A-1, C-3], marker: true}
pieces:
  flag: {label: Flag}
parts: {one: {label: Part 1}, two: {label: Part 2}}
stops: {wall: {at: one}, keep: {at: two}}
moves:
  - name: next
    at: all
    label: Next turn
    do: [{add: turn}, {todo: 'Draw for turn {turn}.', chore: draw}]
  - {name: find, at: wall, label: Find, do: [read: key]}
  - name: plant
    at: all
    label: Plant
    quiet: true
    args: {square: {square: yard}}
    do: [{take: flag, board: yard}, {put: flag, board: yard, place: = square}]
  - {name: lost, at: all, label: Lost, do: [{end-battle: true}, {todo: Clear the board.}]}
  - {name: won, at: wall, label: Won, do: [{end-battle: true}, {goto: keep}]}
  - name: brace
    at: keep
    when: not braced
    rank: done
    label: Brace
    do: [{set: braced, to: true}]
  - {name: join, at: all, label: Join, args: {name: {name: true}}, do: [join: = name]}
  - {name: pour, at: all, label: Pour, args: {tap: {number: [1, 9]}}, do: [{add: turn, by: = tap}]}
passages:
  key:
    label: Scene 1
    title: A key in the mud
    do: [stick: K1, {put: flag, board: yard}, todo: Shuffle the deck.]
notes:
  laying: {at: keep, style: setup, items: [Lay the tiles., Place the guards.]}
blanks:
  wounds: {label: Wounds, at: all}
"""


def assault(gm, settings, folder, *moves):
    install(settings, folder, ASSAULT)
    return Table.start(gm, "gate", *moves)


def to_do(table):
    """Each line's words, with a tick before those that are done."""
    todo = things_to_do(Position.load(table.campaign))
    return [("✓ " if line.done else "") + plain(line.text) for line in todo.lines] if todo else []


def tick(table, words, done="yes"):
    lines = things_to_do(Position.load(table.campaign)).lines
    [line] = [line for line in lines if words in line.text]
    return table.post("todo/", {"line": line.id, "done": done})
