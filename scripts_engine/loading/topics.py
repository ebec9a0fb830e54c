"""The rules reference: topics in YAML files, one file for each part of a book."""

from pathlib import Path

from scripts_engine.errors import PackError, Where
from scripts_engine.expressions import Declaration, Id, Label
from scripts_engine.loading.loader import validate
from scripts_engine.source import parse_yaml, read_text, where_of
from scripts_engine.yaml_parser import YamlParser, yaml_events


class Topic(Declaration):
    title: Label
    summary: Label
    keywords: list[Label] = []
    rules: dict[str, list[Label]]  # points, under headings
    doubts: list[Label] = []


class TopicFile(Declaration):
    book: Label
    topics: dict[Id, Topic]


def load_topics(folder: Path, parser: YamlParser = yaml_events) -> dict[str, tuple[str, Topic]]:
    """Returns each topic, with the name of its book."""
    topics: dict[str, tuple[str, Topic]] = {}
    for path in sorted(folder.glob("*.yaml")):
        document = parse_yaml(read_text(folder, path), str(path), parser=parser)
        book = validate(TopicFile, document, Where(str(path), 1))
        for name, topic in book.topics.items():
            if name in topics:
                problem = f"`{name}` is given twice."
                raise PackError.at(where_of(name), problem, "Rename or remove one.")
            topics[str(name)] = book.book, topic
    return topics
