from scripts_engine import state
from tests.engine.games import Game, go

FACTS = """
tracks: {gold: {start: 3}, doom: {}}
stickers: {K1: {label: Key}}
derived: {rich: gold > 2}
passages: {find: {label: Page 1, title: A key, do: [stick: K1]}}
rulings: {ties: {title: Ties, text: The GM decides.}}
scripts: {onward: [say: Onward]}
"""


def outcome(do):
    return Game(go(do), FACTS).play().last


def looked_at(reading):
    return {each.key: each.value for each in reading.tested}


def test_a_reason_holds_the_stored_facts_behind_a_condition_and_no_others():
    [reading] = outcome("[{if: rich or doom > 0, say: Rich}]").readings
    assert looked_at(reading) == {"track.gold": 3}


def test_a_name_that_was_worked_out_before_gives_its_facts_to_each_reason():
    readings = outcome("[{if: rich, say: Rich}, {if: doom == 0 and rich, say: Still}]").readings
    assert [looked_at(reading) for reading in readings] == [
        {"track.gold": 3},
        {"track.doom": 0, "track.gold": 3},
    ]


def test_the_cases_passed_over_are_part_of_the_reason():
    [reading] = outcome("""[first: [{if: "active('K1')", say: Open}, say: Shut]]""").readings
    assert (looked_at(reading), reading.untaken) == ({"sticker.K1": 0}, 1)


def test_a_way_out_not_taken_is_a_reason_for_what_follows():
    [reading] = outcome("[{if: doom > 0, goto: camp}, goto: onward]").readings
    assert (looked_at(reading), reading.untaken) == ({"track.doom": 0}, 1)


def test_a_fact_changed_in_the_same_move_names_its_passage():
    readings = outcome("""[read: find, {if: "active('K1') and rich", say: Open}]""").readings
    assert readings[1].tested == [
        state.Tested("sticker.K1", 1, "Page 1"),
        state.Tested("track.gold", 3, None),
    ]


def test_the_innermost_because_counts_and_only_once():
    do = "[{because: outer, do: [{because: 'you have {gold}', say: One}, say: Two]}]"
    assert [reading.because for reading in outcome(do).readings] == ["you have 3", ""]


def test_a_reason_follows_a_goto():
    [reading] = outcome("[{if: rich, because: you are rich, goto: onward}]").readings
    assert (reading.because, looked_at(reading)) == ("you are rich", {"track.gold": 3})


def test_a_branch_that_is_over_is_no_reason_for_the_next_line():
    [reading] = outcome("[{if: rich, because: you are rich, add: doom}, say: Later]").readings
    assert (reading.because, reading.tested) == ("", [])


def test_a_ruling_is_listed_once_and_only_if_applied():
    assert outcome("[{add: doom, ruling: ties}, {add: doom, ruling: [ties]}]").rulings == ["ties"]
    assert outcome("[{if: not rich, add: doom, ruling: ties}]").rulings == []


def test_a_move_that_goes_somewhere_counts_the_ways_it_did_not():
    game = Game("""
        stops: {fork: {question: Which way?}}
        moves:
          - {name: won, at: camp, label: Won, do: [goto: fork]}
          - {name: left, at: fork, label: Left, do: [goto: fork]}
          - {name: right, at: fork, label: Right}
          - {name: wait, at: fork, label: Wait}
          - {name: home, at: all, label: Home, do: [goto: camp]}
    """)
    untaken = [game.play(move).last.untaken for move in ("won", "wait", "left", "home")]
    assert untaken == [1, 0, 2, 0]
