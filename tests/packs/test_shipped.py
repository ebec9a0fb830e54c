import shutil
from random import Random

import pytest

from campaigns.catalogue import library
from scripts_engine import Outcome
from scripts_engine.authoring import RandomPlayer, check_pack
from scripts_engine.authoring.walkthrough import run_walkthrough
from scripts_engine.saves import public_names
from tests.sweeps import sweep

FOLDERS = library.shipped_folders()
RELEASED = [folder for folder in FOLDERS if folder.name != library.EXAMPLE]
LARGE_GAMES = ("darkness", "deadly-alliance", "time-twist", "world-eater")
LARGE = [folder for folder in FOLDERS if folder.name in LARGE_GAMES]
SMALL = [folder for folder in FOLDERS if folder not in LARGE]


def pack_in(folder):
    game = library.find(folder.name)
    assert game.faults == []
    return game.pack


@pytest.mark.parametrize("folder", LARGE, ids=lambda folder: folder.name)
def test_a_large_packs_walkthroughs_hold(folder):
    """The quick part of the next test, which also works out every page on the way."""
    pack, results = pack_in(folder), []
    for path in folder.glob("walkthroughs/*.walk"):
        results += run_walkthrough(pack, path.read_text(encoding="utf-8"), str(path))
    assert results
    assert [str(result) for result in results if not isinstance(result, Outcome)] == []


@pytest.mark.parametrize("folder", sweep(FOLDERS, quick=SMALL), ids=lambda folder: folder.name)
def test_its_walkthroughs_hold_and_with_random_play_reach_everything(folder):
    provided = {"icon": library.icons(), "topic": library.topics()}
    found = check_pack(pack_in(folder), folder, provided, moves=100)
    assert [str(fault) for fault in (*sorted(found.faults), *found.unreached)] == []
    assert found.walkthroughs == len(list(folder.rglob("*.walk"))) > 0


@pytest.mark.parametrize("folder", RELEASED, ids=lambda folder: folder.name)
def test_every_name_that_a_save_may_hold_is_listed_as_released(folder):
    pack = pack_in(folder)
    for section, names in public_names(pack).items():
        assert set(names) - set(getattr(pack.released, section)) == set()


@pytest.mark.parametrize(
    ("game", "enough"),
    [
        ("world-eater", 750),
        ("deadly-alliance", 250),
        ("dark-star", 100),
        ("darkness-solo", 100),
        ("last-stand", 100),
        ("darkness-pvp", 100),
        ("arena-match", 100),
    ],
)
def test_all_that_is_read_after_a_fork_has_a_reason_in_the_packs_own_words(game, enough):
    player = RandomPlayer(library.find(game).pack, Random(1))
    readings = []
    while len(readings) < enough:
        for _, outcome in player.game(80):
            readings += outcome.readings
    after_a_fork = [reading for reading in readings if reading.tested]
    assert {reading.title for reading in after_a_fork if not reading.because} == set()


@pytest.mark.parametrize("game", ["darkness-solo", "last-stand"])
def test_a_copy_of_a_pack_that_shares_a_file_is_the_same_game(game, tmp_path):
    shipped = library.find(game)
    copy = library.read_pack(shutil.copytree(shipped.folder, tmp_path / "mine"))
    assert not (shipped.folder / "the-darkness.yaml").exists()
    assert copy.data == shipped.pack.data
    assert "factions" in copy.data


def test_every_topic_has_a_summary_and_rules():
    topics = library.topics()
    assert topics
    assert [name for name, (_, t) in topics.items() if not (t.summary and t.rules)] == []
