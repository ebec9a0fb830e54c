"""A campaign plays by the pack that its export carries, and a pack has one id."""

import json

import pytest

from campaigns.catalogue import games, library
from campaigns.models import Campaign, UploadedPack
from tests.table import Table, text
from tests.web.files import exported, from_code, from_file, save_code, standing, upload
from tests.web.test_pack_zips import COVER, send
from tests.web.zips import under


def purse(wage=1, about=""):
    pack = f"""
about: {{title: Purse, {about}}}
setup: {{start: play}}
tracks: {{gold: {{label: Gold}}}}
parts: {{day: {{label: Day}}}}
stops: {{play: {{at: day}}}}
moves: [{{name: earn, at: all, label: Earn, do: [{{add: gold, by: {wage}}}]}}]
"""
    return {"pack.yaml": pack.encode()}


def wage(table):
    before = table.facts["track.gold"]
    return table.play("earn").facts["track.gold"] - before


@pytest.fixture
def folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    folder = tmp_path / "packs" / "Purse Main"
    folder.mkdir(parents=True)
    (folder / "pack.yaml").write_bytes(purse(about="id: purse")["pack.yaml"])
    return folder


@pytest.fixture
def theirs(gm, other_gm):
    """Another GM's campaign, whose pack has the id of a different one of ours."""
    send(gm, under("purse/", purse(1)))
    send(other_gm, under("purse/", purse(5)))
    return Table.start(other_gm, "purse", "earn")


def test_an_import_plays_by_its_own_pack_and_leaves_ours_alone(gm, theirs):
    ours = Table.start(gm, "purse")
    first, second = from_file(gm, exported(theirs)), from_file(gm, exported(theirs))
    assert (wage(first), wage(second), wage(ours)) == (5, 5, 1)
    assert UploadedPack.objects.filter(owner=ours.campaign.owner).count() == 2


def test_it_goes_back_by_file_or_code_to_the_pack_that_it_came_from(gm, other_gm, theirs):
    copy = from_file(gm, exported(theirs)).play("earn")
    for back in (from_file(other_gm, exported(copy)), from_code(other_gm, save_code(copy))):
        assert (back.campaign.pack, standing(back)) == ("purse", standing(copy))
    assert wage(from_code(gm, save_code(copy))) == 5


def test_replace_updates_a_running_campaign_and_an_older_export_keeps_its_pack(other_gm, theirs):
    file = exported(theirs)
    send(other_gm, purse(7), replace="purse")
    assert (wage(theirs), wage(from_file(other_gm, file))) == (7, 5)


def test_a_copy_can_be_replaced_and_is_then_not_taken_for_the_carried_pack(gm, theirs):
    copy = from_file(gm, exported(theirs))
    assert send(gm, purse(7, "id: purse"), replace=copy.campaign.pack).status_code == 302
    assert (wage(copy), wage(from_file(gm, exported(theirs)))) == (7, 5)


def test_a_carried_pack_with_a_shipped_id_replaces_nothing(gm, theirs):
    document = json.loads(exported(theirs)) | {"pack": "darkness"}
    assert wage(from_file(gm, json.dumps(document).encode())) == 5
    assert Table.start(gm).state["at"] == "scenario-1"


def test_a_later_export_by_another_pack_does_not_offer_to_bin_the_one_that_works(other_gm, theirs):
    file = exported(theirs)
    earlier = from_file(other_gm, file)
    later = exported(theirs.play("earn"))
    Campaign.objects.filter(pk=theirs.id).update(binned=True)
    send(other_gm, purse(7), replace="purse")
    page = text(other_gm.get(upload(other_gm, later).url))
    assert "its own copy of the pack" in page
    assert "later export" not in page
    assert wage(earlier) == 7


def test_a_zip_that_finder_named_takes_its_id_from_the_title(gm):
    assert send(gm, purse(), "Archive 2.zip").url == "/new/purse/"


def test_a_folder_and_its_download_have_one_id(gm, other_gm, folder):
    table = Table.start(gm, "purse", "earn")
    code, before = save_code(table), standing(table)
    assert b"/packs/purse/" in gm.get("/packs/").content
    download = gm.get("/packs/purse/").content
    folder.rename(folder.with_name(".gone"))
    assert send(other_gm, download).url == "/new/purse/"
    assert standing(from_code(other_gm, code)) == before


def test_a_campaign_under_its_folders_id_plays_and_its_code_has_the_packs(gm, other_gm, folder):
    table = Table.start(gm, "purse")
    Campaign.objects.filter(pk=table.id).update(pack="purse-main")
    assert wage(table) == 1
    code = save_code(table)
    folder.rename(folder.with_name(".gone"))
    send(other_gm, purse(about="id: purse"))
    assert wage(from_code(other_gm, code)) == 1


def test_a_faulty_folder_keeps_its_id_so_that_its_campaign_names_the_fault(gm, folder):
    table = Table.start(gm, "purse")
    (folder / "more.yaml").write_text("tracks: [")
    assert "more.yaml:" in text(table.get())


def test_a_shipped_pack_has_no_download(gm):
    assert gm.get("/packs/darkness/").status_code == 404


def test_listing_uploads_and_their_covers_loads_none_of_them(gm, monkeypatch):
    for name in ("one", "two"):
        send(gm, under(f"{name}/", purse() | {"cover.svg": COVER}))
    UploadedPack.objects.filter(name="two").update(summary={})  # as version 2 stored it
    gm.get("/")
    games._loaded.cache_clear()
    monkeypatch.delattr(library, "parse_files")
    for path in ("/", "/packs/"):
        assert all(f"/new/{name}/".encode() in gm.get(path).content for name in ("one", "two"))
    assert gm.get("/covers/two/").content == COVER
