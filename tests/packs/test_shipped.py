import shutil

import pytest

from campaigns.catalogue import library
from scripts_engine.authoring import check_pack
from scripts_engine.saves import public_names

FOLDERS = library.shipped_folders()
every_pack = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def pack_in(folder):
    game = library.find(folder.name)
    assert game.faults == []
    return game.pack


@every_pack
def test_its_walkthroughs_hold_and_with_random_play_reach_everything(folder):
    provided = {"icon": library.icons(), "topic": library.topics()}
    found = check_pack(pack_in(folder), folder, provided, moves=100)
    assert [str(fault) for fault in (*sorted(found.faults), *found.unreached)] == []
    assert found.walkthroughs == len(list(folder.rglob("*.walk"))) > 0


@pytest.mark.parametrize("folder", FOLDERS[:-1], ids=lambda folder: folder.name)
def test_every_name_that_a_save_may_hold_is_listed_as_released(folder):
    pack = pack_in(folder)
    for section, names in public_names(pack).items():
        assert set(names) - set(getattr(pack.released, section)) == set()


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


@every_pack
def test_the_topics_that_come_first_for_a_game_exist(folder):
    assert set(pack_in(folder).about.topics) <= library.topics().keys()
