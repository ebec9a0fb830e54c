"""The rules reference."""

import re

import pytest

from campaigns.catalogue import library
from tests.table import GAMES, Table, text
from tests.web.playing import GATE, install

AS_YOU_TYPE = {"HX-Request": "true", "HX-Target": "results"}


def hits(response):
    return re.findall(r'href="[^"]*/rules/([^/"]+)/"', response.content.decode())


def search(client, query, **options):
    return client.get("/rules/", {"q": query}, **options)


def test_every_topic_is_listed_and_opens_with_its_doubts(gm):
    assert hits(search(gm, "")) == list(library.topics())
    for name, (book, topic) in library.topics().items():
        page = text(gm.get(f"/rules/{name}/"))
        assert topic.title in page
        assert book in page
        assert ("Where the book is unclear" in page) == bool(topic.doubts)


@pytest.mark.parametrize(
    "typed", ["CHI BATTLE", " chí  bättle ", "Chi\u0301-Battle", "“chi battle”?", "battle, chi"]
)
def test_case_accents_and_punctuation_make_no_difference(gm, typed):
    found = hits(search(gm, typed))
    assert found == hits(search(gm, "chi battle"))
    assert "Chi Battle" in library.topics()[found[0]][1].title


def test_half_a_word_finds_it_and_titles_come_first(gm):
    titled = [
        "caval" in library.topics()[name][1].title.lower() for name in hits(search(gm, "cava"))
    ]
    assert titled[0]
    assert titled == sorted(titled, reverse=True)


def test_at_a_table_this_games_topics_are_listed_first(table):
    ours = library.find("darkness").pack.about.topics
    listed = hits(table.get("rules/"))
    assert set(ours) <= set(listed[: len(listed) // 2])
    assert sorted(listed) == sorted(library.topics())


def test_typing_fetches_the_results_alone(gm, table):
    for address in ("/rules/", table.url + "rules/"):
        fragment = gm.get(address, {"q": "shrine"}, headers=AS_YOU_TYPE)
        assert hits(fragment) == hits(gm.get(address, {"q": "shrine"})) != []
        assert b"<form" not in fragment.content
        assert "HX-Request" in fragment["Vary"]


def test_no_match_says_so_and_the_query_stays_text(gm):
    response = search(gm, '"><script>xyzzy\0')
    assert "No results for" in text(response)
    assert b"<script>xyzzy" not in response.content


def test_an_unknown_topic_is_not_found(gm, table):
    assert gm.get("/rules/chess/").status_code == table.get("rules/chess/").status_code == 404


@pytest.mark.parametrize("game", GAMES)
def test_every_topic_that_a_pack_names_exists(game):
    pack = library.find(game).pack
    named = {topic for each in (pack.about, *pack.notes.values()) for topic in each.topics}
    assert named <= library.topics().keys()


def test_a_briefings_links_open_for_a_viewer_and_lead_back(table, viewer):
    watching = table.seen_by(viewer)
    linked = set(hits(watching.get()))
    assert linked
    for name in linked:
        assert "Back to the game" in text(watching.get(f"rules/{name}/"))


def test_with_nothing_typed_each_book_is_one_fold(gm):
    books = {book for book, _ in library.topics().values()}
    assert search(gm, "").content.count(b"<details") == len(books)
    assert b"<details" not in search(gm, "shrine").content


def test_an_own_pack_lists_only_the_topics_that_it_names(gm, settings, tmp_path):
    install(settings, tmp_path, GATE.replace("The Gate}", "The Gate, topics: [cavalry]}"))
    assert hits(Table.start(gm, "gate").get("rules/")) == ["cavalry"]
