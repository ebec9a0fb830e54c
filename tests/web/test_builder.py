"""The line builder and its pages, used as a browser without scripts would use them."""

import re

import pytest
from django.urls import reverse

from scripts_engine.book import as_json
from tests.table import text
from tests.web.books import BookTable
from tests.web.builder_pages import Form, Page

ADD = "add:outcomes.0.do"
TEN_GOLD = (ADD, "kind:counter:gold", "pick:10")


@pytest.fixture
def table(gm):
    return BookTable.with_fields(gm).play("unlock scenario=1", "play scenario=1")


def winning(table):
    return Page(table, "finish").taps("outcome:Won")


def won_lines(table):
    return as_json(table.book.scenario("1").outcomes[0]).get("do")


def fact(table, key):
    return table.client.get(reverse("state", args=[table.id])).json()["facts"][key]


def test_no_outcome_is_chosen_for_the_group(table):
    page = Page(table, "finish")
    assert "save" not in Form(page.response.content.decode()).buttons
    assert table.client.post(page.address, {"do": "save"}).status_code == 422


def test_a_players_lines_are_played_and_kept_in_one_move_that_undo_does_not_forget(table):
    before = table.campaign.entry_count
    winning(table.player()).taps(*TEN_GOLD, ADD, "kind:unlock", "=2").save()
    assert won_lines(table) == [{"add": "gold", "by": 10}, {"unlock": "2"}]
    assert (fact(table, "track._gold"), table.campaign.entry_count) == (10, before + 1)
    table.post("undo/")
    assert fact(table, "track._gold") == 0
    assert "Gold goes from 0 to 10." in winning(table).text


@pytest.mark.parametrize(("taps", "kept"), [((), None), (("nothing",), [])])
def test_only_nothing_makes_an_outcome_with_no_lines_known(table, taps, kept):
    winning(table).taps(*taps).save()
    assert won_lines(table) == kept


def test_nothing_makes_a_section_known(table):
    Page(table, "read-section", section="7").taps("nothing").save()
    assert as_json(table.book.section("7"))["outcomes"] == [{"do": []}]


def test_lines_under_an_outcome_that_was_not_played_are_not_kept(table):
    winning(table).taps(*TEN_GOLD, "outcome:Lost").save()
    assert (won_lines(table), fact(table, "track._gold")) == (None, 0)


LINES = [
    ("kind:counter:gold slot:verb pick:subtract =12", {"subtract": "gold", "by": 12}),
    ("kind:counter:gold slot:verb pick:set pick:0", {"set": "gold", "to": 0}),
    ("kind:counter:gold slot:verb pick:set pick:from:week", {"set": "gold", "from": "week"}),
    ("kind:counter:xp slot:who pick:one pick:ask", {"add": "xp", "who": "one", "ask": True}),
    ("kind:counter:xp pick:ask:gold", {"add": "xp", "by": "gold", "ask": True}),
    ("kind:close =103.5", {"close": "103.5"}),
    ("kind:read =7.1 pick:now", {"read": "7.1"}),
    ("kind:read =41 pick:2 pick:week", {"read": "41", "in": 2, "of": "week"}),
    ("kind:item =Ford", {"add": "deeds", "item": "Ford"}),
    ("kind:item slot:verb pick:remove =Ford", {"remove": "deeds", "item": "Ford"}),
    ("kind:state =Ford pick:struck", {"set": "deeds", "item": "Ford", "to": "struck"}),
    ("kind:remind =Shuffle", {"remind": "Shuffle"}),
    ("kind:end =Peace", {"end": "Peace"}),
]
TESTS = [
    ("kind:counter:gold pick:3", {"field": "gold", "at_least": 3}),
    (
        "kind:counter:xp slot:who pick:every slot:verb pick:not-at_least pick:3",
        {"field": "xp", "at_least": 3, "not": True},
    ),
    ("kind:item slot:verb pick:not-in =Ford", {"field": "deeds", "has": "Ford", "not": True}),
    (
        "kind:item slot:verb pick:count =Ford pick:2",
        {"field": "deeds", "has": "Ford", "at_least": 2},
    ),
    ("kind:scenario =3 pick:had pick:Lost", {"scenario": "3", "had": "Lost"}),
    ("kind:section =9 pick:not-done", {"section": "9", "is": "done", "not": True}),
]


def test_each_kind_of_line_is_built_by_taps_and_opens_again(table):
    page = Page(table, "edit-passage", kind="scenario", number="1").taps("outcome:Won")
    for index, (taps, _line) in enumerate(LINES):
        page.taps(ADD, *taps.split(), f"edit:outcomes.0.do.{index}")
        assert "…" not in page.text
        page.taps("shut")
    page.save()
    assert won_lines(table) == [line for _taps, line in LINES]


def test_each_kind_of_test_is_built_by_taps_and_opens_again(table):
    page = Page(table, "edit-passage", kind="scenario", number="2")
    for index, (taps, _test) in enumerate(TESTS):
        page.taps("add:needs.all", *taps.split(), f"edit:needs.all.{index}")
        assert "…" not in page.text
        page.taps("shut")
    assert "Every character’s Experience is less than 3." in page.text
    page.taps("join:needs.any").save(title="The Pass")
    assert as_json(table.book.scenario("2").needs) == {"any": [test for _taps, test in TESTS]}
    assert table.book.scenario("2").title == "The Pass"


def test_a_field_is_made_on_the_spot(table):
    page = winning(table.player()).taps(ADD, "kind:counter")
    page.tap("make", **{"new-label": "Morale", "new-start": "3"}).taps("pick:2", ADD, "kind:value")
    page.tap("make", **{"new-label": "Sky", "new-kind": "choice", "new-options": "Fair, Foul"})
    page.taps("pick:Foul", ADD, "kind:draw").tap("make", **{"new-label": "Road"}).save()
    counter, choice, draw = won_lines(table)
    assert fact(table, f"track._{counter['add']}") == 5
    assert (choice["to"], f"_{draw['draw']}" in table.names) == ("Foul", True)


def test_a_shared_counter_leads_to_one_of_the_same_name_for_each_character(table):
    page = winning(table).taps(ADD, "kind:counter:gold")
    assert "The whole party shares Gold" in page.text
    page.taps("slot:field").tap("make", **{"new-label": "Gold", "new-per-seat": "on"})
    assert "The whole party shares" not in page.text
    page.taps("pick:10").save()
    (line,) = won_lines(table)
    facts = table.client.get(reverse("state", args=[table.id])).json()["facts"]
    each = [value for key, value in facts.items() if f"._{line['add']}" in key]
    assert (each, facts["track._gold"]) == ([10, 10], 0)
    assert "Last read" not in table.get().content.decode()


def test_a_half_entered_line_outlasts_a_reload_and_another_phones_tap(table):
    page = winning(table).taps(*TEN_GOLD, ADD, "kind:read", "=41")
    table.player().mark("track._gold", by=1)
    page.reload().taps("pick:now").save()
    assert won_lines(table) == [{"add": "gold", "by": 10}, {"read": "41"}]


def test_a_double_tap_adds_one_line(table):
    page = winning(table).taps(*TEN_GOLD)
    table.client.post(page.address, {"do": "pick:10"})
    page.save()
    assert fact(table, "track._gold") == 10


@pytest.mark.parametrize(("name", "taps"), [("finish", ["outcome:Won"]), ("read-section", [])])
def test_a_double_tap_on_save_counts_once_and_is_no_error(table, name, taps):
    page = Page(table, name, section="7").taps(*taps, *TEN_GOLD)
    shown = page.response
    page.save().response = shown
    page.save()
    assert fact(table, "track._gold") == 10


def test_a_line_for_this_time_only_keeps_its_place_and_is_not_kept(table):
    page = winning(table).taps(ADD, "kind:counter:gold", "slot:verb", "pick:set", "pick:3")
    page.taps(*TEN_GOLD, "edit:outcomes.0.do.0", "once").save()
    assert (won_lines(table), fact(table, "track._gold")) == ([{"add": "gold", "by": 10}], 13)


@pytest.mark.parametrize(("is_gm", "kept"), [(False, 10), (True, 5)])
def test_only_the_gms_change_to_a_known_outcome_is_kept(table, is_gm, kept):
    table.won("1", {"add": "gold", "by": 10})
    page = winning(table if is_gm else table.player())
    page.taps("show-lines", "edit:outcomes.0.do.0", "pick:5").save()
    assert (won_lines(table)[0]["by"], fact(table, "track._gold")) == (kept, 5)


def test_asked_numbers_outlast_the_builder_and_a_bad_one_loses_nothing(table):
    page = winning(table).taps(ADD, "kind:counter:xp", "pick:ask")
    page.tap(ADD, **{"amount.xp.wren": "6"}).taps("kind:unlock", "=2")
    assert page.tap("save", **{"amount.xp.aldous": "four"}).response.status_code == 422
    assert won_lines(table) is None
    page.save(**{"amount.xp.aldous": " 4 "})
    assert [fact(table, f"track.{seat}._xp") for seat in table.seats] == [6, 4]


def test_a_suggested_number_that_is_cleared_is_asked_for(table):
    table.won("1", {"add": "gold", "by": 4, "ask": True})
    assert winning(table).tap("save", **{"amount.gold": ""}).response.status_code == 422


def with_an_if(table):
    page = winning(table).taps(ADD, "kind:if", "kind:counter:gold", "pick:5")
    page.taps(f"{ADD}.0.then", "kind:counter:week", "pick:1")
    return page.taps(f"{ADD}.0.else", "kind:counter:week", "pick:2")


def test_an_if_that_another_phone_has_turned_is_stale_and_keeps_nothing(table):
    page = with_an_if(table)
    assert "Week goes from 0 to 2." in page.text
    table.player().mark("track._gold", by=5)
    assert page.tap("save").response.status_code == 409
    assert ("Week goes from 0 to 1." in page.text, won_lines(table)) == (True, None)
    page.save()
    assert fact(table, "track._week") == 1


def test_ones_own_mark_does_not_make_an_if_stale(table):
    page = with_an_if(table)
    table.mark("track._gold", by=5)
    page.save()
    assert fact(table, "track._week") == 1


def test_an_answer_that_turns_an_if_is_previewed_first(table):
    rich = {"if": {"all": [{"field": "gold", "at_least": 5}]}, "then": [{"unlock": "2"}]}
    page = winning(table.won("1", {"add": "gold", "ask": True}, rich))
    assert page.tap("save", **{"amount.gold": "7"}).response.status_code == 409
    assert "Unlock scenario 2." in page.text
    page.save()


def test_an_if_with_no_condition_is_not_saved(table):
    page = winning(table).taps(ADD, "kind:if", "shut").tap("save")
    assert (page.response.status_code, "no condition yet" in page.text) == (422, True)


def test_a_section_takes_a_question_and_warns_before_it_is_read_again(table):
    page = Page(table.player(), "read-section", section="R/1").taps("other")
    page.tap("add-outcome", question="Do you pay?", **{"new-outcome": "Pay"}).taps("other")
    page.tap("add-outcome", **{"new-outcome": "Refuse"})
    assert "read this section before" not in page.text
    page.taps("outcome:Pay", *TEN_GOLD).save()
    section = as_json(table.book.section("R/1"))
    assert section["question"] == "Do you pay?"
    assert section["outcomes"] == [
        {"label": "Pay", "do": [{"add": "gold", "by": 10}]},
        {"label": "Refuse"},
    ]
    assert "read this section before" in page.reload().text


def test_a_section_that_asks_nothing_is_read_at_once(table):
    Page(table, "read-section", section="7").taps(*TEN_GOLD).save()
    Page(table, "read-section", section="7").save()
    assert fact(table, "track._gold") == 20


def test_a_scenario_that_asks_at_its_start_begins_from_its_page(gm):
    table = BookTable.with_fields(gm).write("scenario", "1", start=[{"add": "gold", "ask": True}])
    Page(table.play("unlock scenario=1"), "start-scenario", scenario="1").save(
        **{"amount.gold": "3"}
    )
    assert fact(table, "track._gold") == 3


def test_a_broken_line_is_shown_as_broken_and_can_be_mended(table):
    page = winning(table.won("1", {"add": "gone", "by": 2}))
    assert "A broken line was left out." in page.text
    assert "This line is broken." in page.taps("show-lines").text
    page.taps("edit:outcomes.0.do.0", "pick:gold").save()
    assert won_lines(table) == [{"add": "gold", "by": 2}]


def test_a_player_is_shown_no_other_outcome_and_no_scenario_that_was_not_met(table):
    lost = {"label": "Lost", "do": [{"remind": "Burn the map"}]}
    table.write("scenario", "1", outcomes=[{"label": "Won", "do": [{"close": "X-77"}]}, lost])
    page = Page(table.player(), "finish")
    for button in ("outcome:Won", "show-lines", "edit:outcomes.0.do.0"):
        shown = page.taps(button).response.content.decode()
        assert "X-77" not in shown
        assert "Burn the map" not in shown


AN_IF = {
    "if": {"all": [{"field": "gold", "at_least": 10}]},
    "then": [{"remind": "Burn the map"}],
    "else": [{"remind": "Pay the toll"}],
}


def test_only_the_gm_is_shown_the_branch_that_the_group_does_not_take(table):
    page = winning(table.won("1", AN_IF).player())
    for button in ("show-lines", "edit:outcomes.0.do.0", "once"):
        assert "Burn the map" not in page.taps(button).response.content.decode()
        assert "Pay the toll" in page.text
    assert "Its lines are hidden." in page.text
    assert "Burn the map" in winning(table).taps("show-lines").text


def test_a_player_sees_inside_an_if_that_they_add_to_a_known_outcome(table):
    page = winning(table.won("1", AN_IF).player()).taps("show-lines", ADD, "kind:if")
    page.taps("kind:counter:gold", "pick:5", "add:outcomes.0.do.1.then", "kind:remind", "=Bow")
    assert "Bow" in page.text
    assert "Burn the map" not in page.text


def test_typed_words_stay_text(table):
    words = "<b>**x**</b> {gold} %(field)s"
    page = winning(table).taps(ADD, "kind:remind", f"={words}", "edit:outcomes.0.do.0")
    assert b"<b>**" not in page.response.content
    assert b"<b>x" not in page.response.content
    page.taps("shut").save()
    assert won_lines(table) == [{"remind": words}]


def test_two_people_who_enter_one_outcome_clash_and_see_the_other_version(table):
    page = Page(table, "edit-passage", kind="scenario", number="1").taps("outcome:Won", *TEN_GOLD)
    winning(table.player()).taps(ADD, "kind:counter:gold", "pick:3").save()
    assert page.tap("save").response.status_code == 409
    assert "Pat saved another version" in page.text
    assert "Add 3 to Gold." in page.text
    assert won_lines(table)[0]["by"] == 3
    page.taps("overrule").save()
    assert won_lines(table)[0]["by"] == 10


def test_edits_of_different_outcomes_are_both_kept(table):
    page = Page(table, "edit-passage", kind="scenario", number="1").taps("outcome:Lost")
    page.taps("add:outcomes.1.do", "kind:unlock")
    table.won("1", {"add": "gold", "by": 3}, author="Pat")
    page.taps("=9").save(label="Fled", skips_after="on")
    won, lost = map(as_json, table.book.scenario("1").outcomes)
    assert won["do"] == [{"add": "gold", "by": 3}]
    assert lost == {
        **{"label": "Fled", "id": "Lost", "do": [{"unlock": "9"}]},
        **{"stays_open": True, "skips_after": True},
    }


def test_editing_an_outcome_that_was_played_offers_the_repair(table):
    winning(table).taps(*TEN_GOLD).save()
    page = Page(table, "edit-passage", kind="scenario", number="1")
    page.taps("outcome:Won", "edit:outcomes.0.do.0", "pick:15").save()
    [offer] = table.client.get(page.response.url).context["offers"]
    preview = table.client.get(offer["address"])
    assert re.search("You are playing “ ?Scenario 1 ended: Won” again", text(preview))
    assert "You will be at" not in text(preview)
    fields = {
        "move": "finish",
        "revision": table.campaign.revision,
        **dict(preview.context["answers"]),
    }
    assert table.client.post(offer["address"].split("?")[0] + "?accept", fields).status_code == 302
    assert fact(table, "track._gold") == 15


def test_the_lines_for_after_every_scenario_are_edited_and_previewed(table):
    Page(table, "edit-after-scenario").taps(
        "add:after_scenario", "kind:counter:week", "pick:1"
    ).save()
    page = winning(table).taps(ADD, "kind:read", "=41", "pick:1")
    assert "Week goes from 0 to 1." in page.text
    assert "Section 41 will be ready to read." in page.text


@pytest.mark.parametrize(
    "button",
    ["add:outcomes.9.do", "add:title", "edit:outcomes.0.do.7", "join:start.3.if.any", "pick:1", ""],
)
def test_a_button_of_an_older_page_changes_nothing(table, button):
    page = winning(table).taps(*TEN_GOLD)
    assert table.client.post(page.address, {"do": button}).status_code in (302, 422)
    page.reload().save()
    assert won_lines(table) == [{"add": "gold", "by": 10}]


def test_changing_a_played_outcome_as_it_is_played_again_offers_the_repair(table):
    Page(table, "finish").taps("outcome:Lost", "add:outcomes.1.do", *TEN_GOLD[1:]).save()
    first_loss = table.campaign.head
    page = Page(table.play("play scenario=1"), "finish")
    page.taps("outcome:Lost", "show-lines", "edit:outcomes.1.do.0", "pick:5").save()
    [offer] = table.client.get(page.response.url).context["offers"]
    assert offer["entry"].number == first_loss
    page = Page(table.play("play scenario=1"), "finish").taps("outcome:Lost").save()
    assert page.response.url == table.url


def test_a_reason_in_the_preview_leads_to_its_step(table):
    step = table.mark("track._gold", by=5).campaign.head
    page = with_an_if(table.mark("track._week", by=1))
    assert re.findall(r"/entries/(\d+)/", page.response.content.decode()) == [str(step)]


def test_the_headings_have_the_games_own_words(table):
    table.post("book/words/", {"scenario_word": "Quest", "section_word": "Paragraph"})
    assert "End Quest 1" in Page(table, "finish").text
    assert "Read Paragraph 7" in Page(table, "read-section", section="7").text
    assert "Edit Quest 1" in Page(table, "edit-passage", kind="scenario", number="1").text


def test_removing_a_scenario_forgets_its_lines_and_keeps_what_was_played(table):
    winning(table).taps(*TEN_GOLD).save()
    Page(table, "edit-passage", kind="scenario", number="1").tap("forget")
    assert (won_lines(table), fact(table, "track._gold")) == (None, 10)
    assert table.state["scenarios"] == {"1": "done"}


def test_a_scenario_that_someone_has_just_changed_is_not_removed(table):
    page = Page(table, "edit-passage", kind="scenario", number="1")
    table.won("1", {"add": "gold", "by": 3}, author="Pat")
    assert page.tap("forget").response.status_code == 409
    assert won_lines(table) == [{"add": "gold", "by": 3}]


def test_a_tap_that_the_outbox_sends_again_counts_once(table):
    page = winning(table).taps(*TEN_GOLD, ADD, "kind:unlock")
    for _try in range(2):
        typed = {"do": "type", "typed": "2"}
        response = table.client.post(page.address, typed, headers={"Loremark-Tap": "1-2"})
        assert response["Loremark-Next"] == f"{page.address}#outcomes.0.do"
    page.reload().save()
    assert won_lines(table) == [{"add": "gold", "by": 10}, {"unlock": "2"}]


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("2,3", ["2", "3"]),
        ("101.5, R-7, 12 and 14, and 15", ["101.5", "R-7", "12", "14", "15"]),
        ("2 or 3", ["2 or 3"]),
        ("Act 1, Scene 2", ["Act 1, Scene 2"]),
    ],
)
def test_several_numbers_make_a_line_each(table, typed, numbers):
    winning(table).taps(ADD, "kind:unlock", f"={typed}").save()
    assert won_lines(table) == [{"unlock": number} for number in numbers]


def test_several_numbers_take_the_place_of_the_line_that_is_edited(table):
    page = winning(table).taps(ADD, "kind:read", "=7", "pick:now", *TEN_GOLD)
    page.taps("edit:outcomes.0.do.0", "slot:number", "=8, 9").save()
    assert won_lines(table) == [{"read": "8"}, {"read": "9"}, {"add": "gold", "by": 10}]


@pytest.mark.parametrize(
    ("typed", "problem"),
    [(", ".join(map(str, range(2, 33))), "30 lines at most"), (f"2, {'3' * 21}", "1 to 20")],
)
def test_too_many_numbers_or_too_long_a_one_add_no_line(table, typed, problem):
    page = winning(table).taps(ADD, "kind:close")
    assert "Put commas between several numbers." in page.text
    assert problem in page.tap("type", typed).text
    page.taps("=4").save()
    assert won_lines(table) == [{"close": "4"}]


def test_a_player_gives_a_scenario_its_title_as_they_start_it(table):
    winning(table).taps(ADD, "kind:unlock", "=2").save()
    player = table.player()
    Page(player, "start-scenario", scenario="2").save(title=" The  Pass ")
    assert table.book.scenario("2").title == "The Pass"
    again = Page(player, "start-scenario", scenario="2")
    assert "title" not in Form(again.response.content.decode()).fields


def test_editing_opens_at_an_outcome_only_if_the_group_has_played_it(table):
    table.won("1", {"add": "gold", "by": 10})
    assert "Add 10 to Gold" not in Page(table, "edit-passage", kind="scenario", number="1").text
    winning(table).save()
    assert "Add 10 to Gold" in Page(table, "edit-passage", kind="scenario", number="1").text
