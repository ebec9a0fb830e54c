"""A save code's letters: bytes written out, and found again in whatever text wraps them."""

import base64
import html
import quopri
import re
import string
import unicodedata
import zlib
from collections.abc import Iterator
from itertools import combinations, islice
from urllib.parse import unquote

from django.utils.translation import gettext, gettext_noop

from campaigns import limits
from scripts_engine import Refused

VERSION = 3
DAMAGED = gettext_noop("That save code is cut short or mistyped. Scan it again.")

# Together these bound the work that any text can cause.
MAX_STARTS = 16
MAX_GUESSES = 1_024

CHECKSUM_BYTES = 4
# If its dashes were lost, a code is known by the P that zlib's first byte makes.
START = re.compile(r"[L1][O0]REMARK-*([0-9]{1,4}|[IL])(?:-+|(?=P))")
LOOKALIKES = str.maketrans("08", "OB", "-9")


def write(content: bytes) -> str:
    """Returns bytes as a save code.

    Capitals and digits are a QR code's densest text. It has no colon, so it is never a link.
    """
    packed = zlib.compress(content, 9)
    letters = base64.b32encode(packed + _checksum(packed)).decode().rstrip("=")
    return f"LOREMARK-{VERSION}-{letters}"


def read(typed: str) -> bytes:
    """Decodes the save code in a text. Raises `Refused` unless there is exactly one whole code."""
    if _is_too_long(typed):
        raise Refused(gettext("That is too long to be a save code."))
    found = _codes_in(typed)
    unescaped = _unescaped(typed)
    if unescaped != typed:
        found += _codes_in(unescaped)
    contents = set()
    for version, letters in found:
        if 1 <= version <= VERSION:  # the later has more kinds of fact, and the same letters
            contents.add(_content(letters, MAX_GUESSES // len(found)))
    whole = [content for content in contents if content is not None]
    if len(whole) > 1:
        raise Refused(
            gettext(
                "That text contains more than one save code. Paste only the code that you "
                "want to resume from."
            )
        )
    if not whole:
        raise Refused(_why_none(found))
    return whole[0]


def _is_too_long(typed: str) -> bool:
    if len(typed) > limits.PASTED_CHARACTERS:
        return True
    return any(len(word) > limits.SAVE_CODE_CHARACTERS for word in re.findall(r"[\w-]+", typed))


def _unescaped(typed: str) -> str:
    """Undoes the escapes of a mail's source, an address and a web page."""
    decoded = quopri.decodestring(typed.encode(errors="ignore")).decode(errors="ignore")
    return re.sub(r"(?i)<w?br ?/?>", "", html.unescape(unquote(decoded)))


def _codes_in(typed: str) -> list[tuple[int, str]]:
    """Returns each code's version, with all the letters that follow. A code knows its own end."""
    text = "".join(map(_plain, typed))
    found = []
    for start in islice(START.finditer(text), MAX_STARTS):
        version = int(start[1]) if start[1].isdigit() else 1
        found.append((version, text[start.end() :].translate(LOOKALIKES)))
    return found


def _plain(character: str) -> str:
    """Returns a character as a capital, a digit or a dash, or "" if it is no part of a code."""
    if unicodedata.category(character) == "Pd" or character == "\N{MINUS SIGN}":
        return "-"
    if not character.isalnum():
        return ""
    plain = unicodedata.normalize("NFKC", character).upper()
    return plain if len(plain) == 1 and plain.isascii() else ""


def _content(letters: str, guesses: int) -> bytes | None:
    for data in islice(_guesses(letters), guesses):
        content = _unpack(data)
        if content is not None:
            return content
    return None


def _guesses(letters: str) -> Iterator[bytes]:
    """Yields the bytes that may be meant, likeliest first. A typist's 1s are mostly all I, or L."""
    ones = [place for place, letter in enumerate(letters) if letter == "1"]
    for count in range(len(ones) // 2 + 1):
        for odd_ones in combinations(ones, count):
            for usual, odd in ("IL", "LI"):
                guess = bytearray(letters.replace("1", usual), "ascii")
                for place in odd_ones:
                    guess[place] = ord(odd)
                yield _from_base32(guess)


_AS_DIGITS = bytes.maketrans(
    f"{string.ascii_uppercase}234567".encode(),
    f"{string.digits}{string.ascii_uppercase[:22]}".encode(),
)


def _from_base32(letters: bytearray) -> bytes:
    """Decodes Base32 of any length, which `b32decode` refuses. It is also far quicker."""
    size, spare_bits = divmod(5 * len(letters), 8)
    number = int(b"0" + letters.translate(_AS_DIGITS), 32)
    return (number >> spare_bits).to_bytes(size)


def _unpack(data: bytes) -> bytes | None:
    """Decompresses the data, or returns None unless it starts with a stream and its checksum."""
    stream = zlib.decompressobj()
    try:
        content = stream.decompress(data, limits.SAVE_CODE_BYTES + 1)
    except zlib.error:
        return None
    if len(content) > limits.SAVE_CODE_BYTES:
        raise Refused(gettext("That save code unpacks to more than any campaign needs."))
    packed = data[: len(data) - len(stream.unused_data)]
    is_whole = stream.eof and stream.unused_data[:CHECKSUM_BYTES] == _checksum(packed)
    return content if is_whole else None


def _checksum(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(CHECKSUM_BYTES)


def _why_none(found: list[tuple[int, str]]) -> str:
    if any(version > VERSION for version, _ in found):
        return gettext(
            "That save code comes from a newer Loremark. Upgrade Loremark, and try again."
        )
    ours = [letters for version, letters in found if version >= 1]
    if not ours:
        return gettext("That is not a save code. A save code starts with LOREMARK- and a number.")
    if "1" in ours[-1]:
        return gettext(
            "That save code is cut short or mistyped. Scan it again. After its start a "
            "code has no 1: each is an I or an L."
        )
    return gettext(DAMAGED)
