"""Photos without Pillow. The page has made a small, upright JPEG, as an export's photos are."""

import re
import struct

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaigns import limits
from scripts_engine import Refused

START = b"\xff\xd8"
END = 0xD9
SCAN = 0xDA
FRAMES = (0xC0, 0xC1, 0xC2)
TABLES = (0xC4, 0xDB, 0xDD)
# In a scan's data, 0xFF is followed only by a zero or a restart.
NEXT_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")

UNREADABLE = gettext_noop(
    "That file is not a picture that this browser can read. Send a JPEG, PNG or WebP."
)


def keep(content: bytes) -> bytes:
    """Returns the JPEG without its metadata. Raises `Refused` if it is unreadable or too big."""
    segments = _segments(content)
    markers = {segment[1] for segment in segments}
    frames = [segment for segment in segments if segment[1] in FRAMES and len(segment) > 9]
    if len(frames) != 1 or SCAN not in markers:
        raise Refused(_(UNREADABLE))
    drawing = [segment for segment in segments if segment[1] in (*FRAMES, *TABLES, SCAN, END)]
    kept = START + b"".join(drawing)
    longest_side = max(struct.unpack_from(">HH", frames[0], 5))
    if longest_side > limits.PHOTO_SIDE or len(kept) > limits.PHOTO_BYTES:
        raise Refused(_("That picture is too big, and this browser could not make it smaller."))
    return kept


def _segments(content: bytes) -> list[bytes]:
    """Splits a JPEG into its segments, each from its marker up to the next marker."""
    if not content.startswith(START):
        raise Refused(_(UNREADABLE))
    segments = []
    marker = NEXT_MARKER.match(content, len(START))
    while marker and marker[0][1] != END:
        length = int.from_bytes(content[marker.end() : marker.end() + 2])
        following = NEXT_MARKER.search(content, marker.end() + length)
        segments.append(content[marker.start() : following.start() if following else None])
        marker = following
    if not marker:
        raise Refused(_(UNREADABLE))
    return [*segments, marker[0]]
