"""What the pocket edition keeps of a photo, with no Pillow to draw it afresh."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image

from campaigns import jpegs as with_pillow
from campaigns.pocket.jpegs import keep
from scripts_engine import Refused


def picture(size=(64, 48), kind="JPEG", **options):
    noise = Image.frombytes("RGB", size, Random(0).randbytes(size[0] * size[1] * 3))
    written = BytesIO()
    noise.save(written, kind, **options)
    return written.getvalue()


def pixels(content):
    return Image.open(BytesIO(content)).tobytes()


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_the_pixels_are_kept_and_nothing_else(options):
    exif = Image.Exif()
    exif[270] = "SECRET"
    sent = picture(exif=exif, comment=b"\xff\xd9SECRET", **options) + b"SECRET"
    assert b"SECRET" not in keep(sent)
    assert pixels(keep(sent)) == pixels(sent)


def test_what_a_server_kept_is_kept_here_and_back():
    kept = with_pillow.encode(picture((1700, 1200)))
    assert pixels(keep(kept)) == pixels(kept)
    assert with_pillow.encode(keep(kept))


@pytest.mark.parametrize("size", [(1601, 8), (1200, 1200)])
def test_too_many_pixels_or_bytes_are_refused(size):
    with pytest.raises(Refused, match="too big"):
        keep(picture(size))


def test_any_other_file_and_a_jpeg_cut_anywhere_are_refused():
    whole = picture((8, 8))
    for content in [picture(kind="PNG"), *(whole[:end] for end in range(len(whole)))]:
        with pytest.raises(Refused, match="not a picture"):
            keep(content)
