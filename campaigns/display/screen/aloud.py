"""Reading aloud: the passages of the news, one at a time."""

from dataclasses import dataclass

from campaigns.display.reasons import ToldPassage
from campaigns.display.screen.news import News
from campaigns.display.unheard import first_unheard
from campaigns.models import Campaign


@dataclass(frozen=True)
class ReadingAloud:
    heard: list[ToldPassage]
    label: str  # of the passage to read next, which is all that shows of it

    @property
    def once_heard(self) -> int:
        return len(self.heard) + 1


def reading_aloud(campaign: Campaign, news: News) -> ReadingAloud | None:
    """Returns the next passage to read aloud, or `None` once all are read."""
    place = first_unheard(campaign, news.entry)
    if place is None:
        return None
    return ReadingAloud(news.passages[:place], news.passages[place].label)
