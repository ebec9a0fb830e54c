"""A campaign that comes back from another device, further on."""

import pytest

from tests.table import text
from tests.web.files import exported, from_file
from tests.web.playing import links, press

SAID = "This is a later export of a campaign that you already have."


@pytest.fixture
def elsewhere(table, other_gm):
    """The GM's campaign, as it goes on on another device."""
    return from_file(other_gm, exported(table)).play("lost")


def note(table, words):
    assert table.post("entries/1/note/", {"text": words}).status_code == 302


def test_a_later_export_says_so_and_its_offer_bins_only_the_older_one(gm, table, elsewhere):
    later = from_file(gm, exported(elsewhere))
    shown = later.get()
    assert SAID in text(shown)
    assert not table.campaign.binned

    [offer] = [address for address, words in links(shown) if words == "Delete the older copy"]
    assert "every step of this one, and 1 more step." in text(gm.get(offer))
    press(gm.get(offer), "Move this copy to the bin")
    assert (table.campaign.binned, later.campaign.binned) == (True, False)
    assert "You have no older copies" in text(gm.get(offer))


def test_an_export_with_only_a_new_note_is_later_too(gm, table, other_gm):
    elsewhere = from_file(other_gm, exported(table))
    note(elsewhere, "Bring the dice")
    assert SAID in text(from_file(gm, exported(elsewhere)).get())


def test_the_offer_says_what_only_the_older_one_has(gm, table, elsewhere, player):
    note(table, "Written since")
    offer = text(from_file(gm, exported(elsewhere)).get("older/"))
    assert "1 note is only in this copy." in offer
    assert "The guests of this copy will need a new invite." in offer


def test_one_that_was_played_on_meanwhile_is_not_called_older(gm, table, elsewhere):
    table.play("won")
    assert SAID not in text(from_file(gm, exported(elsewhere.play("undo", "won"))).get())


def test_the_same_export_an_earlier_one_and_another_gms_are_not_called_later(gm, table, other_gm):
    first = exported(table)
    assert SAID not in text(from_file(gm, first).get())
    later = exported(table.play("lost"))
    assert SAID not in text(from_file(gm, first).get())
    assert SAID not in text(from_file(other_gm, later).get())
