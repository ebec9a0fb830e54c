"""Every word of ours that a player reads goes through gettext."""

import re
from html.parser import HTMLParser

import pytest
from django.conf import settings
from django.template.base import Lexer, TokenType

from campaigns.catalogue import library
from scripts_engine.translation import messages_in
from tests import pages, pseudo_language
from tests.table import Table
from tests.web.books import BookTable
from tests.web.builder_pages import Page
from tests.web.conftest import signed_in

READ_ATTRIBUTES = {"alt", "aria-label", "placeholder", "title", "data-move", "data-working"}
NOT_READ = {"script", "style", "textarea", "code"}
# Names, codes and addresses, the id of the pack, and an attribute that a partial holds.
NAMES = re.compile(r"Loremark|LOREMARK-\S+|https?://\S+|\bUTC\b|\bgate\b|data-\S+")
# A partial or a block that is drawn inside a tag, and so has no tag of its own.
ATTRIBUTES_ONLY = re.compile(
    r'\{% (partialdef|block) \w+ %\}(?:(?!\{% end\1)[^<])*="[^<]*?\{% end\1 %\}'
)
TEMPLATE_FOLDERS = [
    settings.ASSETS_DIR / "templates",
    settings.ASSETS_DIR / "campaigns" / "pocket" / "templates",
]


class LatinText(HTMLParser):
    """Collects the text with Latin words in it, except in elements that have their own `lang`."""

    def __init__(self, markup):
        super().__init__()
        self.found, self.skipped_tag = [], None
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in READ_ATTRIBUTES:
                self.handle_data(value or "")
        has_language = tag != "html" and "lang" in dict(attributes)
        if not self.skipped_tag and (tag in NOT_READ or has_language):
            self.skipped_tag = tag

    def handle_endtag(self, tag):
        if tag == self.skipped_tag:
            self.skipped_tag = None

    def handle_data(self, data):
        if not self.skipped_tag and re.search("[A-Za-z]{2}", NAMES.sub("", data)):
            self.found.append(" ".join(data.split()))


def literal_markup(source):
    """Returns a template's own text, without its tags, comments and translated blocks."""
    kept, closing = [], None
    for token in Lexer(ATTRIBUTES_ONLY.sub("", source)).tokenize():
        tag = token.contents.split()[0] if token.token_type == TokenType.BLOCK else ""
        if closing:
            closing = None if tag == closing else closing
        elif tag in ("blocktranslate", "comment"):
            closing = f"end{tag}"
        else:
            kept.append(token.contents if token.token_type == TokenType.TEXT else " ")
    return "".join(kept)


def first_places(found):
    """Returns a line for each text, with the first place where it was found."""
    places = {text: place for place, texts in reversed(found.items()) for text in texts}
    return "\n".join(f"{place}: {text}" for text, place in places.items())


def test_the_check_finds_unmarked_text_and_attributes():
    source = '<p title="Tip">{% translate "Yes" %} {{ name }} and more</p><i lang="en">Error</i>'
    assert LatinText(literal_markup(source)).found == ["Tip", "and more"]


def test_the_pseudo_language_is_longer_and_keeps_placeholders():
    english = "You last played <b>%(title)s</b> on a dark and stormy evening in the old tower."
    translated = pseudo_language.translated(english)
    assert LatinText(translated % {"title": "Ferry"}).found == ["Ferry"]
    assert len(translated) - len(english) >= 0.4 * len(english.replace("<b>%(title)s</b>", ""))


def test_no_template_has_unmarked_text():
    found = {}
    for folder in TEMPLATE_FOLDERS:
        for path in folder.rglob("*.html"):
            markup = literal_markup(path.read_text(encoding="utf-8"))
            found[str(path.relative_to(settings.ASSETS_DIR))] = LatinText(markup).found
    unmarked = first_places(found)
    assert not unmarked, unmarked


def shipped_text():
    """Returns the words of the shipped packs and the rules reference, which are in English."""
    files = (settings.ASSETS_DIR / "fixtures").rglob("*.yaml")
    return " ".join(" ".join(path.read_text(encoding="utf-8") for path in files).split())


@pytest.fixture
def game(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    library.games()  # loaded in English, since later tests share them
    pseudo_language.write_pack(tmp_path)
    pseudo_language.install(monkeypatch.setattr)
    gm = signed_in("Гм")
    Table.start(gm, "gate").post("delete/")
    return Table.start(gm, "gate", *pseudo_language.MOVES)


def test_no_page_has_unmarked_text(game):
    english, found = shipped_text(), {}
    for path in pages.every_page("gate", "part-2", game.url):
        response = game.client.get(path)
        assert response.status_code == 200, path
        typed = response.wsgi_request.GET.get("q")  # a search shows its query
        found[path] = [text for text in LatinText(response.content.decode()).found if text != typed]
        if path in pages.WITH_SHIPPED_TEXT:
            found[path] = [text for text in found[path] if text not in english]
    unmarked = first_places(found)
    assert not unmarked, unmarked


def test_no_page_of_a_book_has_unmarked_text(game):
    table = BookTable.imported(game.client, pseudo_language.game_file()).play(
        *pseudo_language.BOOK_MOVES
    )
    found = {path: table.get(path) for path in pages.BOOK}
    ending = Page(table, "finish").taps("outcome:Won")
    found["the preview"] = ending.response
    for button in ("show-lines", "add:outcomes.0.do", "kind:counter:gold"):
        found[button] = ending.taps(button).response
    assert {response.status_code for response in found.values()} == {200}
    of_the_pack = {message[0] for message in messages_in(library.find("any-game").pack)}
    for place, response in found.items():
        texts = LatinText(response.content.decode()).found
        parts = {part for text in texts for part in re.split("[:,] ", text)} - of_the_pack
        found[place] = [part for part in parts if re.search("[A-Za-z]{2}", part)]
    unmarked = first_places(found)
    assert not unmarked, unmarked


def test_no_refusal_has_unmarked_text(game):
    refused = [
        game.client.post("/import/"),
        game.client.post("/import/", {"code": "1234"}),
        game.client.post("/code/", {"code": "LOREMARK-2-1"}),
        game.client.get("/campaigns/0/"),
        game.post("manage/", {"title": ""}),
        game.post("manage/", {"title": "1" * 2000}),
        game.post("fields/", {"label": "Ж", "kind": "counter", "start": "?"}),
        game.post("fields/", {"label": "Ж", "kind": "choice", "options": "Ж" * 2000}),
        game.post("layout/"),
        game.post("photos/"),
    ]
    assert all(response.status_code >= 400 for response in refused)
    found = {index: LatinText(each.content.decode()).found for index, each in enumerate(refused)}
    unmarked = first_places(found)
    assert not unmarked, unmarked
