"""Reading aloud: the passages of the news, one at a time."""

from dataclasses import dataclass

from campaigns.display.reasons import ToldPassage
from campaigns.display.screen.news import News
from campaigns.models import Campaign


@dataclass(frozen=True)
class ReadingAloud:
    heard: list[ToldPassage]
    label: str  # of the passage to read next, which is all that shows of it

    @property
    def once_heard(self) -> int:
        return len(self.heard) + 1


def reading_aloud(campaign: Campaign, news: News) -> ReadingAloud | None:
    """Nothing, once all is read. A line with no number is not in the book, and needs no tap."""
    if not campaign.reads_aloud or news.entry.number < campaign.heard_entry:
        return None
    heard = campaign.heard_passages if news.entry.number == campaign.heard_entry else 0
    for place, passage in enumerate(news.passages):
        if place >= heard and passage.label:
            return ReadingAloud(news.passages[:place], passage.label)
    return None
