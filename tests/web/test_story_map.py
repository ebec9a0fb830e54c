import re

from campaigns.display import story_map
from tests.table import Table, text
from tests.web.playing import (
    GATE,
    SECRET,
    correct,
    install,
    links,
)
from tests.web.sheets import Sheet


def nodes(table):
    return table.get("map/").context["map"].nodes


def test_the_map_is_the_road_taken_as_a_picture_and_in_words(gate):
    page = gate.play("dig", "find", "undo", "won", "hill").get("map/")
    road = ["Part 1", "Won", "The gate stays shut", "Part 2", "By the hill", "Home again"]
    assert [node.title for node in page.context["map"].nodes] == road
    picture, _, words = page.content.decode().partition("Show the map as a list")
    assert all(title in picture and title in words for title in road)


def test_a_turning_not_taken_is_a_stub_with_no_name(gate):
    page = gate.play("won", "hill").get("map/")
    stubbed = [node.title for node in page.context["map"].nodes if node.untaken]
    assert stubbed == ["Won", "The gate stays shut", "By the hill"]
    assert page.content.count(b'class="stub"') == 3
    assert "ford" not in text(page)


def test_a_replay_loops_back_to_its_battle(table):
    first, *_, last = nodes(table.play("lost", "replay"))
    assert last.back_to is first
    assert "Then you went back to an earlier point" in text(table.get("map/"))


def test_a_replay_that_never_leaves_its_stop_loops_back_too(gate):
    loops = [(n.title, n.back_to.title) for n in nodes(gate.play("find", "lost")) if n.back_to]
    assert loops == [("Thrown back", "Part 1")]


def test_what_is_only_said_is_left_out_beside_a_choice(gate):
    titles = [node.title for node in nodes(gate.play("find", "won"))]
    assert f"{SECRET} title" in titles
    assert f"{SECRET} saying" not in titles


def test_a_track_that_has_moved_is_charted_and_told(gate):
    page = gate.play("dig", "lost", "gamble roll=4").get("map/")
    assert [chart.label for chart in page.context["map"].charts] == ["Gold"]
    assert "Its values were 0, 1, 5." in text(page)


def test_a_battles_counter_is_not_charted_once_it_has_ended(gm):
    table = Table.start(gm, "world-eater factions=demons,chapter")
    table.play("choose option=fortify", "choose option=hurry", *["won seat=demons"] * 2)
    table.play(*["pass"] * 8, "won seat=demons", "ready", "ready")
    marked = table.post("mark/", {"key": "track.heart-endurance", "to": 6})
    assert marked.status_code == 302
    page = table.play("won seat=demons").get("map/")
    charted = [chart.label for chart in page.context["map"].charts]
    assert charted == ["Chapter: Military Power", "Demons: Military Power"]


def test_an_ending_shows_the_map_and_offers_to_play_again(gate):
    page = gate.play("won", "hill").get()
    assert re.search("Ending 1 Home again The kettle is on.*The path that you took", text(page))
    assert [address for address, words in links(page) if "Play again" in words] == ["/new/gate/"]


def test_an_ending_counts_the_endings_that_this_gm_has_found(gate, gm, other_gm):
    Table.start(other_gm, "gate", "find", "won", "loot")
    Table.start(gm, "gate", "won", "ford")
    assert "You have found 1 of 2 endings" in text(gate.play("won", "hill").get())
    Table.start(gm, "gate", "find", "won", "loot")
    assert "You have found 2 of 2 endings" in text(gate.get())


def test_the_closing_passage_outlasts_a_correction(gate):
    correct(gate.play("won", "hill"), "track.gold", "3")
    assert "The kettle is on" in text(gate.get())


def test_an_ending_that_was_undone_is_not_counted(gate):
    gate.play("won", "hill", "undo", "undo", "find", "won", "loot")
    assert "You have found 1 of 2 endings" in text(gate.get())


def test_a_plain_turn_is_not_going_again(gm, settings, tmp_path):
    turn = "  - {name: wait, at: gate, label: Wait, do: [{add: turn}, {say: Dusk}, {goto: gate}]}"
    pause = "  - {name: pause, at: gate, label: Pause, do: [{goto: gate}]}"
    install(settings, tmp_path, GATE.replace("moves:", f"moves:\n{turn}\n{pause}"))
    table = Table.start(gm, "gate", "wait", "pause", "wait", "lost")
    assert [node.title for node in nodes(table) if node.back_to] == ["Thrown back"]


def test_a_battle_lost_twice_goes_back_twice(table):
    table.play("lost", "replay", "lost", "replay")
    assert len([node for node in nodes(table) if node.back_to]) == 2


def test_the_map_gives_no_count_of_the_other_ways(gate):
    said = text(gate.play("won", "hill").get("map/"))
    assert "By the hill. The story could have gone another way." in said
    assert "turning" not in said


def test_a_long_road_is_shown_a_stretch_at_a_time(gate, monkeypatch):
    monkeypatch.setattr(story_map, "MOVES_A_PAGE", 3)
    latest = gate.play("find", "dig", "dig", "dig", "break").get("map/")
    assert [node.title for node in latest.context["map"].nodes] == ["Part 1", "The key snaps"]
    assert "Its values were 1, 2, 3." in text(latest)
    [earlier] = [address for address, words in links(latest) if words == "Earlier"]
    first = gate.client.get(earlier)
    assert [node.title for node in first.context["map"].nodes] == ["Part 1", "A key in the mud"]
    assert "Earlier" not in text(first)


def test_marks_do_not_push_the_story_off_its_stretch(gate, monkeypatch):
    monkeypatch.setattr(story_map, "MOVES_A_PAGE", 3)
    sheet = Sheet(gate.play("find").client, gate.id)
    luck = f"track.{sheet.add('Luck')}"
    for _ in range(3):
        sheet.mark(luck, by=1)
    assert "A key in the mud" in [node.title for node in nodes(gate)]
