"""Packs that travel as one file."""

import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns import limits
from campaigns.models import UploadedPack
from tests.table import Table, text
from tests.web.conftest import joined
from tests.web.files import exported, from_code, from_file, refusal, save_code, standing
from tests.web.zips import FERRY, edited, under, zipped

COVER = b"<svg xmlns='http://www.w3.org/2000/svg'/>"
LAYOUT = json.dumps(
    {"format": "loremark-layout", "version": 1, "fields": [{"label": "Gold", "kind": "counter"}]}
)


def send(client, files, name="upload.zip", **fields):
    content = files if isinstance(files, bytes) else zipped(files)
    return client.post("/import/", {"file": SimpleUploadedFile(name, content), **fields})


@pytest.fixture
def ferry(gm):
    assert send(gm, under("My Ferry/", FERRY | {"cover.svg": COVER})).status_code == 302
    return Table.start(gm, "my-ferry", "buy")


@pytest.mark.parametrize(
    ("files", "game_id"),
    [
        (FERRY, "the-file"),
        (under("My Ferry/") | {"My Ferry/": b""}, "my-ferry"),
        (under("f/") | under("__MACOSX/f/._") | {"f/.DS_Store": b"\0"}, "f"),
        ({k.replace("/", "\\"): v for k, v in under("win/").items()}, "win"),
        (
            under("repo-main/game/") | {"repo-main/.github/ci.yml": b"[", "repo-main/a.json": b""},
            "game",
        ),
        (under("repo-main/", edited("pack.yaml", b"about:", b"about:\n  id: Marsh")), "marsh"),
        ({k: b"\xef\xbb\xbf" + v.replace(b"\n", b"\r\n") for k, v in FERRY.items()}, "the-file"),
    ],
    ids=["bare", "a folder", "macOS", "Windows", "a code host", "its own id", "Notepad"],
)
def test_a_pack_is_found_however_it_was_zipped(gm, files, game_id):
    assert send(gm, files, "The File.zip").url == f"/new/{game_id}/"
    assert Table.start(gm, game_id, "buy", "wade roll=6").state["ending"] == "across"


def test_a_pack_zipped_uncompressed_beside_a_layout_is_still_a_pack(gm):
    files = FERRY | {"house-rules.layout.json": LAYOUT}
    assert send(gm, zipped(files, zipfile.ZIP_STORED)).url == "/new/upload/"


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_layout_opens_from_a_zip(gm, method):
    table = Table.at(gm, send(gm, zipped({"gold.layout.json": LAYOUT}, method)))
    assert "Gold" in text(table.get("fields/"))


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        (FERRY | {"../evil.yaml": b""}, "leads outside the zip"),
        (FERRY | {"/etc/evil.yaml": b""}, "leads outside the zip"),
        (FERRY | {"C:\\evil.yaml": b""}, "leads outside the zip"),
        (FERRY | {"big.yaml": b"#" * (limits.PACK_BYTES + 1)}, "unpacks to over 4 MB"),
        ({f"{n}.txt": b"" for n in range(limits.FILES_A_ZIP + 1)}, "more than 5,000 files"),
        (under("a/") | under("b/"), "several packs: a and b"),
        (under("darkness/"), "has the id “darkness”"),
        (under("***/"), "needs an id"),
        ({"notes.txt": b"hello"}, "must contain a pack"),
        (zipped(FERRY)[:-30], "damaged or incomplete"),
        (zipped(FERRY, zipfile.ZIP_BZIP2), "rare kind of compression"),
        (under("f/", FERRY | {"x.yaml": b"a: \xff"}), "f/x.yaml:1: This is not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_and_nothing_is_stored(gm, files, reason):
    assert reason in refusal(send, gm, files)
    assert not UploadedPack.objects.exists()


def test_every_fault_is_listed_by_file_and_line(gm):
    files = edited("day-1.yaml", b"goto: set-out", b"goto: set-in")
    said = refusal(send, gm, under("f/", files))
    assert "f/day-1.yaml:19: There is no stop or script `set-in`" in said
    assert "f/day-1.yaml:25: There is no stop or script `set-in`" in said


def test_a_pack_is_its_gms_alone_but_their_guests_play_it(ferry, gm, other_gm):
    assert "/new/my-ferry/" in gm.get("/").content.decode()
    assert "my-ferry" not in other_gm.get("/").content.decode()
    for path in ("/new/my-ferry/", "/packs/my-ferry/", "/covers/my-ferry/"):
        assert (gm.get(path).status_code, other_gm.get(path).status_code) == (200, 404)
    guest = joined(ferry.campaign.player_key, "Wren")
    assert ferry.seen_by(guest).play("wade roll=1").facts["track.tide"] == 2
    assert guest.get("/covers/my-ferry/").content == COVER


def test_a_download_imports_as_the_same_pack(ferry, gm, other_gm):
    download = gm.get("/packs/my-ferry/").content
    assert send(other_gm, download).url == "/new/my-ferry/"
    assert other_gm.get("/packs/my-ferry/").content == download


def test_an_import_never_replaces_a_pack(ferry, gm, other_gm):
    other = under("my-ferry/", edited("pack.yaml", b"The Last Ferry", b"Another Ferry"))
    assert "Replace it under Your packs" in refusal(send, gm, other)
    send(other_gm, other)
    theirs = exported(Table.start(other_gm, "my-ferry"))
    assert from_file(gm, theirs).state["moves"]
    assert "Another Ferry" not in text(gm.get("/new/my-ferry/"))


def test_a_pack_is_replaced_only_if_its_saves_still_play(ferry, gm):
    broken = edited("pack.yaml", b"Coins, icon", b"Coins, min: 3, start: 3, icon")
    said = text(send(gm, under("v2/", broken), replace="my-ferry"))
    assert "would break campaigns that use it. The Last Ferry: Coins cannot have that value" in said
    renamed = edited("day-2.yaml", b"Wade on", b"Splash on")
    assert send(gm, under("v2/", renamed), replace="my-ferry").status_code == 302
    assert "Splash on" in text(ferry.get())


def test_a_pack_is_removed_only_once_nothing_uses_it(ferry, gm):
    assert "is used by “The Last Ferry”" in text(gm.post("/packs/", {"remove": "my-ferry"}))
    ferry.post("delete/")
    gm.post("/bin/", {"empty": ferry.id})
    assert gm.post("/packs/", {"remove": "my-ferry"}).status_code == 302
    assert gm.get("/new/my-ferry/").status_code == 404


def test_an_export_carries_its_pack_to_a_shelf_that_lacks_it(ferry, other_gm):
    assert "not installed" in refusal(other_gm.post, "/import/", {"code": save_code(ferry)})
    copy = from_file(other_gm, exported(ferry))
    assert standing(copy) == standing(from_code(other_gm, save_code(ferry))) == standing(ferry)
    assert "spoilers" in text(ferry.get("manage/"))


def test_an_export_carries_a_pack_from_the_data_folder(gate, other_gm, settings, tmp_path):
    file = exported(gate.play("find"))
    settings.DATA_DIR = tmp_path / "fresh"
    assert from_file(other_gm, file).facts["sticker.K1"] == 1


def test_a_refused_export_leaves_no_pack_behind(ferry, other_gm):
    document = json.loads(exported(ferry))
    document["journal"][1]["uid"] = document["journal"][0]["uid"]
    assert "damaged" in refusal(send, other_gm, json.dumps(document).encode())
    assert UploadedPack.objects.count() == 1


def test_a_shipped_games_export_carries_no_pack_and_opens_from_a_zip(table, gm):
    file = exported(table)
    assert "pack_zip" not in json.loads(file)
    response = send(gm, {"Saves/tuesdays.loremark.json": file, "__MACOSX/._x.json": b"\0"})
    assert standing(Table.at(gm, response)) == standing(table)
