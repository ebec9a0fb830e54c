"""The secret in a link, as it arrives through a chat or a mail: with anything stuck to its end."""

import re

INVITE_KEY = re.compile(r"[A-Za-z0-9_-]{23,24}")
INVITE_KEY_LENGTH = 24
TOKEN = re.compile(r"[0-9a-z]{1,13}-[0-9a-f]{32}")  # as Django makes them


def invite_keys(sent: str) -> list[str]:
    """The keys that may have been meant. A chat takes a last `-` or `_` for punctuation."""
    if not (found := INVITE_KEY.match(sent.strip())):
        return []
    key = found[0]
    return [key] if len(key) == INVITE_KEY_LENGTH else [f"{key}-", f"{key}_"]


def token(sent: str) -> str:
    found = TOKEN.match(sent.strip())
    return found[0] if found else ""
