import re
from datetime import timedelta

import pytest

from campaigns.catalogue import library
from tests.table import Table, text
from tests.web.conftest import joined
from tests.web.playing import (
    age,
    correct,
    links,
    number_of,
    press,
    rows,
    stored,
)

EXPLORERS = ["Janus", "Pious", "Amallyn", "Zoë", "Борис"]
EXPEDITION = "launch to=crawling-deeps party=janus,pious,amallyn,zoë"


def expedition(gm, explorers, *moves):
    return Table.start(gm, f"deadly-alliance explorers={','.join(explorers)} trusting-at=7", *moves)


def moves(table):
    return [entry.move or entry.kind for entry in table.campaign.live_branch][1:]


def change_set_up(table, **typed):
    return press(table.get(f"entries/{table.campaign.live_branch[0].number}/setup/"), "Show", typed)


def test_a_forgotten_move_is_inserted_and_steers_what_came_after(table):
    table.play("won")
    preview = press(table.get("entries/2/insert/"), "The Symbol was destroyed")
    assert re.search(
        r"now goes through Script 18. The story no longer goes through Script 17", text(preview)
    )
    assert "Take off Rallying Warcry (D02)" in text(preview)
    assert "Stick on D03." in text(preview)
    assert "The past was repaired" in text(press(preview, "Accept"))
    assert moves(table) == ["symbol-destroyed", "won"]
    assert ("sticker.D02" in table.facts, "sticker.D03" in table.facts) == (False, True)
    assert "Symbol Repair" in text(table.get("history/"))


def test_a_stray_move_is_dropped(gate):
    press(gate.play("dig", "find", "dig").get("entries/3/drop/"), "Accept")
    assert moves(gate) == ["dig", "dig"]
    assert "sticker.K1" not in gate.facts


def test_the_last_move_can_be_dropped(gate):
    before = rows(gate)
    press(gate.play("dig").get("entries/2/drop/"), "Accept")
    assert rows(gate) == before


def test_a_move_is_replaced(gate):
    gate.play("gamble roll=5", "dig")
    press(press(gate.get("entries/2/replace/"), "Gamble", {"roll": "50"}), "Accept")
    assert (moves(gate), gate.facts["track.gold"]) == (["gamble", "dig"], 51)


def test_a_replacement_starts_from_the_old_answers(gate):
    form = gate.play("pitch kind=tent square=B-2").get("entries/2/replace/")
    assert '<details class="folded" open>' in form.content.decode()
    assert "playing “Pitch: Tent, B-2” again" in text(press(form, "Pitch"))


def test_back_after_accepting_a_repair_leads_to_a_page_and_sends_nothing(gate):
    preview = press(gate.play("dig").get("entries/2/replace/"), "Gamble", {"roll": "7"})
    assert preview.wsgi_request.method == "GET"
    press(preview, "Accept")
    before = stored(gate)
    back = gate.client.get(preview.wsgi_request.get_full_path(), follow=True)
    assert (back.status_code, stored(gate)) == (200, before)


def test_a_name_that_is_respelled_in_the_set_up_points_to_rename(gm):
    table = expedition(gm, EXPLORERS)
    assert "tap Rename" in text(table.get("entries/1/setup/"))
    preview = change_set_up(table, explorers=["Jannus", *EXPLORERS[1:]])
    [address] = [address for address, words in links(preview) if "Rename Janus" in words]
    assert 'value="name.janus"' in gm.get(address).content.decode()
    assert "Rename Janus" not in text(change_set_up(table, explorers=EXPLORERS[1:]))


def test_a_preview_stores_nothing(gate):
    before = stored(gate.play("dig", "won"))
    previews = [
        gate.get("entries/2/drop/"),
        press(gate.get("entries/2/insert/"), "Find the key"),
        press(gate.get("entries/2/replace/"), "Gamble"),
        change_set_up(gate),
    ]
    assert all("Accept this repair?" in text(preview) for preview in previews)
    assert stored(gate) == before


def test_later_moves_keep_their_rolls_authors_and_times(gate):
    def gambles():
        return list(
            gate.campaign.live_branch.filter(move="gamble").values("answers", "author", "made_at")
        )

    gate.play("dig").seen_by(joined(gate.campaign.player_key, "Player")).play(*["gamble"] * 4)
    before, gold = gambles(), gate.facts["track.gold"]
    press(gate.get("entries/2/drop/"), "Accept")
    assert (gambles(), gate.facts["track.gold"]) == (before, gold - 1)


def test_a_roll_made_for_the_preview_is_the_one_that_is_stored(gate):
    preview = press(gate.play("dig").get("entries/2/replace/"), "Gamble")
    press(preview, "Accept")
    assert f"with “Gamble: {gate.facts['track.gold']}”." in text(preview)


def test_a_replay_halts_at_the_first_move_that_does_not_fit(gate):
    gate.play("dig", "find", "break", "dig")
    preview = gate.get("entries/3/drop/")
    assert "2 steps to enter again" in text(preview)
    assert "not on offer" in text(preview)
    page = press(preview, "Accept")
    assert moves(gate) == ["dig"]
    assert re.search(r"again if it still applies. Break the key ?Dig", text(page))
    assert "left out these moves" not in text(press(page, "Dismiss this list"))


def test_a_move_is_played_again_only_at_the_stop_where_it_was_made(gate):
    preview = gate.play("won", "dig").get("entries/2/drop/")
    assert "The game is now at another point" in text(preview)
    press(preview, "Accept")
    assert gate.facts["track.gold"] == 0


def test_a_move_is_played_again_only_for_the_seat_that_made_it(gm):
    opening = ["choose option=more-units", "choose option=signals", *["won seat=demons"] * 2]
    table = Table.start(gm, "world-eater factions=demons,rha-zack", *opening, "pass", "pass")
    preview = table.get(f"entries/{number_of(table, 'pass')}/drop/")
    assert "another player's turn" in text(preview)


def test_the_old_line_is_kept_and_can_be_returned_to(gate):
    old = rows(gate.play("find", "break", "won"))
    press(gate.get("entries/2/drop/"), "Accept")
    assert (f"{gate.url}entries/4/", True) in [
        (address, "Won" in words) for address, words in links(gate.get("history/branches/"))
    ]
    page = press(gate.get("entries/4/rewind/"), "Rewind")
    assert rows(gate) == old
    assert "left out these moves" not in text(page)


def test_redo_does_not_outlast_a_repair(gate):
    press(gate.play("find", "dig", "dig", "undo").get("entries/2/drop/"), "Accept")
    assert gate.send("redo").status_code == 422


def test_notes_and_corrections_survive_a_repair(gate):
    gate.play("dig", "lost", "dig")
    correct(gate, "track.gold", "40")
    for number in (2, 3):
        gate.post(f"entries/{number}/note/", {"text": f"Note on {number}"})
    press(gate.get("entries/2/drop/"), "Accept")
    said = text(gate.get("history/?taps=1"))
    assert re.search(r"Note on 2.*Thrown back.*Note on 3.*Dig.*The map says so", said)
    assert gate.facts["track.gold"] == 40


def test_a_repair_is_refused_if_the_game_has_moved_since_its_preview(gate):
    preview = press(gate.play("dig").get("entries/2/insert/"), "Find the key")
    before = stored(gate.play("dig"))
    assert press(preview, "Accept").status_code == 409
    assert stored(gate) == before


def test_a_repair_accepted_twice_is_made_once(gate):
    preview = press(gate.play("lost").get("entries/2/insert/"), "Dig")
    assert [press(preview, "Accept").status_code for _ in range(2)] == [200, 409]
    assert gate.facts["track.gold"] == 1


def test_an_entry_that_was_set_aside_cannot_be_repaired(gate):
    asking = gate.play("dig").get("entries/2/replace/")
    gate.play("undo")
    assert press(asking, "Find the key").status_code == 409
    assert gate.get("entries/2/drop/").url == f"{gate.url}entries/2/"


def test_a_bad_answer_is_refused_and_kept(gate):
    response = press(gate.play("dig").get("entries/2/insert/"), "Gamble", {"roll": "999"})
    assert response.status_code == 422
    assert 'value="999"' in response.content.decode()


@pytest.mark.parametrize("path", ["1/insert", "1/replace", "1/drop", "2/setup"])
def test_only_a_set_up_has_answers_to_change_and_it_stays_first(gate, path):
    assert gate.play("dig").get(f"entries/{path}/").status_code == 404


def test_a_wrong_track_length_is_put_right(gm):
    table = Table.start(gm, "darkness faction=reborn nightfall-end=1", "lost", "carry-on")
    assert table.state["ending"]
    press(change_set_up(table, **{"nightfall-end": "10"}), "Accept")
    assert (table.state["ending"], table.state["at"]) == (None, "scenario-2")
    assert table.facts["value.faction"] == "reborn"


def test_one_more_explorer_joins_a_campaign_under_way(gm):
    table = expedition(gm, EXPLORERS[:4])
    press(table.get(), "Launch", {"to": "crawling-deeps"})
    preview = change_set_up(table.play("draw-challenge"), explorers=EXPLORERS)
    assert "2 later steps still fit" in text(preview)
    assert "Zoë and Борис" in text(preview)
    press(preview, "Accept")
    assert table.facts["value.борис.status"] == "precipice"
    assert table.facts["value.zoë.status"] == "standing"


def test_an_explorer_who_never_played_is_taken_out(gm):
    table = expedition(gm, EXPLORERS, EXPEDITION)
    page = press(change_set_up(table, explorers=EXPLORERS[:4]), "Accept")
    assert "Борис" not in text(page)
    assert not [key for key in rows(table) if "борис" in key]
    assert moves(table) == ["launch"]
    assert [table.get(f"entries/{n}/").status_code for n in (1, 2)] == [200, 200]


def test_taking_out_an_explorer_halts_where_they_set_out(gm):
    table = expedition(gm, EXPLORERS, EXPEDITION)
    assert "1 step to enter again" in text(change_set_up(table, explorers=EXPLORERS[1:]))


def test_a_start_from_paper_keeps_what_it_carried_when_a_seat_goes(gm):
    [start_point, *_] = library.find("deadly-alliance").pack.entries
    fields = {"title": "Paper", "explorers": EXPLORERS, "trusting-at": "7", "track.trust": "9"}
    fields["value.борис.status"] = "dead"
    table = Table.at(gm, gm.post(f"/new/deadly-alliance/from/{start_point}/", fields))
    press(change_set_up(table, explorers=EXPLORERS[:4]), "Accept")
    assert table.facts["track.trust"] == 9
    assert "value.борис.status" not in table.facts


def test_one_forgotten_hero_changes_the_ending_of_world_eater(gm):
    table = Table.start(gm, "world-eater factions=dvergar,reborn")
    table.play("choose option=artifact", "choose option=send-help", "won seat=reborn")
    table.play("hero-killed seat=dvergar", *["goal seat=dvergar"] * 2, "won seat=dvergar")
    table.play(*["pass"] * 8, "hero-killed seat=dvergar", "won seat=reborn", "ready", "ready")
    assert table.play("won seat=dvergar", "special met=yes").state["ending"] == "ending-5"

    insert = f"entries/{number_of(table, 'won')}/insert/"
    preview = table.post(insert, {"move": "hero-killed", "seat": "dvergar"}, follow=True)
    assert re.search(
        r"now goes through.*Script 46.*no longer goes through.*Script 47.*Ending 5", text(preview)
    )
    assert "2 steps to enter again" in text(preview)
    press(preview, "Accept")
    assert table.play("heart-destroyed").state["ending"] == "ending-9"


def test_every_move_to_enter_again_is_shown(gate):
    preview = gate.play("won", *["dig"] * 53).get("entries/2/drop/")
    assert preview.content.count(b"<li>Dig</li>") == 53
    assert press(preview, "Accept").content.count(b"<li>Dig</li>") == 53


def test_a_replayed_move_keeps_its_uid_and_an_inserted_one_has_its_own(gate):
    before = [entry.uid for entry in gate.play("dig", "lost").campaign.live_branch]
    press(press(gate.get("entries/2/insert/"), "Find the key"), "Accept")
    start, inserted, *replayed = (entry.uid for entry in gate.campaign.live_branch)
    assert [start, *replayed] == before
    assert len({inserted, *before}) == 4
    assert all(re.fullmatch("[a-z][a-z0-9]{7}", uid) for uid in (inserted, *before))


def test_a_generated_title_follows_the_set_up_there_and_back(table):
    assert "Reborn" in (old := table.campaign.title)
    press(change_set_up(table, faction="dvergar"), "Accept")
    assert table.campaign.title == old.replace("Reborn", "Dvergar")
    table.post("take-back/")
    assert table.campaign.title == old


def test_a_title_that_the_gm_gave_stays(table):
    table.post("manage/", {"title": "Reborn again"})
    press(change_set_up(table, faction="dvergar"), "Accept")
    assert table.campaign.title == "Reborn again"


def test_putting_things_right_between_evenings_is_not_playing(gate):
    age(gate.play("find", "dig", "dig"), timedelta(days=3))
    played_at = gate.campaign.played_at
    press(gate.get("entries/3/drop/"), "Accept")
    correct(gate.play("undo", "redo"), "track.gold", "9")
    assert gate.campaign.played_at == played_at
    assert re.search(
        "3 days ago.*What happened last time.*A key in the mud", text(gate.get("resume/"))
    )


def test_a_correction_of_what_the_pack_now_works_out_is_passed_over_and_halts_nothing(gm):
    table = Table.start(gm, "world-eater factions=chapter,dvergar", "choose option=recruit")
    table.play("choose option=gas", "won seat=dvergar", "won seat=chapter")
    assert correct(table, "piece.map.chapter", ["1", "2"]).status_code == 302
    assert correct(table, "track.chapter.military-power", "9").status_code == 302
    # In 1.0.0 the neutral locations did not follow from the sides', and were corrected too.
    as_then = {
        "answers": {"piece.map.neutral": ["6", "7", "9"]},
        "changes": {},
        "summary": "Neutral",
    }
    table.campaign.entries.filter(number=table.campaign.head).update(**as_then)
    table.play("attack location=6", "attack location=5")

    preview = table.post(
        f"entries/{table.campaign.head - 3}/insert/", {"move": "pass"}, follow=True
    )
    assert "another player's turn" in text(preview)  # at another point it is still to enter again
    assert not preview.context["plan"].passed_over

    preview = change_set_up(table)
    assert "will not be kept. Neutral" in text(preview)
    assert "to enter again" not in text(preview)
    press(preview, "Accept")
    assert table.facts["piece.map.neutral"] == [7, 9]
