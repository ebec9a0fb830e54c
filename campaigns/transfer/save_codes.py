"""The save sheet's code: the whole present state, as text that a QR code holds compactly."""

import base64
import json
import re
import zlib

from django.contrib.auth.models import User

from campaigns import limits
from campaigns.models import Campaign, Entry
from campaigns.position import Position
from campaigns.transfer.export_format import Snapshot
from campaigns.transfer.exports import installed, parse_json
from campaigns.writes import play
from scripts_engine import SEATS, Change, Outcome, Refused, when_absent
from scripts_engine.saves import check_playable, upgrade

VERSION = 1
DAMAGED = "That save code is cut short or mistyped. Scan it again."
COPY_THE_NOTES = "Copy any **table notes** from the sheet. The code holds the game, and not those."


def encode(position: Position) -> str:
    """Capitals and digits only, which is a QR code's densest text. No colon, so it is no link."""
    state = position.state
    # An empty fact goes without saying, unless the game starts with something there.
    opening = position.pack.opening(state[SEATS])
    facts = {k: v for k, v in sorted(state.items()) if v != when_absent(k) or k in opening}
    snapshot = {"pack": position.campaign.pack, "title": position.campaign.title, "facts": facts}
    packed = zlib.compress(json.dumps(snapshot, separators=(",", ":")).encode(), 9)
    return f"LOREMARK-{VERSION}-{base64.b32encode(packed + _checksum(packed)).decode().rstrip('=')}"


def import_code(owner: User, typed: str) -> Campaign:
    """A new campaign whose journal starts where the code was printed."""
    snapshot = _decode(typed)
    pack = installed(snapshot.pack)
    state = upgrade(pack, snapshot.facts)
    check_playable(pack, state)
    changes = {
        key: Change(when_absent(key), value, "your save code") for key, value in state.items()
    }
    outcome = Outcome(state, "Resumed from a **save code**", changes, [], [COPY_THE_NOTES], [])
    return play.create_campaign(
        owner, snapshot.pack, snapshot.title, outcome, kind=Entry.Kind.SAVE_CODE
    )


def _checksum(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(4)


def _decode(typed: str) -> Snapshot:
    if len(typed) > limits.SAVE_CODE_CHARACTERS:
        raise Refused("That is too long to be a save code.")
    # Mail and chat programs wrap long text with spaces, and with marks that cannot be seen.
    text = re.sub(r"[\s\u00ad\u200b-\u200f\u2060\ufeff]", "", typed).upper()
    if not (found := re.fullmatch(r"LOREMARK-([1-9][0-9]{0,3})-(.*)", text)):
        raise Refused("That is not a save code. One starts with LOREMARK-1-.")
    if int(found[1]) > VERSION:
        raise Refused("That save code comes from a newer Loremark. Upgrade this one first.")
    try:
        return Snapshot.model_validate(parse_json(_unpack(found[2])))
    except (RecursionError, ValueError, zlib.error):
        raise Refused(DAMAGED) from None


def _unpack(letters: str) -> bytes:
    data = base64.b32decode(letters + "=" * (-len(letters) % 8))
    packed, checksum = data[:-4], data[-4:]
    if checksum != _checksum(packed):
        raise Refused(DAMAGED)
    content = zlib.decompressobj().decompress(packed, limits.SAVE_CODE_BYTES + 1)
    if len(content) > limits.SAVE_CODE_BYTES:
        raise Refused("That save code unpacks to more than any campaign needs.")
    return content
