"""Decks and bags: drawing, the piles, the to-do list, and that no card is lost or foretold."""

import re
from collections import Counter
from random import Random

import pytest

from campaigns.display.book.decks import all_decks
from campaigns.display.reasons import seal_of
from campaigns.forms.book_forms import read_cards
from campaigns.saves.position import Position
from campaigns.writes.game import play
from tests.table import markup, text
from tests.web import files
from tests.web.books import BookTable, game_file
from tests.web.conftest import joined

CARDS = ["R-1", "R-2", "R-3", "R-4"]
FIELDS = [
    {"id": "road", "label": "Road", "kind": "deck", "sections": True, "items": CARDS},
    {"id": "omens", "label": "Omens", "kind": "deck", "bag": True, "items": ["+1", "+1", "Skull"]},
    {"id": "gold", "label": "Gold", "kind": "counter"},
]
ROAD = "book/deck/?deck=road"
STARTING = {"road": CARDS, "omens": ["+1", "+1", "Skull"]}


@pytest.fixture
def table(gm):
    won = {"label": "Won", "do": [{"draw": "road"}, {"draw": "road"}, {"draw": "omens"}]}
    scenarios = [{"number": "1", "unlocked": True, "outcomes": [won]}]
    content = game_file(fields=FIELDS, scenarios=scenarios, sections=[], after_scenario=[])
    return BookTable.imported(gm, content)


def deck_of(table, deck_id):
    return next(each for each in all_decks(Position.load(table.campaign)) if each.id == deck_id)


def piles(table, deck_id="road"):
    found = deck_of(table, deck_id).piles.items()
    return {state: [card.name for card in cards] for state, cards in found if cards}


def draws(table):
    return [
        answers["card"]
        for answers in table.campaign.live_branch.filter(move="draw").values_list(
            "answers", flat=True
        )
    ]


def test_a_drawn_card_leads_to_its_section(table):
    assert "Road 4 cards are left." in text(table.get("?view=campaign"))
    now = table.play("draw deck=road card=r-2").get()
    assert "You drew R-2 from Road. 3 cards are left. Read section R-2" in text(now)
    assert "We drew a different card" in text(now)
    assert "You drew R-2 from Road. 3" not in text(table.play("read section=R-2").get())


def test_a_deck_needs_no_book(gm):
    table = BookTable.begin(gm)
    deck = table.add("Loot", "deck", items="Gem").removeprefix("_")
    assert "Draw a card" in text(table.get())
    assert "The next draw shuffles the discards back in." in text(
        table.play(f"draw deck={deck}").get()
    )


def test_a_player_changes_the_drawn_card_and_later_marks_stay(table):
    table.play("draw deck=road card=R-2").mark("track._gold", by=3)
    player = table.player()
    offered = re.findall(r'name="instead" value="([^"]*)"', markup(player.get(f"{ROAD}&different")))
    assert offered == ["R-1", "R-3", "R-4"]
    assert player.post(ROAD, {"instead": " "}).status_code == 422
    player.sent(ROAD, {"instead": "R-4"})
    assert piles(table) == {"in-deck": ["R-1", "R-2", "R-3"], "discarded": ["R-4"]}
    assert (table.state["due"], table.facts["track._gold"]) == (["R-4"], 3)


def test_a_draw_that_the_page_did_not_show_is_not_changed(table):
    seen = table.play("draw deck=road card=R-2").campaign.revision
    table.play("draw deck=road card=R-3")
    assert table.post(ROAD, {"instead": "R-4", "revision": seen}).status_code == 409
    assert draws(table) == [["R-2"], ["R-3"]]


def test_several_cards_move_in_one_step_and_a_card_is_shuffled_in_once(table):
    table.sent(ROAD, {"cards": ["_0", "_2"], "pile": "removed"})
    assert "Road: R-1 and R-3 are now removed" in text(table.get("history/?taps=1"))
    table.sent(ROAD, {"add": "r-1\r\n\r\n R-9 \nR-2"})
    assert piles(table) == {"in-deck": ["R-1", "R-2", "R-4", "R-9"], "removed": ["R-3"]}
    assert piles(table.play("undo", "undo")) == {"in-deck": CARDS}
    assert "Tick one or more first." in text(table.post(ROAD, {"pile": "removed"}))
    refused = table.post(ROAD, {"add": "\n".join(f"N-{n}" for n in range(31))})
    assert "Add up to 30 at a time" in text(refused)
    assert "N-30" in text(refused)


def test_a_draw_settles_one_line_of_the_to_do_list_until_it_is_undone(table, gm):
    def owed(table):
        return re.findall(
            r"deck=(\w+)&amp;enter=yes", markup(table.get("?open=todo")).partition("<dialog")[2]
        )

    table.play("draw deck=road", "play scenario=1", "finish outcome=Won")
    assert owed(table) == ["road", "road", "omens"]
    assert owed(table.play("draw deck=road")) == ["road", "omens"]
    assert owed(files.from_file(gm, files.exported(table))) == ["road", "omens"]
    assert owed(table.play("undo")) == ["road", "road", "omens"]


def test_the_sheet_prints_where_each_card_is(table):
    sheet = text(table.play("draw deck=road card=R-2").get("sheet/"))
    assert "R-1: in the deck R-2: discarded" in sheet


def test_a_viewer_sees_a_deck_and_cannot_change_it(table, other_gm):
    viewer = table.seen_by(joined(table.campaign.viewer_key, "Vi"))
    assert "Draw a card" not in text(viewer.get()) + text(viewer.get(ROAD))
    assert viewer.post(ROAD, {"add": "R-9"}).status_code == 403
    assert table.seen_by(other_gm).get(ROAD).status_code == 404


def random_step(rng, table, expected):
    """Makes one step, and returns the piles that a plain reading of the rules gives for it."""
    deck_id = rng.choice(["road", "road", "omens"])
    after = {name: Counter(cards) for name, cards in expected.items()}
    cards, page = after[deck_id], f"book/deck/?deck={deck_id}"

    def move(name, source, target):
        cards[name, source] -= 1
        cards[name, target] += 1

    def take_discards_back():
        for name, state in list(cards.elements()):
            if state == "discarded":
                move(name, state, "in-deck")

    action = rng.choice(["draw", "draw", "draw", "move", "shuffle"])
    if action == "draw" and deck_of(table, deck_id).drawable:
        table.play(f"draw deck={deck_id}")
        [drawn] = draws(table)[-1]
        if all(state != "in-deck" for _name, state in cards.elements()):
            take_discards_back()
        assert cards[drawn, "in-deck"] > 0
        if deck_id == "road":
            move(drawn, "in-deck", "discarded")
    elif action == "shuffle":
        table.sent(page, {"shuffle": "yes"})
        take_discards_back()
    else:
        held = [
            (state, card) for state, pile in deck_of(table, deck_id).piles.items() for card in pile
        ]
        source, card = rng.choice(held)
        target = rng.choice(["in-deck", "discarded", "removed"])
        table.sent(page, {"cards": card.id, "pile": target})
        move(card.name, source, target)
    return {name: +cards for name, cards in after.items()}


def counted(table):
    return {
        deck_id: Counter(
            (name, state) for state, names in piles(table, deck_id).items() for name in names
        )
        for deck_id in STARTING
    }


@pytest.mark.parametrize("seed", range(3))
def test_no_card_is_lost_or_doubled_through_draws_undo_repair_and_export(
    table, gm, seed, monkeypatch
):
    rng = Random(seed)
    monkeypatch.setattr(play, "DICE", Random(seed))
    first = table.mark("track._gold", by=1).campaign.head
    expected = {first: counted(table)}  # by entry
    for _turn in range(25):
        head = table.campaign.head
        if head != first and rng.random() < 0.2:
            table.play("undo")
        else:
            after = random_step(rng, table, expected[head])
            assert expected.setdefault(table.campaign.head, after) == after
        assert counted(table) == expected[table.campaign.head]

    last, drawn = counted(table), draws(table)
    assert drawn
    table.sent(f"entries/{first}/drop/?accept", {})
    assert (counted(table), draws(table), table.facts["track._gold"]) == (last, drawn, 0)
    assert counted(files.from_file(gm, files.exported(table))) == last
    assert counted(files.from_code(gm, files.save_code(table))) == last

    # Without a draw, later steps may no longer fit. Even so, each card is in one pile.
    table.sent(
        f"entries/{table.campaign.live_branch.filter(move='draw')[0].number}/drop/?accept", {}
    )
    for deck_id, names in STARTING.items():
        assert sorted(name for name, _state in counted(table)[deck_id].elements()) == names


def test_nothing_stored_or_shown_decides_the_next_card(table, gm, monkeypatch):
    """Each card that is left can come next, from one and the same campaign, export or code."""
    table.play("draw deck=road card=R-2")
    copies = [
        files.from_file(gm, files.exported(table)),
        files.from_code(gm, files.save_code(table)),
    ]
    for each in (table, *copies):
        came = set()
        for seed in (0, 1, 5):
            monkeypatch.setattr(play, "DICE", Random(seed))
            came.update(draws(each.play("draw deck=road"))[-1])
            each.play("undo")
        assert came == {"R-1", "R-3", "R-4"}


def test_no_page_export_or_code_is_made_by_drawing_ahead(table, monkeypatch):
    dice = Random(0)
    monkeypatch.setattr(play, "DICE", dice)
    untouched = dice.getstate()
    for path in ("", "?view=campaign", ROAD, "sheet/", "export/", "state.json"):
        page = table.get(path).content.decode().replace("enter R-1..R-30", "")  # a fixed hint
        assert len({len(re.findall(rf"\b{card}\b", page)) for card in CARDS}) == 1, path
    assert dice.getstate() == untouched


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("R-08..r-10", ["R-08", "R-09", "R-10"]),
        ("R-9 … 10\n\n Wolf ", ["R-9", "R-10", "Wolf"]),
        ("3...1", ["1", "2", "3"]),
        ("R-1..T-2\n7.1", ["R-1..T-2", "7.1"]),
        ("S1-s3\nR-9 – R-10", ["S1", "S2", "S3", "R-9", "R-10"]),
        ("1-3\nR-1-3\nS1-T3", ["1-3", "R-1-3", "S1-T3"]),
        ("+1, +1, -2\nS1..S2, S7", ["+1", "+1", "-2", "S1", "S2", "S7"]),
        ("Yes, but\n1,000 coins", ["Yes, but", "1,000 coins"]),
    ],
)
def test_a_run_of_cards_is_typed_by_its_ends(typed, names):
    assert read_cards(typed) == names


def test_cards_that_are_shuffled_in_together_are_one_line_of_history(table):
    table.sent(ROAD, {"add": "R-11..R-22"})
    history = text(table.get("history/"))
    assert "Road: added 12 items, from R-11 to R-22" in history
    assert "R-15" not in history


def test_a_deck_is_not_also_among_the_lists_and_its_page_leads_to_its_items(table):
    assert "Add to Road" not in markup(table.get("?view=campaign"))
    items = "?view=campaign&open=list._road"
    assert items.replace("&", "&amp;") in markup(table.get(ROAD))
    assert "R-4" in text(table.get(items))


@pytest.mark.parametrize(
    ("label", "seal"),
    [("Section R-3", "R-3"), ("Section S3", "S3"), ("Script 17", "17"), ("Chapter12", "12")],
)
def test_a_cards_seal_keeps_its_prefix(label, seal):
    assert seal_of(label) == seal
