from datetime import timedelta
from random import Random

import pytest

from campaigns.catalogue import layouts
from campaigns.saves.position import Position
from campaigns.writes.game import play, repairs
from scripts_engine.authoring import random_marks
from scripts_engine.saves import correctable, fact_question
from tests.sweeps import sweep
from tests.table import GAMES, text
from tests.web.files import PAGES, exported, from_code, from_file, save_code
from tests.web.playing import Clock, correct, move_at_random, press, rows, start_at_random


def added_up(campaign):
    """The facts and their origins by the journal alone, and the entries on the way to the head."""
    entries, line, number = {e.number: e for e in campaign.entries.all()}, [], campaign.head
    while number:
        line.insert(0, entries[number])
        number = entries[number].parent
    facts = {}
    for entry in line:
        for key, change in entry.changes.items():
            assert key not in facts or facts[key][0] == change["before"]
            facts[key] = change["after"], entry.number
    return facts, line


def undo(table, player, rng):
    return table.send("undo")


def redo(table, player, rng):
    return table.send("redo")


def rewind(table, player, rng):
    preview = table.get(f"entries/{rng.randint(1, table.campaign.entry_count)}/rewind/")
    return press(preview, "Rewind")


def repair(table, player, rng):
    entry = rng.choice(list(table.campaign.live_branch))
    how = rng.choice(["insert", "replace", "drop"]) if entry.parent else "setup"
    path, fields = f"entries/{entry.number}/{how}/", {}
    assert table.get(path).status_code == 200
    if how == "setup":
        fields = player.start()[0]
    elif not (then := repairs.look_back(table.campaign, entry)[1]).scene.stop.ending:
        move, _ = player.move(then.state)
        fields = {"move": move.name, **move.answers}
    preview = table.post(path, fields, follow=True)
    return press(preview, "Accept") if preview.status_code == 200 else preview


def correction(table, player, rng):
    scope = Position.load(table.campaign).scene.scope
    key = rng.choice(correctable(scope) or ["track.none"])
    options = [o.value for o in fact_question(scope, key).options] if "none" not in key else []
    return correct(table, key, rng.choice(options or ["0", "1", "2", "H-8"]))


def marks(table, player, rng):
    state = Position.load(table.campaign).state
    for mark, _ in random_marks(player.pack, state, rng, 4):
        assert table.post("mark/", {"key": mark.name, **mark.answers}).status_code in (302, 422)
    return table.get()


def own_fields(table, player, rng):
    return table.post("layout/", {"starter": rng.choice(sorted(layouts.starters()))})


def drop_last_move(table, player, rng):
    return table.post("take-move-back/", {"shown": table.campaign.head})


def undo_repair(table, player, rng):
    return table.post("take-back/")


def note(table, player, rng):
    entry = rng.choice(list(table.campaign.live_branch))
    fields = {"text": f"Note {table.campaign.notes.count()}.", "evening": rng.choice(["", "on"])}
    return table.post(f"entries/{entry.number}/note/", fields)


def check_it_can_be_carried_off(table):
    file = exported(table)
    by_file, by_code = from_file(table.client, file), from_code(table.client, save_code(table))
    assert by_file.facts == by_code.facts == table.facts
    assert exported(by_file) == file


def check_no_note_is_lost(table, count):
    printed = text(table.get("history/print/"))
    assert [printed.count(f"Note {number}.") for number in range(count)] == [1] * count


@pytest.mark.parametrize("game", sweep(GAMES, quick=["any-game", "time-twist"]))
def test_after_any_mix_of_changes_the_rows_are_the_journal_added_up(gm, game, monkeypatch):
    rng, clock, notes = Random(game), Clock(monkeypatch), 0
    monkeypatch.setattr(play, "DICE", rng)
    table, player = start_at_random(gm, game, rng)
    changes = [
        undo,
        undo,
        redo,
        rewind,
        repair,
        repair,
        repair,
        undo_repair,
        correction,
        note,
        note,
    ]
    changes += [marks, marks, marks, own_fields, drop_last_move]
    for change in rng.sample(changes, len(changes)):
        clock.now += timedelta(days=rng.choice([0, 0, 0, 7, 300, -300, -20_000]))
        for _ in range(rng.choice([0, 0, 2, 5])):
            move_at_random(table, player)
        written = list(table.campaign.entries.order_by("number").values("changes", "readings"))
        response = change(table, player, rng)
        assert response.status_code in (200, 302, 422)
        campaign = table.campaign
        facts, line = added_up(campaign)
        assert {key: (value, origin[0]) for key, (value, origin) in rows(table).items()} == facts
        assert list(campaign.live_branch) == line
        entries = campaign.entries.order_by("number").values("changes", "readings")
        assert list(entries[: len(written)]) == written
        notes += change is note
        check_no_note_is_lost(table, notes)
        check_it_can_be_carried_off(table)
        for path in (rng.choice(PAGES), f"entries/{rng.randint(1, campaign.entry_count)}/"):
            assert "part" in table.get(path).context, path
    for path in PAGES:
        assert "part" in table.get(path).context, path
