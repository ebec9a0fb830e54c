from random import Random

import pytest

from scripts_engine.authoring import RandomPlayer, check_pack
from scripts_engine.authoring.checker import MAX_FAULTY_GAMES
from tests.engine.games import go, load

END = "stops: {end: {ending: victory}}"
GOLD = "tracks: {gold: {label: Gold}}\n"
ENTRY = GOLD + "scripts: {day: [goto: camp]}\nentries:\n  day: {label: Day, script: day, %s}\n"
RARE = go("[{if: x == 777777, read: p}, goto: end]", "{x: {number: [0, 999999]}}")
RARE += "passages: {p: {label: P, title: T}}\n"


@pytest.fixture
def check(tmp_path):
    def check(*texts, walk=None):
        if walk:
            (tmp_path / "walkthroughs").mkdir()
            (tmp_path / "walkthroughs/a.walk").write_text(walk, "utf-8-sig", newline="\r\n")
        return check_pack(load(*texts), tmp_path, {"icon": ["star"], "topic": ["dice"]}, 30)

    return check


def test_a_sound_pack_has_no_fault(check):
    found = check(go("[goto: end]"), END)
    assert (found.faults, found.reached["stop"], found.moves) == (set(), {"camp", "end"}, 30)


@pytest.mark.parametrize(
    ("text", "line", "problem"),
    [
        ("about: {icon: stra}", 1, "There is no icon `stra`."),
        ("about: {topics: [cards]}", 1, "There is no topic `cards`."),
        ("stickers: {K: {label: K}}\nderived: {a: active('K')}", 2, "Sticker `K` is never placed."),
        ("released: {stops: [inn]}", 1, "`inn` was released, and saves may hold it."),
        ("renamed:\n  a: b", 2, "`a` is renamed to `b`"),
        ("notes:\n  n: {at: all, text: '{len(1, 2)}'}", 2, "`len` takes 1"),
        ("notes:\n  n: {at: endings, text: '{seats[0]}'}", 2, "out of range"),
        ("setup:\n  title: '{1 // 0}'", 2, "by zero"),
        ("setup:\n  do: [{require: 'false', else: Never.}]", None, "No set-up is accepted: Never."),
        (
            "stops:\n  pit: {}\nmoves: [{name: fall, at: camp, label: F, do: [goto: pit]}]",
            2,
            "dead",
        ),
        (
            "moves:\n- {name: buy, at: camp, label: B, do: [pay: gold]}\n" + GOLD,
            2,
            "`buy` is on offer at `camp`, but is always refused",
        ),
        (
            "values:\n  v: {one_of: [a]}\nsetup: {do: [{set: v, to: = stop or at or 1}]}",
            3,
            "A move set `value.v` to 1",
        ),
        (
            "pieces: {p: {label: P}}\nboards:\n  b: {places: = seats, start: {p: [z]}}",
            3,
            "A move set `piece.b.p` to ['z']",
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_checker_finds(check, text, line, problem):
    [found] = check(text, END, "moves: [{name: win, at: camp, label: W, do: [goto: end]}]").faults
    assert problem in found.problem
    assert found.where == ("game.yaml", line) if line else found.where.file == "base.yaml"
    assert found.remedy


@pytest.mark.parametrize(
    ("text", "missed"),
    [
        ("stops:\n  inn: {}", "stop `inn`"),
        ("stops:\n  lost: {ending: defeat}", "stop `lost`"),
        ("scripts:\n  idle: [goto: idle]", "script `idle`"),
        ("passages:\n  p: {label: P, title: T}", "passage `p`"),
        ("notes:\n  n: {at: all, when: 'false', text: T}", "note `n`"),
    ],
)
def test_what_no_game_reached_is_told_apart_from_a_fault(check, text, missed):
    found = check(text, END, go("[goto: end]"))
    [unreached] = found.unreached
    assert found.faults == set()
    assert (unreached.where, unreached.problem) == (
        ("game.yaml", 2),
        f"No game reached the {missed}.",
    )
    assert "walkthroughs/NAME.walk" in unreached.remedy


def test_it_gives_up_on_a_pack_whose_every_game_fails(check):
    assert check("setup: {do: [say: '{1 // 0}']}").games == MAX_FAULTY_GAMES


@pytest.mark.parametrize(
    ("entry", "problems"),
    [
        ("carries: [gold]", []),
        (
            "carries: []",
            ["`track.gold` differs between a game started here and one played to here."],
        ),
        ("do: [{require: 'false', else: Never.}]", ["A real game is refused here: Never."]),
    ],
)
def test_starting_from_paper_must_match_playing_there(check, entry, problems):
    found = check(ENTRY % entry, go("[add: gold, goto: day]"))
    assert [fault.problem for fault in found.faults] == problems


def test_a_script_that_only_an_entry_calls_counts_as_reached(check):
    scripts = "scripts: {outer: [call: inner], inner: []}"
    found = check(ENTRY % "do: [call: outer]", scripts, go("[goto: day]"))
    assert (found.faults, found.unreached) == (set(), [])


def test_a_walkthrough_reaches_what_chance_does_not(check):
    walk = "start tiny\n! go x=-1\ngo x=777777 # rare\n? read = p\n? ending = end\nundo\n? at = one"
    assert len(check(RARE, END).unreached) == 1
    found = check(RARE, END, walk=walk)
    assert (found.faults, found.unreached) == (set(), [])


@pytest.mark.parametrize(
    ("walk", "line", "problem"),
    [
        ("start tiny\ngo\n? track.gold = 2", 3, "`track.gold` is 1, not 2."),
        ("start tiny\n! go", 2, "This was accepted."),
        ("start tiny\n\nfly", 3, "This was refused: That move is not on offer now."),
        ("start tiny\nundo", 2, "This was refused: There is nothing to undo."),
        ("start tiny\n? track.glod = none", 2, "There is no fact `track.glod`."),
        ("start tiny\n? sticker.gold = 0", 2, "There is no fact `sticker.gold`."),
        ("start tiny\n? track.red.gold = none", 2, "All the seats share this fact."),
        ("start tiny\n? track.red.scars = none", 2, "There is no seat `red`."),
        ("start tiny\n? piece.hold.crat = none", 2, "There is no piece `crat`."),
        ("start tiny\n? piece.kept.crate = none", 2, "`kept` is hidden."),
        ("start tiny\n? track.gold", 2, "This line has no `=`."),
        ("start tiny\n! og", 2, "There is no move `og`."),
        ("start tiny\n! go far=1", 2, "There is no argument `far`."),
        ("start tiny\n! go far", 2, "`far` is not an answer."),
        ("! start tiny far=1", 1, "There is no argument `far`."),
        ("start tiny\n!", 2, "This line checks nothing."),
        ("! go", 1, "No game has begun here."),
        ("? ending = none", 1, "No game has begun here."),
        ("start tiny\ngo", 1, "This walkthrough checks nothing."),
    ],
)
def test_a_walkthrough_that_does_not_hold_is_a_fault_on_its_line(check, walk, line, problem):
    more = """
        tracks: {scars: {per: seat}}
        pieces: {crate: {label: Crate}}
        boards: {hold: {label: Hold}, kept: {}}
        moves: [{name: fly, at: all, when: 'false', label: Fly}]
    """
    [found] = check(GOLD, go("[add: gold]"), more, walk=walk).faults
    assert found.where.file.endswith("a.walk")
    assert (found.where.line, found.problem) == (line, problem)


def test_random_play_is_seeded_and_favours_the_least_used_move():
    pack = load(go("[]", "{x: {die: 20}}"), "moves: [{name: rest, at: all, label: Rest}]")

    def moves():
        player = RandomPlayer(pack, Random(3))
        player.made["camp", "rest"] = 10_000
        return [move for move, _ in player.game(20)][1:]

    assert moves() == moves()
    assert {move.name for move in moves()} == {"go"}
