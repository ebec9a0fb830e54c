import io
import json
import shutil

import pytest
import yaml
from django.core.management import CommandError, call_command

from campaigns.catalogue import library


@pytest.fixture
def ferry(tmp_path):
    return shutil.copytree(library.find(library.EXAMPLE).folder, tmp_path / "my-ferry")


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*args, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        call_command(*args)
        return capsys.readouterr().out

    return run


def edit(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_checkpacks_sums_up_and_shows_its_progress_briefly_when_piped(ferry, capsys):
    call_command("checkpacks", ferry, "--moves=200")
    summary, progress = capsys.readouterr()
    assert summary.startswith("my-ferry: reached 5 of 5 passages and 2 of 2 endings.")
    assert progress.startswith("my-ferry: 0 of 200 moves …\n")
    assert progress.count("\n") == 4


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("read: scene-1", "read: scene1", "day-1.yaml:17: There is no passage `scene1`. Did you"),
        ("**left at once**", "**left at once", "day-1.yaml:23: This text has a `**` that is not"),
        ("- add: tide", "- add: coins", "the-lantern.walk:5: `track.tide` is 0, not 1."),
    ],
)
def test_checkpacks_fails_with_file_and_line_and_checks_the_rest(ferry, capsys, old, new, fault):
    edit(ferry / "day-1.yaml", old, new)
    with pytest.raises(CommandError, match="Packs with faults: 1") as raised:
        call_command("checkpacks", ferry, library.find(library.EXAMPLE).folder, "--moves=100")
    printed = capsys.readouterr().out
    assert raised.value.returncode == 1
    assert fault in printed
    assert "last-ferry: reached" in printed


def test_checkpacks_passes_a_pack_with_a_passage_that_no_game_reached(run, ferry):
    (ferry / "rare.yaml").write_text("passages:\n  rare: {label: R, title: Rare}")
    printed = run("checkpacks", ferry, "--moves=200")
    assert f"Not a fault: {ferry / 'rare.yaml'}:2: No game reached the passage `rare`." in printed


def test_checkpacks_names_a_folder_that_is_not_there(tmp_path, capsys):
    with pytest.raises(CommandError):
        call_command("checkpacks", tmp_path / "gone")
    assert "gone:1: This is not a folder." in capsys.readouterr().out


def test_checkpacks_takes_the_shipped_packs_by_default(run):
    assert run("checkpacks", "--graph").count("flowchart TD") == len(library.shipped_folders())


def test_the_graph_joins_stops_scripts_and_passages(run, ferry):
    lines = [line.strip() for line in run("checkpacks", ferry, "--graph").splitlines()]
    assert lines[:2] == ["flowchart TD", 'n0(["market"])']
    assert {'n4["set-out"]', 'n7[/"scene-2"/]', 'n0 -- "leave" --> n4', "n4 --> n7"} <= set(lines)


def test_released_names_guard_a_stop_against_being_renamed(run, ferry, capsys):
    names = run("checkpacks", ferry, "--names")
    assert yaml.safe_load(names)["released"]["facts"] == ["coins", "tide", "F1"]
    (ferry / "released.yaml").write_text(names)
    for name in ("pack.yaml", "day-1.yaml"):
        edit(ferry / name, "market", "quay")
    with pytest.raises(CommandError):
        run("checkpacks", ferry, "--moves=100")
    assert "add `renamed: {market: new-name}`" in capsys.readouterr().out


def spoken(run, *lines):
    return [json.loads(line) for line in run("play", "--json", typed="".join(lines)).splitlines()]


def test_play_answers_each_line_with_one_of_json(run):
    started, bought, refused, undone, _, ended = spoken(
        run,
        "\ufeffSTART Last-Ferry purse=2\r\n",
        "buy\n",
        "buy\n",
        "undo\n",
        "leave\n",
        "wade roll=6",
    )
    assert bought == {
        "ok": True,
        "at": "day-2",
        "read": ["scene-1", "scene-2"],
        "ending": None,
        "moves": ["wade"],
        "facts": {"sticker.F1": 1, "track.coins": 0, "track.tide": 1},
    }
    assert refused == bought | {"ok": False, "read": [], "error": "That move is not on offer now."}
    assert undone == started
    assert (ended["ending"], ended["moves"]) == ("across", [])


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("buy", "Begin with: start PACK"),
        ("\n", "Begin with: start PACK"),
        ("start chess", "There is no game called “chess”. The games are: any-game, arena-match, "),
        ("start last-ferry 3", "Write “3” as name=value."),
        ("start last-ferry purse=9", "Coins in the purse: Enter a whole number from 1 to 5."),
    ],
)
def test_play_says_why_no_game_has_begun(run, line, error):
    [answer] = spoken(run, line)
    assert (answer["ok"], answer["at"]) == (False, None)
    assert answer["error"].startswith(error)


def test_play_goes_on_from_where_it_was_after_a_fault_in_the_pack(run, ferry, settings):
    settings.DATA_DIR = ferry.parent
    edit(ferry / "day-2.yaml", "label: Wade on", "label: Wade on\n    when: 1 // coins")
    shutil.copytree(ferry, settings.DATA_DIR / "packs/mine")
    _, faulty, left = spoken(run, "start mine purse=2\n", "buy\n", "leave\n")
    assert "day-2.yaml:25: This cannot be evaluated" in faulty["error"]
    assert (faulty["at"], left["ok"], left["facts"]["track.coins"]) == ("day-1", True, 2)


def test_the_terminal_tells_what_was_read_and_why_and_lists_the_moves(run, ferry):
    printed = run("play", ferry, typed='start\nbuy\nfly\n"\nundo\nquit\nleave\n')
    for line in (
        "start [purse=1..5]",
        "> You bought a lantern",
        "Scene 2 A light in the fog.",
        "sticker.F1 = 1",
        "Facts: Coins 1; Tide 1; F1 Storm Lantern",
        "wade [roll=1..6]    # Wade on",
        "Refused. That move is not on offer now.",
        "Refused. No closing quotation",
    ):
        assert line in printed
    assert printed.count("Do you buy a lantern?") == 2
    assert "You left" not in printed


def test_the_terminal_shows_the_facts_on_cards(run, ferry):
    (ferry / "ogre.yaml").write_text(
        "cards: {ogre: {label: The Ogre}}\ntracks: {hp: {label: HP, card: ogre, start: 9}}"
    )
    assert "The Ogre: HP 9" in run("play", ferry, typed="start")


def test_the_terminal_takes_names_as_typed(run, tmp_path):
    (tmp_path / "pack.yaml").write_text(
        "about: {title: T}\nparts: {a: {label: A}}\nstops: {a: {at: a, status: '{seats}'}}\n"
        "setup: {args: {who: {names: [1, 3]}}, seats: = who, start: a}"
    )
    assert "(Zoë the Bold and O'Hare)" in run(
        "play", tmp_path, typed='start who="Zoë the Bold",O\'Hare'
    )


@pytest.mark.parametrize(("args", "error"), [([], "Name a pack"), (["chess"], "no game called")])
def test_the_terminal_needs_a_pack(run, args, error):
    with pytest.raises(CommandError, match=error):
        run("play", *args)
