"""`**Bold**` is the only markup in a pack's words, and what people type is never markup."""

JOINER = "\u2060"  # keeps typed asterisks from being read as bold


class TypedText(str):
    """Text that someone typed, on its way through a pack's expressions."""

    __slots__ = ()


def escape_bold(typed: str) -> str:
    """Returns typed text with its asterisks escaped, so that it is never read as bold."""
    return typed.replace("*", f"{JOINER}*{JOINER}")


def plain(text: str) -> str:
    """Returns a pack's text without its bold."""
    return text.replace("**", "").replace(JOINER, "")
