"""A group does just what the to-do list says. Whenever it is empty, their table equals the game."""

from random import Random

import pytest

from campaigns.catalogue import library
from campaigns.display.todo import changes_to_make
from campaigns.saves.position import Position
from campaigns.writes.game.entries import is_quiet
from scripts_engine import SEATS
from scripts_engine.authoring import RandomPlayer
from scripts_engine.expressions import Scope
from scripts_engine.saves import carried, fact_question
from tests.sweeps import sweep
from tests.table import Table
from tests.web.files import exported, from_code, from_file, save_code
from tests.web.physical_table import PhysicalTable, places
from tests.web.playing import Forms, start_at_random

GAMES = ["darkness", "world-eater", "time-twist", "deadly-alliance"]
ENTRIES = [(game, str(entry)) for game in GAMES[:2] for entry in library.find(game).pack.entries]
ENTRIES += [("time-twist", "quest-103")]
STEPS = 90
HOW_OFTEN = {
    "move": 30,
    "lose": 4,
    "put_back": 6,
    "undo": 7,
    "redo": 3,
    "rewind": 1,
    "repair": 2,
    "export": 1,
    "scan": 1,
    "do_one": 10,
    "do_all": 10,
}


class Group:
    def __init__(self, table, player, real, rng):
        self.table, self.player, self.real, self.rng = table, player, real, rng
        self.checks = 0

    @property
    def position(self):
        return Position.load(self.table.campaign)

    def still_to_do(self):
        return [line for line in changes_to_make(self.position) if not line.done]

    def play(self, steps=STEPS):
        for action in self.rng.choices(list(HOW_OFTEN), list(HOW_OFTEN.values()), k=steps):
            getattr(self, action)()
            if not self.still_to_do():
                self.real.assert_matches(self.position.scene.scope)
                self.checks += 1

    # The list.

    def do_one(self):
        if lines := self.still_to_do():
            self._do(self.rng.choice(lines))

    def do_all(self):
        for line in self.still_to_do():
            self._do(line)

    def _do(self, line):
        self.real.follow(line)
        assert self.table.post("todo/", {"line": line.id, "done": "yes"}).status_code == 302

    # Play.

    def move(self):
        position = self.position
        if position.scene.stop.ending:
            self.undo()
            return
        move, _ = self.player.move(position.state)
        if position.pack.is_quiet(position.state["stop"], move.name):
            self.do_all()  # a group edits a log to say what it has just done on the table
        self._send(move.name, move.answers)

    def lose(self):
        if "lost" in self.position.scene.moves:
            self._send("lost", {})

    def put_back(self):
        """Presses a button of a note that edits a log, without looking at the list first."""
        position = self.position
        lines = [line for note in position.scene.notes for line in note.lines]
        offers = [offer for line in lines for offer in line.buttons if not offer.questions]
        stop = position.state["stop"]
        if offers := [offer for offer in offers if position.pack.is_quiet(stop, offer.move)]:
            offer = self.rng.choice(offers)
            self._send(offer.move, dict(offer.settled))

    def _send(self, name, answers):
        made = self.table.post("move/", {"move": name, **answers}).status_code == 302
        position = self.position
        if made and is_quiet(position.pack, position.head):
            self._edit_by_hand(position)

    def _edit_by_hand(self, position):
        """Has the pieces lie as the edit says. One that lies there already is left alone."""
        scope = position.scene.scope
        for key in position.head.changes.keys() & PhysicalTable.showing(scope).pieces.keys():
            change, lying = position.head.changes[key], self.real.pieces[key]
            before, after = places(scope, change["before"]), places(scope, change["after"])
            self.real.pieces[key] = lying - (before - after) + (after - before - (lying - before))

    # Going back, and mending.

    def undo(self):
        self.table.post("undo/")

    def redo(self):
        self.table.post("redo/")

    def rewind(self):
        number = self.rng.randint(1, self.table.campaign.entry_count)
        self.table.post(f"entries/{number}/rewind/")

    def repair(self):
        if numbers := [entry.number for entry in self.table.campaign.latest(6) if entry.parent]:
            path = f"entries/{self.rng.choice(numbers)}/drop/"
            for form in Forms(self.table.get(path, follow=True)).forms:
                if path in form.action and form.method == "post":
                    sent = form.fields | form.buttons[0][1]
                    assert self.table.client.post(form.action, sent).status_code == 302

    # Going elsewhere.

    def export(self):
        self.table = from_file(self.table.client, exported(self.table))

    def scan(self):
        """The new campaign's list sends the group to the sheet, for what was still to do."""
        printed = self.table.get("sheet/").context["still_to_do"]
        self.table = from_code(self.table.client, save_code(self.table))
        [line] = self.still_to_do()
        for each in printed:
            self.real.follow(each)
        self._do(line)


@pytest.mark.parametrize("seed", sweep(range(2), quick=[0]))
@pytest.mark.parametrize("game", GAMES)
def test_from_the_start(gm, game, seed):
    rng = Random(f"{game} {seed}")
    group = Group(*start_at_random(gm, game, rng), PhysicalTable(), rng)
    group.play()
    assert group.checks > 5


def start_point(player, name):
    """A random game's set-up, and its facts as play came to one of the pack's entries."""
    script = player.pack.entries[name].script
    for _ in range(200):
        game = player.game(400)
        setup, first = next(game)
        for _, outcome in game:
            if outcome.state[SEATS] != first.state[SEATS]:
                break  # the paper would be for another set-up
            if script in outcome.states_at_start_points:
                return setup.answers, Scope(player.pack, outcome.states_at_start_points[script])
    raise AssertionError(f"No game came to {name}.")


@pytest.mark.parametrize(("game", "entry"), sweep(ENTRIES, quick=ENTRIES[::3]))
def test_from_paper(gm, game, entry):
    rng = Random(f"{game} {entry}")
    player = RandomPlayer(library.find(game).pack, rng)
    setup, paper = start_point(player, entry)
    facts = {key: fact_question(paper, key).answer for key in carried(paper, entry)}
    table = Table.at(gm, gm.post(f"/new/{game}/from/{entry}/", {"title": "", **setup, **facts}))
    group = Group(table, player, PhysicalTable.showing(paper), rng)
    group.do_all()
    group.real.assert_matches(group.position.scene.scope)
    group.play(STEPS // 4)
