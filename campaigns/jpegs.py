"""Makes any picture into a photo that is fit to keep. Only this module uses Pillow.

It is reached through `settings.PHOTO_ENCODER`, so it is not imported until a photo comes.
"""

from io import BytesIO
from math import ceil

from PIL import Image, ImageOps, UnidentifiedImageError

from campaigns import limits
from scripts_engine import Refused

FORMATS = ("JPEG", "PNG", "WEBP")
QUALITIES = (80, 65, 50)
SHRINK = 0.75
UNREADABLE = "That file is not a picture that Loremark can read. Send a JPEG, PNG or WebP."
DAMAGED = "That picture is damaged, or cut short. Take it again."
TOO_MANY_PIXELS = "That picture has too many pixels. Send a smaller one."


def encode(content: bytes) -> bytes:
    """An upright JPEG of at most `PHOTO_BYTES`, with no metadata. Raises `Refused`."""
    try:
        picture = _upright(content)
    except UnidentifiedImageError:
        raise Refused(UNREADABLE) from None
    except Image.DecompressionBombError:
        raise Refused(TOO_MANY_PIXELS) from None
    except (OSError, SyntaxError, ValueError):
        raise Refused(DAMAGED) from None
    return _small_enough(_pixels_only(picture))


def _upright(content: bytes) -> Image.Image:
    picture = Image.open(BytesIO(content), formats=FORMATS)
    _check_pixels(picture, limits.JPEG_PIXELS)
    scale = min(1, limits.PHOTO_SIDE / max(picture.size))
    # A JPEG can be decoded at a fraction of its size.
    picture.draft("RGB", (ceil(picture.width * scale), ceil(picture.height * scale)))
    _check_pixels(picture, limits.PICTURE_PIXELS)
    upright = ImageOps.exif_transpose(picture).convert("RGBA")
    upright.thumbnail((limits.PHOTO_SIDE, limits.PHOTO_SIDE))
    return upright


def _check_pixels(picture: Image.Image, most: int) -> None:
    if picture.width * picture.height > most:
        raise Refused(TOO_MANY_PIXELS)


def _pixels_only(picture: Image.Image) -> Image.Image:
    """On a new white sheet, which inherits no comment, profile or position."""
    sheet = Image.new("RGB", picture.size, "white")
    sheet.paste(picture, mask=picture)
    return sheet


def _small_enough(picture: Image.Image) -> bytes:
    while True:
        for quality in QUALITIES:
            written = BytesIO()
            picture.save(written, "JPEG", quality=quality)
            if written.tell() <= limits.PHOTO_BYTES:
                return written.getvalue()
        side = int(max(picture.size) * SHRINK)
        picture.thumbnail((side, side))
