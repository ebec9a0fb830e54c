"""Where a field, an item or a scenario is used, and the GM's list of the book's gaps."""

import pytest

from campaigns.display.book.gaps import gaps
from campaigns.saves.position import Position
from tests.table import markup, text
from tests.web.books import BookTable, game_file


@pytest.fixture
def table(gm):
    return BookTable.imported(gm).play("play scenario=1", "finish outcome=Won")


def test_a_player_sees_only_the_lines_that_were_reached(table):
    player = table.player()
    page = text(player.get("book/uses/?field=gold&unread=yes"))
    assert "Scenario 1 Won Add 10 to Gold." in page
    assert "Experience" not in page
    assert "7.1" not in page
    page = text(player.get("book/uses/?field=deeds&item=FORD+HELD"))
    assert "Add “Ford held” to Deeds." in page
    assert "Scenario 2 What it needs “Ford held” is in Deeds." in page
    assert "Remove" not in page
    assert "No line that you have reached" in text(player.get("book/uses/?field=deeds&item=Oath"))
    assert "Unlock scenario 2." in text(player.get("book/uses/?scenario=2"))


def test_an_unreached_scenario_is_answered_as_one_that_does_not_exist(table):
    player = table.player()
    answers = [player.get(f"book/uses/?scenario={number}&unread=yes") for number in (3, 77)]
    assert [each.url for each in answers] == [f"{table.url}book/uses/"] * 2
    assert player.get("book/gaps/").status_code == 403


def test_the_gm_may_see_every_line_under_the_if_that_holds_it(table):
    page = text(table.get("book/uses/?scenario=2&unread=yes"))
    assert "Section 7.1 What it does If Gold is at least 10: Otherwise: Close scenario 2." in page
    assert "After every scenario Add 1 to Week." in text(table.get("book/uses/?field=week"))
    assert "?field=gold" in markup(table.get("book/uses/"))
    assert "book/uses/?field=gold" in markup(table.get("fields/_gold/"))


def test_the_gaps_are_what_can_never_open_what_nothing_unlocks_and_what_is_unknown(gm):
    def done(number):
        return {"scenario": number, "is": "done"}

    def gold(**limit):
        return {"field": "gold", **limit}

    needs = {
        "possible": {"all": [gold(at_least=3), gold(at_most=3), done("either")]},
        "either": {"any": [done("shut"), gold(exactly=9)]},
        "too-high": {"all": [gold(at_least=10)]},
        "no-number": {"all": [gold(at_least=5), gold(at_least=2) | {"not": True}]},
        "both": {"all": [done("possible"), done("possible") | {"not": True}]},
        "after-shut": {"all": [done("shut")]},
        "too-late": {"all": [done("1") | {"not": True}]},
        "hen": {"all": [done("egg")]},
        "egg": {"all": [done("hen")]},
        "broken": {"all": [{"field": "gone", "at_least": 1}]},
    }

    def scenario(number, *lines, **parts):
        return {"number": number, "outcomes": [{"label": "Won", "do": list(lines)}], **parts}

    scenarios = [
        scenario("1", {"close": "shut"}, *({"unlock": each} for each in needs), unlocked=True),
        *(
            scenario(each, {"unlock": f"past-{each}"}, needs=needs[each])
            for each in ("possible", "hen")
        ),
        *(scenario(each, needs=needs[each]) for each in needs.keys() - {"possible", "hen"}),
        *(scenario(each) for each in ("shut", "past-hen", "alone")),
    ]
    fields = [{"id": "gold", "label": "Gold", "kind": "counter", "low": 0, "high": 9}]
    content = game_file(fields=fields, scenarios=scenarios, sections=[], after_scenario=[])
    table = BookTable.imported(gm, content).play("play scenario=1", "finish outcome=Won")
    found = [{gap.row.number for gap in part} for part in gaps(Position.load(table.campaign))]
    never = needs.keys() - {"possible", "either"} | {"shut"}
    assert found == [never, {"past-hen", "alone"}, {"past-possible"}]
    assert "Nobody has entered the lines for Won and Lost." in text(table.get("book/gaps/"))
