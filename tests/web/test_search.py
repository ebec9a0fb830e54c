"""Search over one campaign."""

import re

import pytest

from campaigns.display.matching import Match, Query
from campaigns.display.search.results import FIRST_FEW
from tests.table import Table, text
from tests.web.books import BookTable
from tests.web.playing import SECRET, correct, links
from tests.web.sheets import Sheet

AS_YOU_TYPE = {"HX-Request": "true", "HX-Target": "results"}


def search(table, query, **more):
    return table.get("search/", data={"q": query, **more}, headers=AS_YOU_TYPE)


def found(table, query, **more):
    """Each source's results, as their title and text."""
    page = table.get("search/", data={"q": query, **more})
    return {
        group.source.name: [f"{r.item.title} {r.item.text}".strip() for r in group.results]
        for group in page.context["results"].groups
    }


def write(table, *notes):
    for note in notes:
        table.post(f"entries/{table.campaign.head}/note/", {"text": note})


SAME_WORDS = """
    defence/DEFENSE armour/armor favourites/favorites neutralised/neutralized paralyse/paralyze
    spectre/specter centred/centered traveller/traveler cancelled/canceled skilful/skillful
    grey/gray manoeuvre/maneuver artefact/artifact judgement/judgment battleaxe/battleax
    Zoë/zoe Zoe\u0308/ZOË Straße/STRASSE Søren/soren Łukasz/lukasz ΟΔΌΣ/οδος Ведьма/ВЕДЬМА
    Witch’s/witch witches/Witch keys/key
"""


@pytest.mark.parametrize(("one", "other"), [pair.split("/") for pair in SAME_WORDS.split()])
def test_case_accents_spelling_and_plurals_make_no_difference(one, other):
    assert Query(one).match(f"The {other}.") == Query(other).match(f"“{one}”") == Match.WHOLE_WORD


@pytest.mark.parametrize(("typed", "said"), [("four", "for"), ("filled", "filed"), ("?!", "?!")])
def test_different_words_stay_different(typed, said):
    assert Query(typed).match(said) == Match.NONE


@pytest.mark.parametrize(("typed", "said"), [("armou", "armour"), ("魔女 鍵", "この魔女の鍵")])
def test_half_a_word_matches_and_so_does_a_script_without_spaces(typed, said):
    assert Query(typed).match(said) == Match.START_OF_WORD


def test_whole_words_come_first_and_the_inside_of_a_word_is_a_last_resort(gate):
    write(gate, "A witch", "Witchcraft", "Passive switches")
    assert found(gate, "witch") == {"notes": ["A witch", "Witchcraft"]}
    assert found(gate, "craft") == {"notes": ["Witchcraft"]}
    assert found(gate, "witch passive") == {}


def test_a_note_is_found_as_text_and_leads_to_its_step(gate, viewer):
    write(gate.play("dig"), "<i>Aldous</i> takes **5%** of it")
    page = search(gate.play("dig"), "aldous")
    assert "&lt;i&gt;<mark>Aldous</mark>&lt;/i&gt; takes **5%** of it" in page.content.decode()
    assert [address for address, _ in links(page)] == [f"{gate.url}entries/2/"]


def test_no_match_says_so_and_the_query_stays_text(gate):
    page = gate.get("search/", data={"q": '"><script>xyzzy\0'})
    assert "No results for" in text(page)
    assert b"<script>xyzzy" not in page.content


def test_characters_fields_and_items_are_found(gm):
    sheet = Sheet.begin(gm, characters=["Zoë", "Wren"])
    sheet.mark(f"list.wren.{sheet.add('Favours', 'list', per_seat='true')}", add="Brass lantern")
    assert found(sheet, "zoe")["characters"] == ["Zoë"]
    assert found(sheet, "wren favors")["fields"] == ["Wren: Favours"]
    assert list(found(sheet, "lantern")) == ["items", "history"]
    assert f"{sheet.url}?open=seat.wren" in dict(links(search(sheet, "lantern")))


def test_a_groups_own_book_is_found_only_as_far_as_they_have_reached(gm):
    table = BookTable.with_fields(gm)
    table.write("scenario", "1", title="The Ford").write("scenario", "2", title="The Far Ford")
    table.play("unlock scenario=1", "play scenario=1")
    assert found(table, "ford")["book"] == ["Scenario 1: The Ford"]
    assert found(table, "far") == {}
    assert {gm.get(address).status_code for address, _ in links(search(table, "ford"))} == {200}


def test_an_edit_is_found_by_its_reason(gate):
    correct(gate, "sticker.K1", "1")
    assert list(found(gate, "map says so")) == ["history"]


def test_a_bosss_lines_carry_its_name(gm):
    table = Table.start(gm, "time-twist influence=5")
    [passive] = [line for line in found(table, "witch passive")["briefing"] if "+10 DMG" in line]
    assert passive.startswith("Purple Witch")
    assert "switches" not in text(search(table, "witch passive"))
    assert found(table, "defense") == found(table, "defence") != {}


def test_a_rule_is_found_by_its_heading_once_it_is_reached(gm):
    table = Table.start(gm, "deadly-alliance explorers=a,b,c,d trusting-at=7")
    assert found(table, "sentient malice") == {}
    table.play("launch to=crawling-deeps", *["draw-combat shading=none", "won"] * 3)
    table.play(*["draw-challenge", "end-challenge"] * 2, "enter")
    assert "briefing" in found(table, "sentient malice")


def test_only_what_has_been_reached_is_found_and_undo_takes_it_back(gate):
    everything = ("note", "ruling", "text", "power", "saying")
    assert found(gate, SECRET) == {}
    said = text(search(gate.play("find", "won"), SECRET))
    assert [word for word in everything if f"{SECRET} {word}" not in said] == []
    assert found(gate.play("undo"), SECRET) == {}


def test_nothing_that_follows_from_a_passage_is_found_until_it_is_read_aloud(gate):
    gate.play("find").post("reading-aloud/", {"on": "yes"})
    assert gate.play("won").campaign.reads_aloud
    assert found(gate, SECRET) == {}
    assert list(found(gate, "key in the mud")) == ["read"]
    gate.post("heard/", {"entry": 3, "passages": 1})
    assert {"briefing", "fields", "read"} <= found(gate, SECRET).keys()


def test_a_passage_read_twice_is_found_once_and_leads_to_its_last_reading(gate):
    page = search(gate.play("lost", "dig", "lost", "won"), "THROWN back")
    assert "found 1 result for" in text(page)
    assert [address for address, _ in links(page)] == [f"{gate.url}entries/4/"]


def test_this_games_rules_come_before_the_others_at_either_address(table):
    names = list(found(table, "banner"))
    assert names.index("rules") < names.index("other-rules")
    assert text(table.get("rules/", data={"q": "banner"})) == text(table.get("search/?q=banner"))


def test_a_long_list_of_results_is_cut_short_and_leads_to_the_rest(gate):
    write(gate, *[f"Clue {number}" for number in range(FIRST_FEW + 1)])
    assert len(found(gate, "clue")["notes"]) == FIRST_FEW
    assert re.search(r"\?q=clue&amp;in=notes", search(gate, "clue").content.decode())
    assert len(found(gate, "clue", **{"in": "notes"})["notes"]) == FIRST_FEW + 1


def test_the_pinned_note_leads_to_the_view_that_shows_it(gm):
    table = Table.start(gm)
    table.post("notes/", {"seen:pinned": "", "pinned": "Bring the teapot"})
    [group] = table.get("search/", data={"q": "teapot"}).context["results"].groups
    on_a_phone = table.get(group.results[0].item.path, headers={"User-Agent": "Mobi"})
    assert "Bring the teapot" in text(on_a_phone)
