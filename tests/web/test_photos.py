import json
import struct
import threading
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import ExifTags, Image, ImageCms, ImageOps

from campaigns import jpegs, limits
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


def kept(table, content):
    assert send(table, content).status_code == 302
    [photo] = fetched(table)
    return Image.open(BytesIO(photo))


def exif_of(*tags):
    """EXIF data with these tags, each a number, a type, a count and four bytes."""
    entries = b"".join(struct.pack(">HHI4s", *tag) for tag in tags)
    return b"Exif\0\0MM\0*" + struct.pack(">IH", 8, len(tags)) + entries + bytes(4)


@pytest.mark.parametrize(
    "mistyped",
    [(0x11A, 2, 4, b"abc\0"), (0x128, 2, 2, b"x\0"), (0x10F, 11, 1, b"?\x80\0\0")],
    ids=["resolution as text", "unit as text", "make as a number"],
)
def test_a_photo_with_a_mistyped_exif_tag_is_kept_upright(table, mistyped):
    exif = exif_of((ExifTags.Base.Orientation, 3, 1, b"\0\6"), mistyped)
    assert kept(table, picture(size=(60, 40), exif=exif)).size == (40, 60)


@pytest.mark.parametrize("kind", jpegs.FORMATS)
def test_a_photo_whose_exif_and_profile_cannot_be_read_is_kept(table, kind):
    content = picture(kind=kind, exif=b"Exif\0\0no TIFF header", icc_profile=b"no profile")
    assert kept(table, content).getpixel((5, 5)) == pytest.approx((255, 0, 0), abs=4)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_turned_as_pillow_would(orientation):
    image = Image.new("RGB", (64, 32), "white")
    image.paste("black", (0, 0, 16, 16))
    content = saved(image, exif=exif_of((ExifTags.Base.Orientation, 3, 1, bytes([0, orientation]))))
    ours = Image.open(BytesIO(jpegs.encode(content)))
    theirs = ImageOps.exif_transpose(Image.open(BytesIO(content)))
    shapes = [each.convert("1", dither=Image.Dither.NONE) for each in (ours, theirs)]
    assert (ours.size, shapes[0].tobytes()) == (theirs.size, shapes[1].tobytes())


@pytest.mark.parametrize(("options", "grey"), [({}, 64), ({"transparency": 0x4000}, 255)])
def test_a_16_bit_grey_png_keeps_its_greys(table, options, grey):
    content = saved(Image.new("I;16", (20, 20), 0x4000), "PNG", **options)
    assert kept(table, content).getpixel((5, 5)) == pytest.approx((grey,) * 3, abs=2)


def display_p3():
    """The sRGB profile, with the primaries of Display P3 in place of its own."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.2920, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        [offset] = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(each * 2**16) for each in xyz))
    return bytes(profile)


@pytest.mark.parametrize("kind", jpegs.FORMATS)
def test_a_display_p3_photo_keeps_its_colours(table, kind):
    srgb_red = (234, 51, 35)  # as Display P3 writes it
    photo = kept(table, picture(srgb_red, kind=kind, icc_profile=display_p3(), quality=100))
    assert photo.getpixel((5, 5)) == pytest.approx((255, 0, 0), abs=10)


def test_photos_that_come_at_once_are_decoded_on_one_thread(monkeypatch):
    threads, together, open_picture = set(), threading.Barrier(8), Image.open

    def noting_the_thread(*arguments, **options):
        threads.add(threading.get_ident())
        return open_picture(*arguments, **options)

    def encode(content):
        together.wait()
        return jpegs.encode(content)

    monkeypatch.setattr(Image, "open", noting_the_thread)
    with ThreadPoolExecutor(8) as senders:
        assert all(senders.map(encode, [picture()] * 8))
    assert len(threads) == 1


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "That file is empty"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture that Loremark can read"),
        (b"\0\0\0\x18ftypheic" + bytes(99), "Send a JPEG, PNG or WebP"),
        (picture(kind="TIFF"), "Send a JPEG, PNG or WebP"),
        (picture(size=(400, 400))[:900], "cut short"),
        (saved(Image.new("1", (5000, 5000)), "PNG"), "too many pixels"),
        (bytes(limits.PHOTO_UPLOAD_BYTES + 1), "A photo can be up to 12 MB"),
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
    assert "An account can have 1 photo," in text(send(table, picture("blue")))
    assert "An account can have 1 photo," in refusal(upload, gm, exported(table))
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
