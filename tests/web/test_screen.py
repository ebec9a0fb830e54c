"""The table's screen: its views, dock and drawers, used as a browser with no script would."""

import html
import re

import pytest
from django.utils.html import strip_tags

from tests.table import Table, markup, text
from tests.web.conftest import joined
from tests.web.playing import HTMX, Forms, install, press
from tests.web.siege import SIEGE

PHONE = {"User-Agent": "Mozilla/5.0 (iPhone) Mobile/15E148 Safari/604.1"}


@pytest.fixture
def siege(siege):
    siege.client.defaults["HTTP_USER_AGENT"] = PHONE["User-Agent"]
    return siege


def words_in(markup):
    return " ".join(html.unescape(strip_tags(markup)).split())


def follow(page, words):
    """Follows the last link that starts with these words. A drawer's links come last."""
    found = re.findall(r'<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>', page.content.decode(), re.DOTALL)
    hrefs = [href for href, inside in found if words_in(inside).startswith(words)]
    assert hrefs, f"No link says “{words}”: {text(page)}"
    return page.client.get(html.unescape(hrefs[-1]))


def part(page, opening, closing):
    return words_in(opening + page.content.decode().partition(opening)[2].partition(closing)[0])


def dock(page):
    return part(page, '<div class="moves">', "</section>")


def drawer(page):
    return part(page, "<dialog", "</dialog>") if "<dialog" in markup(page) else ""


def redrawn(page):
    """As a live update fetches it."""
    address = re.search(r'data-address="([^"]*)"', page.content.decode())[1]
    return page.client.get(html.unescape(address), headers=HTMX)


def test_a_phone_is_sent_one_view_and_a_laptop_all_three(siege):
    views = {"": "You play", "?view=briefing": "Hold until dawn", "?view=campaign": "The wagon"}
    siege.post("todo/", {"all": "yes"})
    laptop = text(siege.get(headers={"User-Agent": "Firefox"}))
    for query, words in views.items():
        page = text(siege.get(query))
        assert [each for each in views.values() if each in page] == [words]
        assert words in laptop


def test_a_view_with_nothing_in_it_has_no_tab_and_its_address_leads_to_now(siege):
    page = siege.play("won").get("?view=briefing")
    assert b'id="tab-campaign"' in page.content
    assert b'id="tab-briefing"' not in page.content
    assert "Where do you strike?" in text(page)


def test_now_is_in_the_order_in_which_it_is_needed(siege):
    page = text(siege.get())
    order = ["You find the Censer", "Lay the board", "You play", "Cards left", "The Ogre", "Wren"]
    assert sorted(order, key=page.index) == order


def test_a_passage_stays_whole_on_a_page_that_shows_it_and_folds_on_the_next(siege):
    watching = siege.get()
    marking = press(siege.get(), "Dread: add 1")
    assert "It is still warm." in text(marking)
    assert "It is still warm." in text(redrawn(watching))

    later = follow(follow(marking, "Briefing"), "Now")
    assert "It is still warm." not in text(later)
    assert "It is still warm." in drawer(follow(later, "Last read: Scene 1"))


def test_a_folded_passage_is_not_unfolded_by_undoing_a_mark(siege):
    siege.post("mark/", {"key": "track.pool", "by": 1})
    assert "It is still warm." not in text(press(siege.get(), "Undo"))


def test_a_passage_that_came_while_a_phone_was_on_another_view_waits_for_it(siege):
    elsewhere = siege.get("?view=campaign")
    siege.play("next-turn").post("mark/", {"key": "track.pool", "by": 1})
    assert "Last read" not in text(follow(redrawn(elsewhere), "Now"))


def test_the_set_up_bars_no_move_and_leaves_on_all_done(siege):
    page = press(press(siege.get(), "Lay the board"), "The gate")
    assert "Lay the board" in text(page)
    assert dock(page) == "Undo We have set up the table"
    assert part(page, '<div class="answers plain"', "</div>") == "End battle Next turn"
    page = press(page, "We have set up the table")
    assert "Lay the board" not in text(page)
    assert dock(page) == "Undo End battle Next turn"


def test_all_done_folds_the_passage_on_a_fresh_page_too_but_not_the_next_one(siege):
    siege.post("todo/", {"all": "yes"})
    assert "It is still warm." not in text(siege.get())
    assert "Last read" not in text(siege.play("next-turn").get())


def test_a_group_that_ticks_nothing_sees_only_what_the_last_move_asks(siege):
    page = siege.play("next-turn").get()
    assert "Place the ram." in text(page)
    assert "Lay the board" not in text(page)
    assert "Lay the board" in drawer(follow(page, "5 more"))


def test_a_warning_that_a_mark_brings_lies_below_all_that_can_be_marked(siege):
    siege.post("mark/", {"key": "track.ogre-hp", "to": 5})
    assert re.search("The Ogre.*Tamsin.*The Ogre reels", text(siege.get()))


def test_undo_names_what_it_takes_back_and_redo_is_then_offered(siege):
    page = press(siege.get(), "The Ogre, HP: subtract 1")
    assert dock(page).startswith("Undo The Ogre: HP −1")
    press(press(page, "Undo"), "Redo")
    assert siege.facts["track.ogre-hp"] == 209


def test_the_last_move_can_be_taken_back_from_under_its_marks(siege):
    page = press(siege.play("next-turn").get(), "Dread: add 1")
    press(follow(page, "Take back"), "Take back")
    assert (siege.facts["track.turn"], siege.facts["track.pool"]) == (1, 3)


def test_a_result_is_two_taps_even_with_a_warning(siege):
    asked = follow(siege.get(), "End battle")
    for words in ("Count the towers first.", "You lasted the night.", "This is only turn I."):
        assert words in drawer(asked)
    after = press(asked, "Won")
    assert "The wall holds" in text(after)
    assert not drawer(after)


@pytest.mark.parametrize("opener", ["End battle", "Dread"])
def test_a_drawer_outlasts_a_mark_but_not_its_battle(siege, opener):
    opened = follow(siege.get(), opener)
    siege.post("mark/", {"key": "track.gold", "by": 1})
    assert drawer(redrawn(opened))
    siege.play("lost")
    assert not drawer(redrawn(opened))


@pytest.mark.parametrize(
    "query", ["open=nothing", "open=seat.x", "open=move.strike", "key=track.doom", "read=%00"]
)
def test_an_address_that_names_nothing_here_gives_the_table(siege, query):
    page = siege.get(f"?{query}")
    assert "You play" in text(page)
    assert not drawer(page)


@pytest.mark.parametrize(("verb", "left"), [("Subtract", 70), ("Add", 130), ("Set to", 30)])
def test_the_pad_takes_adds_or_sets_and_then_closes(siege, verb, left):
    siege.post("mark/", {"key": "track.ogre-hp", "to": 100})
    page = press(follow(siege.get(), "HP"), verb, {"number": " 30 "})
    assert siege.facts["track.ogre-hp"] == left
    assert not drawer(page)


@pytest.mark.parametrize(
    ("verb", "typed", "why"),
    [("Subtract", "many", "whole number"), ("Set to", "999", "210"), ("", "30", "Set to or Add")],
)
def test_the_pad_stays_open_on_a_refusal_and_enter_picks_no_verb(siege, verb, typed, why):
    form = next(each for each in Forms(follow(siege.get(), "HP")).forms if "number" in each.fields)
    sent = next(sent for words, sent in form.buttons if words.strip().startswith(verb))
    page = siege.client.post(form.action, form.fields | sent | {"number": typed})
    assert why in drawer(page)
    assert f'value="{typed}"'.encode() in page.content
    assert siege.facts["track.ogre-hp"] is None


def test_ticks_choices_and_text_are_edited_where_they_stand(siege):
    page = press(press(siege.get("?view=campaign"), "The gate is open"), "Wild")
    page = press(page, "Save Motto", {"to": "<b>Hold</b>"})
    facts = siege.facts
    assert (facts["value.gate-open"], facts["value.stance"]) == (True, "wild")
    assert facts["value.motto"] == "<b>Hold</b>"
    assert b'value="&lt;b&gt;Hold' in page.content
    press(page, "The gate is open")
    assert siege.facts["value.gate-open"] is False


def test_a_text_that_someone_else_changed_first_is_refused_and_stays_typed(siege):
    page = siege.get("?view=campaign")
    siege.post("mark/", {"key": "value.motto", "to": "First"})
    refused = press(page, "Save Motto", {"to": "Second"})
    assert "Not saved" in text(refused)
    assert b'value="Second"' in refused.content


def test_lists_are_counted_struck_and_added_to(siege):
    page = press(press(siege.get("?view=campaign"), "Lamp oil: add 1"), "Rope")
    page = press(press(page, "Strike out The ferryman"), "Add to The log", {"add": "A debt"})
    facts = siege.facts
    assert (facts["list.wagon"], facts["list.wagon:lamp-oil"]) == (["Lamp oil", "Rope"], 2)
    assert facts["list.log:the-ferryman-owes-us"] == "struck"
    press(follow(page, "Rope"), "Remove from The wagon")
    assert siege.facts["list.wagon"] == ["Lamp oil"]


def test_a_checklists_square_takes_its_state_in_two_taps_and_a_range_can_be_added(siege):
    page = press(follow(siege.get("?view=campaign"), "14 locked"), "Won")
    assert "Sorties 1 won" in text(page)
    assert "14 won 15 locked" in text(page)
    several = siege.get("?open=list.sorties")
    assert "98 locked" in text(press(several, "Add these items", {"first": "96", "last": "98"}))


def test_a_seats_drawer_holds_all_its_facts_and_its_closed_card_sums_them_up(siege):
    opened = follow(siege.get(), "Wren")
    assert "Wren has sworn to hold." in drawer(opened)
    opened = press(press(opened, "Burning"), "Special spent")
    assert drawer(opened)
    assert "Wren Special spent burning" in text(siege.get())
    assert "Ash has sworn" in drawer(press(opened, "Save the name", {"to": "Ash"}))


def test_a_pad_opened_from_a_card_goes_back_to_it(siege):
    page = press(follow(follow(siege.get(), "Wren"), "Scars"), "Add", {"number": "2"})
    assert "Wren has sworn to hold." in drawer(page)


def test_a_folded_seat_is_put_away(siege):
    siege.post("mark/", {"key": "track.wren.scars", "to": 4})
    assert re.search("Aldous.*Tamsin.*Out of play ?1 Wren", text(siege.get()))


def test_notes_open_from_their_line_or_their_card(siege):
    page = siege.get()
    assert "They close on the weakest" in drawer(follow(page, "How they move and fight"))
    assert "It never flees." in drawer(follow(page, "The Ogre"))
    assert "It never flees." not in text(siege.get("?view=briefing"))


def test_a_seats_move_is_asked_in_a_drawer_which_a_refusal_keeps_open(siege):
    refused = press(follow(siege.get(), "Add a defender"), "Add a defender", {"called": "wren"})
    assert "already" in drawer(refused)
    assert "Oru" in text(press(refused, "Add a defender", {"called": "Oru"}))


def test_beside_a_typed_field_no_option_is_a_button_for_enter_to_press(siege):
    forms = Forms(follow(siege.get(), "More actions: Parley")).forms
    [parley] = [form for form in forms if form.fields.get("move") == ["parley"]]
    assert [sent for _, sent in parley.buttons] == [{}]


def test_a_main_move_with_many_options_is_one_button_on_the_dock(siege):
    page = siege.play("won").get()
    assert dock(page) == "Undo Won Read an omen"
    press(follow(page, "Read an omen"), "Wolf")
    assert siege.facts["track.doom"] == 4


def test_a_tile_is_its_button_unless_it_is_barred_or_warns(siege):
    page = siege.play("won").get()
    assert "Tower 4 +1 Gold Already yours" in text(page)
    assert "It is on fire." in drawer(follow(page, "3 Tower 3"))
    tiles = [form.fields["place"] for form in Forms(page).forms if "place" in form.fields]
    assert tiles == [["1"], ["2"]]


def test_dock_moves_that_do_not_all_fit_go_on_the_page_of_a_game_with_no_turns(gate):
    page = gate.get()
    assert dock(page) == "Undo Actions"
    press(page, "Won")
    assert gate.state["at"] == "part-2"


def test_what_was_typed_in_the_sheets_spaces_is_in_the_briefing(gate):
    gate.post("mark/", {"key": "blank.wounds::", "to": "Three"})
    assert "What you wrote down Edit what you wrote down Wounds Three" in text(gate.get())


def test_in_a_battle_they_go_together_under_one_button(gm, settings, tmp_path):
    install(settings, tmp_path, SIEGE.replace("rank: result", "rank: dock"))
    page = press(Table.start(gm, "gate").get(), "We have set up the table")
    assert dock(page) == "Undo More actions Won, Lost, Parley Next turn"
    assert "The wall holds" in text(press(follow(page, "More actions"), "Yes: Won"))


def test_the_screen_stays_awake_only_in_a_battle(siege):
    assert b"data-awake" in siege.get().content
    assert b"data-awake" not in siege.play("won").get().content


@pytest.mark.parametrize(
    "query", ["", "view=campaign", "open=end", "open=moves", "open=seat.wren", "key=track.pool"]
)
def test_a_viewer_sees_the_numbers_and_has_nothing_to_change_them_with(siege, query):
    page = siege.seen_by(joined(siege.campaign.viewer_key, "Viewer")).get(f"?{query}")
    assert "210" in text(page)
    usable = [form.action for form in Forms(page).forms if form.buttons]
    assert [action for action in usable if "/seat/" not in action] == []


def test_a_phones_own_seat_comes_first_on_that_phone_alone(siege):
    other = siege.seen_by(joined(siege.campaign.player_key, "Player"))
    page = follow(press(follow(siege.get(), "Settings"), "Tamsin"), "Back to the game")
    assert re.search("The Ogre.*Tamsin You.*Wren.*Aldous", part(page, '<ul class="cast"', "</ul>"))
    assert "Tamsin You" not in text(other.get())
    press(siege.get("settings/"), "Nobody")
    assert "Tamsin You" not in text(siege.get())


def test_a_seat_that_the_game_lacks_cannot_be_claimed(siege):
    assert "no such character" in text(siege.post("seat/", {"seat": "ogre"}))


def test_only_a_devices_own_news_sends_its_page_to_the_top(siege):
    def is_sent_up(response):
        return b'data-result="news"' in response.content

    assert not is_sent_up(siege.send("ring", headers=HTMX))
    assert is_sent_up(siege.send("next-turn", headers=HTMX))
    assert not is_sent_up(siege.get(headers=HTMX))
    assert is_sent_up(siege.post("todo/", {"all": "yes"}, headers=HTMX))


def test_a_set_up_that_read_nothing_is_not_called_the_last_move(gm):
    table = Table.start(gm, "any-game")
    assert "What just happened" not in text(table.get())
    assert "What just happened" in text(table.play("join name=Wren").get())


def tray(page):
    return part(page, '<div class="main-counters"', '<div class="moves">')


def test_a_battle_opens_on_its_goal_and_then_leaves_it_to_the_briefing(siege):
    assert re.search("Hold until dawn.*Lay the board", text(siege.get()))
    assert "Hold until dawn" not in text(press(siege.get(), "We have set up the table"))


def test_the_main_counters_are_on_the_dock_and_nowhere_else(siege):
    page = press(siege.get(), "We have set up the table")
    assert "Dread" in tray(page)
    assert markup(page).count('data-mark="track.pool"') == 1


def test_both_sides_of_a_duel_have_their_counter_on_the_dock(gm):
    table = Table.start(gm, "world-eater factions=demons,dvergar")
    table.play("choose option=more-units", "choose option=gas")
    table.post("todo/", {"all": "yes"})
    assert tray(table.get()).count("Kills") == 2


def test_where_no_hero_is_acting_or_chosen_every_heros_counter_is_on_the_dock(gm):
    table = Table.start(gm, "dark-star heroes=Mok,Ash,Lyssa act-rounds=1")
    table.play(*["next-turn"] * 6)
    table.post("todo/", {"all": "yes"})
    assert re.findall(r"(\w+) Damage", tray(table.get())) == ["Mok", "Ash", "Lyssa"]


def test_a_result_heads_the_page_and_hides_its_passages_until_they_are_opened(table):
    page = table.play("won").get()
    assert part(page, '<header class="triumph', "</header>") == "You won Scenario 1"
    readings = markup(page).partition('fresh readings">')[2].partition("</ol>")[0]
    closed = words_in(re.sub("</summary>.*?</details>", "", readings, flags=re.DOTALL))
    passages = [each for each in page.context["screen"].news.passages if each.label]
    assert passages
    for passage in passages:
        assert f"Read {passage.label}" in closed
        assert passage.title not in closed


def test_the_notice_of_an_undo_stays_dismissed_until_the_next_one(siege):
    page = siege.play("next-turn", "next-turn", "undo").get()
    address = re.search(r'class="dismiss" href="([^"]*)"', markup(page))[1]
    dismissed = siege.client.get(html.unescape(address))
    assert "Redo" in text(page)
    assert "Redo" not in text(redrawn(dismissed))
    assert "Redo" in text(press(dismissed, "Undo"))


def test_every_new_sticker_shows_though_older_things_are_still_to_do(gm):
    table = Table.start(gm, "world-eater factions=demons,dvergar")
    table.play("choose option=more-units", "choose option=gas", "won seat=demons")
    screen = table.get().context["screen"]
    lines = [line for group in screen.todo.groups for line in group.lines if line.code]
    new = [line for line in lines if line.id.partition("=")[0] in screen.news.entry.changes]
    assert new
    assert [line for line in screen.todo.next_lines if line.code] == new


def test_a_long_list_starts_folded_and_the_short_ones_do_not(siege):
    parts = markup(siege.get("?view=campaign")).split('<details class="folding"')[1:]
    [short] = [part for part in parts if "Add to The log" in part]
    [long] = [part for part in parts if "Sorties" in part]
    assert short.split(">")[0].endswith(" open")
    assert not long.split(">")[0].endswith(" open")
