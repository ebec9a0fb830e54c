"""Campaigns played by taps on a phone, as a group would."""

import re

from playwright.sync_api import expect

from tests.browser import games
from tests.browser.device import UNREACHABLE
from tests.browser.drawers import answer, end

WON = re.compile("^Won")


def begin_darkness(gm):
    gm.visit("/").tap(gm.page.locator("a[href='/new/darkness/']"))
    gm.find("radio", "Reborn").check()
    gm.find("spinbutton", "Nightfall").fill("10")
    gm.find("textbox", "title").fill("Tuesdays")
    gm.tap("Begin").stay()


def finish_darkness(gm):
    """From the choice that opens Scenario 2."""
    end(gm.tap("Attack now"), "Won")
    while gm.state["at"] == "scenario-3" and "won" not in gm.state["moves"]:
        gm.tap(re.compile("^(Conquer|Impostor|Void)"))
    end(gm, "Won")
    while "conquer" in gm.state["moves"]:
        gm.tap("Conquer")
    end(end(gm, "Won"), "Won")
    expect(gm.find("link", "Play again")).to_be_visible()
    assert gm.state["ending"]


def test_darkness_from_the_shelf_to_an_ending_with_a_loss_an_undo_and_a_restart(lone_gm, device):
    gm = lone_gm
    gm.expect_errors(UNREACHABLE)
    begin_darkness(gm)
    end(gm, "Lost").tap("Carry on")
    assert gm.facts["track.nightfall"] == 1
    gm.tap("Undo")
    assert gm.facts["track.nightfall"] == 0
    end(gm.tap("Fight again"), "Won")
    expect(gm.main).to_contain_text("Script 17")
    before = gm.state

    gm.server.kill()
    fresh = device(gm.server.start()).sign_in().visit("/").follow("Resume Tuesdays").stay()
    assert fresh.state == before
    expect(fresh.title).to_have_text("Into the Breach")
    finish_darkness(fresh)


def test_darkness_with_javascript_off(device):
    gm = device(java_script_enabled=False).sign_in()
    begin_darkness(gm)
    end(end(gm, "Lost").tap("Undo").tap("Redo").tap("Fight again"), "Won")
    finish_darkness(gm)


def test_world_eaters_territory_is_taken_by_taps_and_its_battles_come_up_in_order(gm):
    gm.start(games.TERRITORY)
    for seat, location in [("Chapter", 2), ("Dvergar", 5), ("Chapter", 6), ("Dvergar", 6)]:
        expect(gm.find("heading", re.compile(f"Where.*{seat}"))).to_be_visible()
        gm.tap(re.compile(rf"^{location}\b"))
    expect(gm.main).to_contain_text("Crystal crater")
    end(gm, "Dvergar")
    expect(gm.find("button", "6 Crystal crater")).to_contain_text("Dvergar")

    for location in (5, 1):
        gm.tap(re.compile(rf"^{location}\b"))
    for winner in ("Chapter", "Dvergar"):
        end(gm, winner)
    tapped = gm.facts
    gm.start(games.TERRITORY).play(
        "attack location=2; attack location=5; attack location=6; attack location=6;"
        "won seat=dvergar; attack location=5; attack location=1; won seat=chapter; won seat=dvergar"
    )
    assert tapped == gm.facts


def test_a_deadly_alliance_expedition_brings_a_relic_home(gm):
    gm.visit("/new/deadly-alliance/")
    for number, name in enumerate(["Zoë the Bold", "Борис", "Amallyn", "Dahyak"], 1):
        gm.find("textbox", re.compile(f"^Name {number}$")).fill(name)
    gm.find("spinbutton", "trust").fill("7")
    gm.tap("Begin").stay().find("radio", "Crawling Deeps").check()
    gm.tap("Launch")
    for _ in range(3):
        end(gm.tap("No shading"), "Won")
    for _ in range(2):
        gm.tap("A challenge").tap("Resolved")
    answer(gm.tap("Go in").tap("Objective").follow("Zoë the Bold"), "Corpex Aperture")
    end(gm, "Won")
    assert gm.state["at"] == "precipice"
    expect(gm.find("radio", "Crawling Deeps")).to_have_count(0)
    expect(gm.main).to_contain_text(re.compile(r"Corpex Aperture\s*Zoë the Bold"))


def test_a_table_is_rolled_with_one_tap_or_takes_a_real_die(gm):
    gm.start(games.EXPEDITION).tap(re.compile("^Event"))
    assert gm.state["read"]
    gm.tap("Undo").follow("More actions")
    gm.summary("Shardquake").click()
    gm.find("spinbutton").fill("17")
    gm.press("Enter")
    expect(gm.find("region", "What just happened")).to_contain_text("17")


def test_three_weeks_later_the_group_reads_the_recap_repairs_a_result_and_plays_on(lone_gm):
    gm = lone_gm.start(f"{games.DARKNESS} title=Autumn; lost; carry-on; attack")
    gm.post(f"{gm.table}entries/4/note/", {"text": "The Squads stand by the gate."})
    for table, column in {"campaign": "played_at", "entry": "made_at", "note": "moment"}.items():
        # SQLite's `datetime` drops the fraction of a second.
        earlier = f"datetime({column}, '-21 days') || substr({column}, 20)"
        gm.sql(f"UPDATE campaigns_{table} SET {column} = {earlier}")

    gm.visit("/").follow("Resume Autumn")
    expect(gm.title).to_contain_text("Where were we")
    expect(gm.page.locator("#page")).to_contain_text("That was 21 days ago")
    for words in ("Into the Breach", "The Squads stand by the gate.", "Set the table again"):
        expect(gm.main).to_contain_text(words)

    before = gm.state
    gm.follow("History").follow("lost").follow("Replace").tap(WON)
    expect(gm.main).to_contain_text("Script 17")
    assert gm.state == before
    gm.tap("Accept")
    assert gm.facts["track.nightfall"] == 0
    expect(gm.main).to_contain_text("left out these moves")
    end(gm.tap("Attack now"), "Won")
    assert gm.state["at"] == "scenario-3"
    gm.summary("Menu").click()
    expect(gm.follow("History").find("heading", "Evening 2")).to_be_visible()


def test_times_are_shown_in_the_viewers_own_zone(device):
    gm = device(timezone_id="Asia/Tokyo").sign_in().start(games.DARKNESS)
    gm.sql(
        "UPDATE campaigns_entry SET made_at = '2025-05-03 20:15:00' WHERE campaign_id = ?",
        gm.table.split("/")[2],
    )
    expect(gm.visit("history/?taps=1").main).to_contain_text(re.compile("4 May.*05:15", re.DOTALL))
