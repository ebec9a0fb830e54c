"""Lists and searches the topics of the rules reference."""

from dataclasses import dataclass

from campaigns.catalogue import library
from campaigns.display import unheard
from campaigns.display.matching import Query, loosest_to_show
from campaigns.saves.position import Position
from scripts_engine.expressions import plain
from scripts_engine.loading import Topic


@dataclass(frozen=True)
class ListedTopic:
    id: str
    book: str
    topic: Topic
    excerpt: str

    @property
    def all_words(self) -> str:
        """Returns everything that a search can find this topic by."""
        topic = self.topic
        parts = [self.book, topic.title, *topic.keywords, *topic.rules, *_points(topic)]
        return plain(" ".join(parts))


def all_topics() -> list[ListedTopic]:
    topics = library.topics().items()
    return [ListedTopic(name, book, topic, topic.summary) for name, (book, topic) in topics]


def matching(query: Query, topics: list[ListedTopic]) -> list[ListedTopic]:
    """Returns the topics that match, each with its closest point. Titles rank above mentions."""
    matches = {listed.id: query.match(listed.all_words) for listed in topics}
    loosest = loosest_to_show(list(matches.values()))

    def rank(listed: ListedTopic) -> tuple[int, int, int]:
        keywords = " ".join(listed.topic.keywords)
        return matches[listed.id], query.distance(listed.topic.title), query.distance(keywords)

    found = sorted((listed for listed in topics if matches[listed.id] <= loosest), key=rank)
    return [ListedTopic(each.id, each.book, each.topic, _excerpt(query, each)) for each in found]


def of_this_game(position: Position) -> list[ListedTopic]:
    """Returns the topics that the pack names for the whole game, or that the briefing links to."""
    names = _names_for(position)
    return [listed for listed in all_topics() if listed.id in names]


def of_other_games(position: Position) -> list[ListedTopic]:
    """Returns the other topics, if this is one of the shipped games that share their rules."""
    if not (position.game and position.game.is_shipped and position.pack.about.topics):
        return []
    names = _names_for(position)
    return [listed for listed in all_topics() if listed.id not in names]


def _names_for(position: Position) -> set[str]:
    names = set(position.pack.about.topics)
    if not unheard.is_waiting(position):
        for section in position.scene.notes:
            names.update(section.topics)
    return names


def _points(topic: Topic) -> list[str]:
    points = [topic.summary]
    for under_a_heading in topic.rules.values():
        points += under_a_heading
    return points + topic.doubts


def _excerpt(query: Query, listed: ListedTopic) -> str:
    if query.distance(listed.topic.title) == 0:
        return listed.topic.summary
    return min(_points(listed.topic), key=lambda point: query.distance(plain(point)))
