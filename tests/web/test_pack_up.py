from datetime import timedelta

import pytest
from django.db.models import F

from tests.table import Table, text
from tests.web.pictures import picture, send
from tests.web.playing import age, links

LINE = "Bring the <b> box"


@pytest.fixture
def quest(gm):
    return Table.start(gm, "time-twist influence=2", "add-heroes hero-1=Ash hp-1=55 hero-2=Birch")


def ash(table):
    return table.campaign.facts.get(key="seats").value[0]


def recap(table):
    return text(table.get("resume/"))


def test_the_recap_opens_on_how_the_table_was_left_and_then_sets_it_again(quest):
    quest.post("mark/", {"key": f"track.{ash(quest)}.hp", "to": 38})
    quest.post("mark/", {"key": f"list.{ash(quest)}.conditions", "add": "Bleeding"})
    quest.post("pack-up/", {"next": ash(quest), "line": LINE})
    page = recap(quest)
    in_order = [
        "Next to act: Ash",
        LINE,
        "Ash HP 38",
        "Bleeding",
        "Set the table",
        "What happened last time",
    ]
    assert sorted(in_order, key=page.index) == in_order
    assert "Birch HP not counted" in page


def test_a_start_that_nobody_touched_is_not_given_as_how_things_stand(quest):
    assert "How you left the game" not in recap(quest)
    assert "Ash HP not counted" in text(quest.get("pack-up/"))


def test_it_ends_by_offering_the_sheet_and_to_the_gm_the_export(table, player):
    def offered(table):
        page = table.client.get(table.post("pack-up/").url)
        return {address.removeprefix(table.url) for address, _ in links(page)}

    assert {"sheet/", "export/"} <= offered(table)
    assert "export/" not in offered(table.seen_by(player))


def test_sent_twice_it_is_stored_once(quest):
    fields = {"revision": quest.campaign.revision, "next": ash(quest), "line": LINE}
    assert [quest.post("pack-up/", fields).status_code for _ in range(2)] == [302, 302]
    assert quest.campaign.notes.count() == 1
    assert quest.campaign.revision == fields["revision"] + 1


def test_a_refusal_stores_nothing_and_keeps_what_was_typed(quest):
    revision = quest.campaign.revision
    late = {"revision": revision, "next": ash(quest), "line": LINE}
    response = quest.play("lost").post("pack-up/", late)
    assert (response.status_code, quest.campaign.notes.count()) == (409, 0)
    assert LINE in text(response)
    assert quest.post("pack-up/", {"next": "nobody"}).status_code == 422
    assert quest.post("pack-up/", {"next": ash(quest), "line": "x" * 2001}).status_code == 422
    assert "up-next" not in quest.facts


def test_who_is_next_lapses_once_play_goes_on_and_can_be_said_again(quest):
    quest.post("pack-up/", {"next": ash(quest)})
    assert quest.play("next-event").get("resume/").context["next_to_act"] == ""
    quest.post("pack-up/", {"next": ash(quest)})
    assert quest.get("resume/").context["next_to_act"] == "Ash"
    age(quest, timedelta(weeks=1))
    quest.post("mark/", {"key": f"track.{ash(quest)}.hp", "by": -1})
    assert quest.get("resume/").context["next_to_act"] == ""


def test_packing_up_next_morning_still_recalls_the_evening(quest):
    age(quest.play("next-event"), timedelta(hours=9))
    quest.post("pack-up/", {"next": ash(quest), "line": LINE})
    assert "next-event" in [each.entry.move for each in quest.get("resume/").context["moments"]]
    assert LINE in recap(quest)


def test_a_photo_says_when_play_has_gone_on_since(quest):
    send(quest, picture())
    quest.post("mark/", {"key": f"track.{ash(quest)}.hp", "to": 38})
    assert "changed since" not in recap(quest)
    assert "changed since" in recap(quest.play("next-event"))


def test_a_photo_says_so_after_only_marks_or_edits_of_a_log(quest):
    send(quest, picture())
    hp = f"track.{ash(quest)}.hp"
    assert "changed since" in recap(quest.play("place board=vault kind=altar square=E-3"))
    quest.play("undo").post("mark/", {"key": hp, "by": -1})
    assert "changed since" in recap(quest)
    quest.play("undo").campaign.photos.update(taken_at=F("taken_at") - timedelta(weeks=1))
    quest.post("pack-up/", {"next": ash(quest)})
    assert "changed since" not in recap(quest)
    quest.post("mark/", {"key": hp, "to": 38})
    assert "changed since" in recap(quest)


def test_nobody_is_asked_who_acts_next_between_battles(gm):
    table = Table.start(gm, "darkness faction=reborn nightfall-end=10")
    assert "Who acts next?" in text(table.get("pack-up/"))
    assert "Who acts next?" not in text(table.play("won").get("pack-up/"))
