"""Where on the screen a device is. It is all in the address, so plain links and forms keep it."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Self
from urllib.parse import urlencode

MAX_PART = 300


@dataclass(frozen=True)
class Place:
    view: str = ""
    open: str = ""  # a drawer
    key: str = ""  # the fact or item being edited, which lies over any drawer
    # The number of the news, under one of these two. A page that is drawn again for a mark must
    # show it as before, or all that is below it would move.
    unread: str = ""
    read: str = ""
    dismissed: str = ""  # the revision at which this device dismissed the notice of an undo

    @classmethod
    def of(cls, query: Mapping[str, Any]) -> Self:
        return cls(*(str(query.get(each.name, ""))[:MAX_PART] for each in fields(cls)))

    @property
    def news(self) -> str:
        return self.unread or self.read

    @property
    def query(self) -> str:
        return "?" + urlencode({name: part for name, part in vars(self).items() if part})

    @property
    def bare(self) -> Self:
        """Returns the same place with no drawer."""
        return replace(self, open="", key="")

    @property
    def without_key(self) -> Self:
        return replace(self, key="")

    @property
    def beneath(self) -> Self:
        """Returns where closing the top drawer leads."""
        return self.without_key if self.key else self.bare

    def showing(self, news: int, *, whole: bool) -> Self:
        return replace(self, unread=str(news) if whole else "", read="" if whole else str(news))
