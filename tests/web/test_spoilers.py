import html
from contextlib import suppress
from random import Random

import pytest

from campaigns.saves.position import Position
from scripts_engine import Key, PackError
from scripts_engine.expressions import plain
from scripts_engine.facts import printed_code
from tests.sweeps import sweep
from tests.table import GAMES, text
from tests.web.playing import (
    HTMX,
    SECRET,
    correct,
    links,
    move_at_random,
    press,
    start_at_random,
)

# Between them they match each secret of the game, without being one.
SEARCHES = ("secre", "s", "vault")


def crawl(table):
    """Every response that links lead to from the table, whole and as a fragment."""
    waiting = [table.url + path for path in ("", "state.json", "export/", "resume/", "news/")]
    waiting += [f"{table.url}tv/"]
    waiting += [f"{table.url}history/?taps=1"]
    waiting += [f"{table.url}search/?q={word}" for word in SEARCHES]
    waiting += ["/", "/new/gate/", "/new/gate/sheet/"]
    seen = set(waiting)
    while waiting:
        address = waiting.pop()
        yield table.client.get(address, headers=HTMX)
        yield (page := table.client.get(address))
        fresh = {at for at, _ in links(page) if at.startswith(table.url) and "/rules/" not in at}
        waiting += fresh - seen
        seen |= fresh


def spoilt(responses, secrets=(SECRET,)):
    return {
        (response.wsgi_request.path, secret)
        for response in responses
        for said in [html.unescape(response.content.decode())]
        for secret in secrets
        if secret in said
    }


@pytest.mark.parametrize("moves", [[], ["find"], ["find", "break", "won"], ["lost", "won", "hill"]])
def test_no_response_holds_a_word_of_what_was_not_reached(gate, moves):
    responses = list(crawl(gate.play(*moves)))
    assert f"{gate.url}facts/sticker.V1/" in {r.wsgi_request.path for r in responses}
    assert not spoilt(responses)


def test_what_has_been_reached_does_show(gate):
    paths = {path for path, _ in spoilt(crawl(gate.play("find", "won")))}
    assert {gate.url + path for path in ("", "sheet/", "export/", "map/", "history/")} <= paths
    assert {f"{gate.url}search/", f"{gate.url}tv/"} <= paths


def test_a_repairs_preview_gives_only_the_numbers_and_codes_of_where_it_leads(gate):
    gate.play("won", "dig", "hill")
    preview = press(gate.get("entries/2/insert/"), "Find the key")
    assert all(words in text(preview) for words in ("Scene 5", "Stick on V1", "Part 3"))
    assert not spoilt([preview, *crawl(gate)])


def test_a_refusal_names_nothing_that_was_not_reached(gate):
    refusals = [gate.send("loot"), gate.send("spin"), correct(gate, "sticker.V1", "7")]
    assert [response.status_code for response in refusals] == [422] * 3
    assert not spoilt(refusals)


@pytest.mark.parametrize("game", sweep(GAMES, quick=["darkness", "world-eater", "deadly-alliance"]))
def test_a_real_game_shows_no_title_or_sticker_before_it_is_reached(gm, game):
    table, player = start_at_random(gm, game, Random(game))
    for _ in range(3):
        paths = ("", "resume/", "history/", "map/", "facts/", "sheet/", "export/", "notes/", "tv/")
        assert not spoilt(map(table.get, paths), unreached(table, player.pack))
        for _ in range(4):
            move_at_random(table, player)


def unreached(table, pack):
    """The titles and labels still to come, but for those of things reached or now on offer."""
    entries = list(table.campaign.entries.all())
    met = {name for entry in entries for name in entry.read.split()}
    met |= {entry.changes["at"]["after"] for entry in entries if "at" in entry.changes}
    met |= {Key.parse(key).name for entry in entries for key in entry.changes}
    titles = [(name, part.title) for name, part in pack.parts.items()]
    titles += [(name, each.label) for name, each in pack.stickers.items() if printed_code(name)]
    scene = Position.load(table.campaign).scene
    for name, passage in pack.passages.items():
        with suppress(PackError):  # some can be worded only once they are reached
            titles.append((name, plain(passage.title(scene.scope))))
    to_choose = [line.title for note in scene.notes if note.style == "cards" for line in note.lines]
    known = " ".join(
        [pack.about.title, *to_choose, *(title for name, title in titles if name in met)]
    )
    return {title for _, title in titles if title not in known}
