from scripts_engine.expressions import Scope
from scripts_engine.play import report
from scripts_engine.scene import rulings
from tests.engine.games import TWO_SEATS, Game, go

WORLD = """
setup:
  do:
    - {stick: K1, count: 2}
    - cancel: K1
    - {put: wall, board: yard, place: B-2, far: B-4}
    - {put: wall, board: yard}
    - {copy: yard, to: kept}
tracks:
  doom: {label: Doom, start: 2, max: 3, style: doom, roman: true,
    marks: [{if: slot == 1, text: Fog}]}
  road: {label: Road, start: 50, style: slots, max: 99}
  wounds: {label: Wounds, per: seat, when: seat == 'red'}
  secret: {}
values:
  near: {label: Near, is: doom > 1, text: [{if: value, text: Very}]}
stickers: {K1: {label: Key, copies: 2}, K2: {label: Unmet}}
pieces: {wall: {label: Wall, long: true}}
boards:
  yard: {label: Yard, grid: [A-1, H-8], window: [A-1, B-2]}
  kept: {grid: [A-1, H-8]}
"""


def test_a_panel_holds_the_labelled_facts_that_are_live():
    scene = Game(WORLD, TWO_SEATS).scene
    assert [track.label for track in scene.shared.tracks] == ["Doom", "Road"]
    assert [len(seat.tracks) for seat in scene.seats] == [1, 0]
    assert [(v.text, v.stored) for v in scene.shared.values] == [("Very", False)]
    assert [(s.code, s.cancelled) for s in scene.shared.stickers] == [("K1", False), ("K1", True)]


def test_a_fact_that_is_not_shown_can_still_be_marked():
    game = Game("tracks: {old: {label: Old, mark: true, lasts: battle, show_if: old > 0}}")
    assert game.scene.shared.tracks == []
    assert [track.number for track in game.mark("track.old by=2").scene.shared.tracks] == [2]


def test_a_track_is_drawn_as_slots_and_a_long_one_around_its_marker():
    doom, road = Game(WORLD).scene.shared.tracks
    assert [(s.text, s.event, s.current, s.last) for s in doom.slots[1:]] == [
        ("I", "Fog", False, False),
        ("II", "", True, False),
        ("III", "", False, True),
    ]
    assert (road.slots[0].text, road.slots[-1].text) == ("44", "56")


def test_a_grids_window_grows_to_fit_a_long_tile():
    [yard] = Game(WORLD).scene.boards
    assert (str(yard.area), list(yard.tiles)) == ("A-1 to B-4", ["B-2", "B-3", "B-4"])
    assert (yard.kinds[0].places, yard.kinds[0].waiting) == (["B-2 to B-4"], 1)


def test_programs_see_worked_out_values_but_no_hidden_board():
    game = Game(WORLD, go())
    assert report(game.pack, game.state, []) == {
        "at": "one",
        "read": [],
        "ending": None,
        "moves": ["go"],
        "facts": {
            "cancelled.K1": 1,
            "piece.yard.wall": ["B-2", "unplaced"],
            "sticker.K1": 1,
            "track.doom": 2,
            "track.road": 50,
            "track.secret": 0,
            "value.near": True,
        },
    }


def test_notes_merge_by_style_and_heading_and_keep_to_their_pages():
    scene = Game(
        TWO_SEATS,
        """
        notes:
          a: {at: all, heading: Rules, items: [One, {if: 'false', text: Never}], topics: [x]}
          b: {at: camp, heading: Rules, items: [{each: n, in: [2, 3], text: '{n}'}], topics: [x]}
          c: {at: endings, text: Never}
          d: {at: all, when: 'false', text: Never}
          e: {at: all, style: seat, text: 'Go, {seat}', show: [sheet]}
        """,
    ).scene
    [merged] = scene.notes
    assert ([line.text for line in merged.lines], merged.topics) == (["One", "2", "3"], ["x"])
    assert [(s.seat, s.text) for s in scene.sheet_notes] == [
        ("red", "Go, red"),
        ("blue", "Go, blue"),
    ]
    assert scene.resume_notes == []


def test_a_ruling_shows_at_its_stops_or_on_the_setup_page():
    game = Game("""
        rulings:
          early: {title: Early, text: A, at: setup}
          here: {title: Here, text: B, at: camp}
          quiet: {title: Quiet, text: C}
    """)
    assert [ruling.id for ruling in rulings(Scope(game.pack, {}))] == ["early"]
    assert [ruling.id for ruling in game.scene.rulings] == ["here"]


def test_every_cell_of_a_blank_has_a_key_of_its_own():
    [space] = Game(
        "blanks: {hp: {label: HP, at: all, rows: [Rat, Rat], columns: [A, a]}}"
    ).scene.spaces
    assert [[cell.key for cell in cells] for _, cells in space.rows] == [
        ["blank.hp:rat:a", "blank.hp:rat:a-1"],
        ["blank.hp:rat-1:a", "blank.hp:rat-1:a-1"],
    ]


def test_a_row_whose_label_ends_in_a_number_shares_no_cell_with_a_repeated_one():
    rows = "[Rat, Rat, Rat 1, Bat 1, Bat, Bat]"
    [space] = Game(f"blanks: {{hp: {{label: HP, at: all, rows: {rows}}}}}").scene.spaces
    assert len({cell.key for cell in space.cells}) == 6
