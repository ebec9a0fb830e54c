"""One story of 48 rooms, a gate and an ending, written in ink and as a pack."""

from string import Template
from textwrap import dedent

from scripts_engine.loading import parse_pack
from scripts_engine.pack import Pack

PLACES = ("cellar", "belfry", "ferry", "orchard", "archive", "kiln")
MOODS = ("silent", "flooded", "candlelit", "windy", "crowded", "frozen", "ruined", "gilded")
ROOMS = len(PLACES) * len(MOODS)

INK_OPENING = """
    VAR gold = 5
    VAR hp = 20
    VAR trust = 0
    VAR steps = 0
    VAR has_key = false
    VAR lantern = true
    VAR hero = "The scout"
    -> gate

    === gate ===
    {hero} stands at the gate.
    + [Go left] -> room0
    + [Go right] -> room24

    === ending ===
    { trust > 8: The wardens cheer. | You slip away. }
    -> END
"""
INK_ROOM = """
    === $room ===
    ~ steps = steps + 1
    { steps > 60 or hp <= 0: -> ending }
    {hero} enters the $name with {gold} coins.
    { trust > $wariness:
      A warden nods and steps aside.
    - else:
      A warden watches, unsmiling.
    }
    { $room > 1: You have been here before. }
    + [Search]
      ~ gold = gold + $coins
      ~ hp = hp + $hurt
      You turn up a few coins.
      -> $after_search
    + {gold >= 3} [Pay the warden]
      ~ gold = gold - 3
      ~ trust = trust + 1
      ~ has_key = true
      A key changes hands.
      -> $after_pay
    + {has_key and lantern} [Unlock the side door]
      ~ has_key = false
      The lock gives.
      -> $after_unlock
    + [Rest]
      ~ hp = hp + 1
      ~ lantern = not lantern
      -> $after_rest
"""

PACK_OPENING = """
    about: {title: The Wardens, box: A benchmark, blurb: Forty-eight rooms., players: One}
    setup: {start: begin}
    parts:
      story: {label: The story}
    tracks:
      gold: {start: 5}
      hp: {start: 20}
      trust: {start: 0}
      steps: {start: 0}
    values:
      has-key: {start: false}
      lantern: {start: true}
      hero: {start: The scout, one_of: [The scout]}
    stops:
      gate: {at: story}
      end: {ending: victory}
    moves:
      - {name: left, at: gate, label: Go left, do: [goto: room0]}
      - {name: right, at: gate, label: Go right, do: [goto: room24]}
    scripts:
      begin:
        - say: "{hero} stands at the gate."
        - goto: gate
      ending:
        - first:
            - if: trust > 8
              say: The wardens cheer.
            - say: You slip away.
        - goto: end
"""
# ink counts the visits to a knot by itself. Here each visit places a copy of the room's sticker.
PACK_ROOM = """
    stickers:
      seen-$room: {label: Been here, copies: 61}
    stops:
      in-$room: {at: story}
    scripts:
      $room:
        - stick: seen-$room
        - add: steps
        - if: steps > 60 or hp <= 0
          goto: ending
        - say: "{hero} enters the $name with {gold} coins."
        - first:
            - if: trust > $wariness
              say: A warden nods and steps aside.
            - say: A warden watches, unsmiling.
        - if: active('seen-$room') > 1
          say: You have been here before.
        - goto: in-$room
    moves:
      - name: search
        at: in-$room
        label: Search
        do:
          - {add: gold, by: $coins}
          - {add: hp, by: $hurt}
          - say: You turn up a few coins.
          - goto: $after_search
      - name: pay
        at: in-$room
        when: gold >= 3
        label: Pay the warden
        do:
          - {pay: gold, by: 3}
          - add: trust
          - {set: has-key, to: true}
          - say: A key changes hands.
          - goto: $after_pay
      - name: unlock
        at: in-$room
        when: has_key and lantern
        label: Unlock the side door
        do:
          - {set: has-key, to: false}
          - say: The lock gives.
          - goto: $after_unlock
      - name: rest
        at: in-$room
        label: Rest
        do:
          - add: hp
          - {set: lantern, to: = not lantern}
          - goto: $after_rest
"""


def as_ink() -> str:
    return "".join(_parts(INK_OPENING, INK_ROOM))


def as_pack() -> Pack:
    return parse_pack({f"{n}.yaml": text for n, text in enumerate(_parts(PACK_OPENING, PACK_ROOM))})


def _parts(opening: str, room: str) -> list[str]:
    rooms = (Template(room).substitute(_particulars(number)) for number in range(ROOMS))
    return [dedent(text) for text in (opening, *rooms)]


def _particulars(number: int) -> dict[str, object]:
    ways = {"search": number + 1, "pay": number * 7 + 3, "unlock": number + 11, "rest": number + 5}
    return {
        "room": f"room{number}",
        "name": f"{MOODS[number % len(MOODS)]} {PLACES[number // len(MOODS)]}",
        "wariness": number % 5,
        "coins": 1 + number % 3,
        "hurt": -(number % 2),
        **{f"after_{move}": f"room{target % ROOMS}" for move, target in ways.items()},
    }
