import json
from io import BytesIO
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from campaigns import limits
from campaigns.models import Photo
from campaigns.transfer.export_format import in_lines
from tests.table import Table, text
from tests.web.files import exported, from_file, refusal, upload
from tests.web.pictures import assert_upright_and_bare, picture, saved, send, shown, sideways


def fetched(table):
    return [table.client.get(address).content for address in shown(table)]


def test_a_photo_taken_sideways_shows_upright_and_has_lost_its_position(table):
    assert b"kitchen" in sideways()
    assert send(table, sideways() + b"Our kitchen").status_code == 302
    [content] = fetched(table)
    assert_upright_and_bare(content)


def test_a_photo_is_for_its_own_table_alone(table, viewer, other_gm, stranger):
    send(table, picture())
    [address] = shown(table)
    assert viewer.get(address)["Content-Type"] == "image/jpeg"
    assert [each.get(address).status_code for each in (other_gm, stranger)] == [404, 404]
    theirs, path = Table.start(other_gm), address.removeprefix(table.url)
    assert theirs.get(path).status_code == 404
    theirs.post(f"{path}remove/")
    assert shown(table) == [address]


def test_a_large_noisy_picture_is_brought_within_the_limits(table):
    noise = Image.frombytes("RGB", (1700, 1700), Random(0).randbytes(3 * 1700 * 1700))
    send(table, saved(noise))
    [content] = fetched(table)
    assert len(content) <= limits.PHOTO_BYTES
    assert 800 < Image.open(BytesIO(content)).width <= limits.PHOTO_SIDE


@pytest.mark.parametrize(
    ("mode", "kind"), [("RGBA", "PNG"), ("LA", "PNG"), ("RGBA", "WEBP"), ("CMYK", "JPEG")]
)
def test_other_kinds_of_picture_are_laid_on_white(table, mode, kind):
    send(table, saved(Image.new(mode, (20, 20)), kind))
    [content] = fetched(table)
    assert Image.open(BytesIO(content)).getpixel((5, 5)) == (255, 255, 255)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "That file is empty"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture that Loremark can read"),
        (b"\0\0\0\x18ftypheic" + bytes(99), "Send a JPEG, PNG or WebP"),
        (picture(kind="TIFF"), "Send a JPEG, PNG or WebP"),
        (picture(size=(400, 400))[:900], "cut short"),
        (saved(Image.new("1", (5000, 5000)), "PNG"), "too many pixels"),
        (bytes(limits.PHOTO_UPLOAD_BYTES + 1), "A photo can have 12 MB"),
    ],
    ids=["empty", "svg", "heic", "tiff", "cut", "pixels", "bytes"],
)
def test_a_file_that_will_not_do_is_told_why(table, content, reason):
    response = send(table, content)
    assert response.status_code == 422
    assert reason in text(response)
    assert not Photo.objects.exists()


def test_a_photo_sent_twice_is_kept_once_and_is_no_step_for_undo(table):
    revision = table.campaign.revision
    assert [send(table, picture()).status_code for _ in range(2)] == [302, 302]
    assert len(shown(table)) == 1
    assert table.campaign.revision == revision


def test_a_full_campaign_takes_another_once_one_is_removed(table, monkeypatch):
    monkeypatch.setattr(limits, "PHOTOS_A_CAMPAIGN", 1)
    send(table, picture("red"))
    assert "Remove an earlier one" in text(send(table, picture("blue")))
    table.client.post(f"{shown(table)[0]}remove/")
    assert send(table, picture("blue")).status_code == 302


def test_an_account_gets_no_more_photos_by_any_way(gm, table, monkeypatch):
    monkeypatch.setattr(limits, "PHOTOS_AN_ACCOUNT", 1)
    send(table, picture("red"))
    assert "An account holds 1 photos" in text(send(table, picture("blue")))
    assert "An account holds 1 photos" in refusal(upload, gm, exported(table))
    table.post("copy/")
    assert Photo.objects.count() == 1


def test_the_recap_shows_only_this_battles_and_pack_up_has_the_rest(table):
    send(table, picture())
    taken = shown(table)
    assert shown(table.play("lost")) == []
    assert shown(table, "pack-up/") == taken
    assert shown(table.play("undo")) == taken


def test_photos_travel_in_an_export_and_a_copy_and_go_with_their_campaign(gm, table):
    send(table.play("won", "attack"), sideways())
    for twin in (from_file(gm, exported(table)), Table.at(gm, table.post("copy/"))):
        [content] = fetched(twin)
        assert_upright_and_bare(content)
        assert twin.campaign.photos.get().taken_at == table.campaign.photos.get().taken_at
    table.campaign.delete()
    assert Photo.objects.count() == 2


def test_an_imported_photo_is_trusted_no_more_than_a_sent_one(gm, table):
    send(table, picture())
    file = json.loads(exported(table))
    [photo] = file["photos"]

    def with_photos(*photos):
        return json.dumps(file | {"photos": photos}).encode()

    [content] = fetched(from_file(gm, with_photos(photo | {"jpeg": in_lines(sideways())})))
    assert_upright_and_bare(content)
    for lines in (in_lines(b"<html>"), ["not Base64"], []):
        assert "photos.0.jpeg" in refusal(upload, gm, with_photos(photo | {"jpeg": lines}))
    too_many = [photo] * (limits.PHOTOS_A_CAMPAIGN + 1)
    assert "more than a campaign can" in refusal(upload, gm, with_photos(*too_many))


def test_the_most_photos_take_no_more_than_their_share_of_an_export():
    heaviest = len(json.dumps(in_lines(bytes(limits.PHOTO_BYTES)))) + 3_000  # with its fields
    assert heaviest * limits.PHOTOS_A_CAMPAIGN <= 24_000_000


def test_no_tap_reads_a_photo_and_no_page_reads_its_bytes(table):
    send(table, picture())
    with CaptureQueriesContext(connection) as taps:
        table.play("won", "undo").get()
    assert not [query for query in taps if "campaigns_photo" in query["sql"]]
    with CaptureQueriesContext(connection) as pages:
        shown(table), shown(table, "pack-up/")
    assert not [query for query in pages if "jpeg" in query["sql"]]
