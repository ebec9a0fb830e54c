"""Makes any picture into a photo that is fit to keep. Only this module uses Pillow.

It is reached through `settings.PHOTO_ENCODER`, so it is not imported until a photo comes.
"""

import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from math import ceil

from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

from campaigns import limits
from scripts_engine import Refused

FORMATS = ("JPEG", "PNG", "WEBP")
QUALITIES = (80, 65, 50)
SHRINK_FACTOR = 0.75
TURNS = {  # by EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
GREYS = range(2**16)

# Decoding one picture can take 400 MB. On a single thread they take turns, and reuse that memory.
_DECODER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="photos")


class TooManyPixels(Exception):
    """A picture is over one of the limits on pixels."""


def encode(content: bytes) -> bytes:
    """Returns an upright sRGB JPEG of at most `PHOTO_BYTES`, with no metadata. Raises `Refused`."""
    try:
        picture = _DECODER.submit(_decode, content).result()
    except UnidentifiedImageError:
        message = _("That file is not a picture that Loremark can read. Send a JPEG, PNG or WebP.")
        raise Refused(message) from None
    except (Image.DecompressionBombError, TooManyPixels):
        raise Refused(_("That picture has too many pixels. Send a smaller one.")) from None
    except (OSError, SyntaxError, ValueError):
        raise Refused(_("That picture is damaged, or cut short. Take it again.")) from None
    return _small_enough(_pixels_only(picture))


def _decode(content: bytes) -> Image.Image:
    """Returns the picture in RGBA: upright, in sRGB, and no larger than `PHOTO_SIDE`."""
    with Image.open(BytesIO(content), formats=FORMATS) as original:
        _check_pixels(original, limits.JPEG_PIXELS)
        scale = min(1, limits.PHOTO_SIDE / max(original.size))
        # A JPEG can be decoded at a fraction of its size.
        original.draft("RGB", (ceil(original.width * scale), ceil(original.height * scale)))
        _check_pixels(original, limits.PICTURE_PIXELS)
        picture = _in_eight_bits(original)
        profile = original.info.get("icc_profile")
        turn = _turn(original)
    picture.thumbnail((limits.PHOTO_SIDE, limits.PHOTO_SIDE))
    picture = _in_srgb(picture, profile)
    return picture if turn is None else picture.transpose(turn)


def _turn(picture: Image.Image) -> Image.Transpose | None:
    """Returns how to turn a picture upright. No other EXIF tag is read, as many are wrong."""
    with suppress(SyntaxError, ValueError, struct.error):
        return TURNS.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _in_eight_bits(picture: Image.Image) -> Image.Image:
    """Returns a copy in L, LA, RGB, RGBA or CMYK."""
    if picture.mode == "I;16":  # `convert` would clip every grey above 255 to white
        wide = picture.convert("I")
        grey = wide.point([value >> 8 for value in GREYS], "L")
        clear = picture.info.get("transparency")
        alpha = wide.point([0 if value == clear else 255 for value in GREYS], "L")
        return Image.merge("LA", (grey, alpha))
    if picture.mode == "CMYK":
        return picture.copy()
    mode = "L" if picture.mode in ("1", "L", "LA") else "RGB"
    return picture.convert(mode + "A" if picture.has_transparency_data else mode)


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Returns the picture in RGBA, converted by its colour profile unless that cannot be read."""
    colours = picture.convert(picture.mode.removesuffix("A"))
    if profile:
        srgb = ImageCms.createProfile("sRGB")
        with suppress(ImageCms.PyCMSError):
            managed = ImageCms.profileToProfile(colours, BytesIO(profile), srgb, outputMode="RGB")
            colours = managed or colours
    colours = colours.convert("RGBA")
    if picture.mode.endswith("A"):
        colours.putalpha(picture.getchannel("A"))
    return colours


def _check_pixels(picture: Image.Image, most: int) -> None:
    if picture.width * picture.height > most:
        raise TooManyPixels


def _pixels_only(picture: Image.Image) -> Image.Image:
    """Returns the picture on a new white sheet, which has no comment, profile or position."""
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
        side = int(max(picture.size) * SHRINK_FACTOR)
        picture.thumbnail((side, side))
