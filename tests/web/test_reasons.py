import pytest

from tests.table import Table, text
from tests.web.playing import GATE, install, links, number_of, press


def sources(page):
    passages = page.context["screen"].news.passages
    return [source.text for passage in passages for source in passage.sources]


def test_a_sticker_gained_cancelled_and_then_tested_links_to_the_move_that_cancelled_it(gate):
    page = gate.play("find", "break", "dig", "won").get()
    assert "Iron Key (K1) is no longer active" in text(page)
    [address] = [address for address, words in links(page) if "cancelled by Scene 2" in words]
    assert "The key snaps" in text(gate.client.get(address))


def test_a_reason_names_the_passage_that_placed_a_sticker(gate):
    page = gate.play("find", "dig", "won").get("history/")
    assert f"{gate.url}entries/2/" in [
        at for at, words in links(page) if "placed by Scene 1" in words
    ]


def test_a_reason_follows_an_undo_back_to_the_earlier_source(gate):
    page = gate.play("find", "break", "undo", "won").get()
    assert f"{gate.url}entries/2/" in [at for at, words in links(page) if "placed by" in words]


def test_a_reason_links_to_the_new_line_after_a_repair(gate):
    press(gate.play("dig", "find", "won").get("entries/2/drop/"), "Accept")
    [address] = [address for address, words in links(gate.get()) if "placed by" in words]
    assert address == f"{gate.url}entries/{number_of(gate, 'find')}/"


def test_the_sources_are_the_facts_that_the_reason_names(gm, settings, tmp_path):
    reading = "- read: scene-4\n"
    branch = "- {if: gold == 0, because: you had no **gold**, read: scene-4}\n"
    install(settings, tmp_path, GATE.replace(reading, branch))
    assert sources(Table.start(gm, "gate", "won").get()) == ["**Gold** is 0"]


def test_the_turn_track_is_no_source_for_a_reason_that_does_not_name_it(gm, settings, tmp_path):
    reading = "- read: scene-4\n"
    install(settings, tmp_path, GATE.replace(reading, "- {read: scene-4, because: it held}\n"))
    page = Table.start(gm, "gate", "find", "break", "won").get()
    assert sources(page) == ["**Iron Key (K1)** is no longer active"]


def test_tapping_a_sticker_shows_its_own_history(gate):
    page = gate.play("find", "dig", "break").get()
    [address] = [address for address, words in links(page) if "Iron Key" in words]
    history = gate.client.get(address).context["history"]
    assert [(each.entry.move, each.change["source"], each.words) for each in history] == [
        ("break", "Scene 2", "none active"),
        ("break", "Scene 2", "1 cancelled"),
        ("find", "Scene 1", "1 active"),
    ]


def test_a_tracks_history_leaves_out_what_was_undone(gate):
    page = gate.play("dig", "gamble roll=9", "undo", "dig").get("facts/track.gold/")
    assert [each.words for each in page.context["history"]] == ["2", "1", "0"]


def test_the_facts_of_a_seat_with_an_accent_have_their_history(gm):
    table = Table.start(gm, "deadly-alliance explorers=Zoë,Борис,Janus,Pious trusting-at=7")
    table.play("launch to=crawling-deeps")
    for seat in ("zoë", "борис"):
        assert len(table.get(f"facts/value.{seat}.status/").context["history"]) == 2


SEATED = """
about: {title: Seated}
setup: {seats: [Demons, Wren], start: field}
tracks: {power: {label: Power, per: seat}}
values:
  alive: {label: Alive, per: seat, start: false}
  target: {label: Target, per: seat, one_of: [fort]}
  dark: {label: It is dark, start: true}
parts: {one: {label: Part 1}}
stops: {field: {at: one}}
moves: [{name: look, at: field, label: Look, do: [{if: "CONDITION", say: Seen}]}]
"""


@pytest.mark.parametrize(
    ("condition", "sentence"),
    [
        ("power['wren'] == 0", "Power (Wren) is 0."),
        ("not target['demons']", "Target (Demons) has"),
        ("not alive['wren']", "“Alive” is not true of Wren."),
        ("dark", "“It is dark” is true."),
    ],
)
def test_a_reason_is_a_sentence(gm, settings, tmp_path, condition, sentence):
    install(settings, tmp_path, SEATED.replace("CONDITION", condition))
    assert f"Because {sentence}" in text(Table.start(gm, "gate", "look").get())
