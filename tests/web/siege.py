"""An invented game with every kind of fact, style of note and rank of move."""

SIEGE = """
about: {title: The Siege, accent: teal, slip: On your map, glance: 'Doom {doom}'}
setup:
  seats: [Wren, Aldous, Tamsin]
  start: first-night
parts:
  night-1: {label: Night 1, title: The Outer Wall}
  night-2: {label: Night 2, title: The Keep}
tracks:
  turn: {label: Turn, start: 1, min: 1, max: 8, style: turns, roman: true, lasts: battle,
         when: is_at('battle'), marker: true, marks: [{if: slot == 2, text: The ram comes}]}
  doom: {label: Doom, icon: eclipse, start: 2, max: 9, style: doom, marker: true}
  pool: {label: Dread, icon: eclipse, mark: true, lasts: battle, start: = doom, max: 99,
         when: is_at('battle')}
  gold: {label: Gold, icon: chest, mark: true, start: 5}
  alarm: {label: Alarm, mark: true, start: 0, max: 9, style: slots,
          marks: [{if: slot == 3, text: Patrol}, {if: slot == 9, text: Caught}]}
  ogre-hp: {label: HP, card: ogre, mark: true, lasts: battle, start: 210, max: 210, style: bar}
  hp: {label: Health, per: seat, mark: true, lasts: battle, start: 12, max: 12,
       when: is_at('battle')}
  scars: {label: Scars, per: seat, mark: true, start: 0, max: 4, style: boxes}
values:
  cards-left: {label: Cards left, icon: cards, is: 18 - 2 * turn, view: now, when: is_at('battle')}
  spent: {label: Special spent, per: seat, mark: true, lasts: battle, start: false,
          when: is_at('battle')}
  stance: {label: Stance, mark: true, one_of: [calm, wild], start: calm}
  ills: {label: Ills, per: seat, mark: true, lasts: battle, some_of: [dazed, burning],
         when: is_at('battle')}
  motto: {label: Motto, mark: true, typed: true}
  gate-open: {label: The gate is open, mark: true, start: false}
lists:
  wagon: {label: The wagon, mark: true, counted: true, items: [Lamp oil], suggest: [Rope, Salt]}
  log: {label: The log, mark: true, items: [The ferryman owes us]}
  sorties: {label: Sorties, mark: true, items: '= list(range(1, 96))',
            states: [locked, open, won, lost]}
cards:
  ogre: {label: The Ogre, hint: Defence 10, when: is_at('battle')}
seating: {label: Defenders, folded: 'scars[seat] == 4'}
stickers:
  S1: {label: Censer, icon: torch, where: on its slot, text: Take 1 Dread each turn.}
stops:
  wall: {at: night-1, groups: [battle], status: In battle}
  council: {status: In council, question: 'Where do you strike?', hint: You have one sortie.}
  keep: {at: night-2, groups: [battle], status: In battle}
  dawn: {ending: victory}
scripts:
  first-night: [{read: scene-1}, {goto: wall}]
passages:
  scene-1: {label: Scene 1, title: You find the Censer, text: It is still warm., do: [{stick: S1}]}
  scene-2: {label: Scene 2, title: The ram comes, do: [{todo: Place the **ram**.}]}
  scene-3: {label: Scene 3, title: The wall holds, do: [{add: doom}]}
  scene-4: {label: Scene 4, title: The captain falls, do: [{todo: Remove the **captain**.}]}
moves:
  - name: next-turn
    at: battle
    rank: main
    label: Next turn
    do: [{add: turn}, {if: turn == 2, read: scene-2}]
  - name: won
    at: battle
    rank: result
    label: Won
    icon: shield
    hint: You lasted the night.
    warning: [{if: turn < 8, text: 'This is only turn {roman(turn)}.'}]
    do:
      - end-battle: true
      - {if: is_at('keep'), goto: dawn}
      - read: scene-3
      - read: scene-4
      - goto: council
  - {name: lost, at: battle, rank: result, label: Lost, icon: skull, do: [end-battle: true]}
  - {name: ring, at: battle, rank: none, label: Ring the bell, do: [{add: doom}]}
  - name: parley
    at: battle
    rank: more
    label: Parley
    args: {roll: {die: 6}, tone: {one_of: [humble, proud]}}
    do: [{add: doom, by: = roll}]
  - name: recruit
    at: all
    rank: seats
    label: Add a defender
    args: {called: {name: true, label: Name}}
    do: [{join: = called}]
  - name: strike
    at: council
    rank: none
    label: Strike
    args: {place: {one_of: [1, 2, 3, 4], barred: [{if: place == 4, text: Already yours}]}}
    do: [{goto: keep}]
  - name: omen
    at: council
    rank: main
    label: Read an omen
    args: {sign: {one_of: [crow, comet, flood, wolf, eclipse, silence]}}
    do: [{add: doom}]
notes:
  set-up:
    at: battle
    style: setup
    heading: Set up the board
    items:
      - Lay the board **dark side up**.
      - {title: '**The gate**', text: Three Spaces in from the edge.}
  steps:
    at: battle
    style: turn
    items:
      - {title: '**You play**', text: Then the raiders stand up.}
      - {title: '**Censer: take 1 Dread**', text: As their turn begins., sticker: S1}
      - {title: If a **tower** falls, buttons: [{move: ring, label: Ring the bell}]}
  priorities:
    at: battle
    style: steps
    icon: swords
    heading: How they fight
    drawer: How they move and fight
    items: [{title: They close on the **weakest**., text: Ties go to the nearest.}, They strike.]
  temper: {at: battle, card: ogre, heading: Its temper, items: [It never flees.]}
  reeling: {at: battle, when: ogre_hp < 10, style: warning, text: The Ogre reels.}
  count-first: {at: battle, style: recall, text: '**Count the towers first.**'}
  oath: {at: battle, style: seat, text: '{seat} has sworn to hold.'}
  goals:
    at: battle
    style: goals
    items: [{label: Your goal, title: Hold until dawn, text: Last eight turns.}]
  forces: {at: battle, style: figures, heading: Raiders, items: [{title: '12', text: models}]}
  lore: {at: battle, style: rules, heading: Special rules, items: [Ladders burn.]}
  places:
    at: council
    style: grid
    items:
      - each: place
        in: [1, 2, 3, 4]
        label: '{place}'
        title: 'Tower {place}'
        text: +1 Gold
        icon: tower
        tone: "= 'held' if place == 4 else 'neutral'"
        buttons:
          - move: strike
            with: {place: = place}
            label: Pay 2
            warning: [{if: place == 3, text: It is on fire.}]
rulings:
  R1: {title: Ladders, text: A ladder holds one model., at: battle}
"""
