"""A tiny game with a book, played through a JSON save at every move."""

import json
from random import Random

from scripts_engine import Move
from scripts_engine.book import Book, preview
from scripts_engine.facts import FieldDefinition
from scripts_engine.play import adding_fields, edit_fields, make_mark, report, roll_dice, step
from tests.engine.games import Game

PACK = """
setup: {seats: [ann, bo]}
values: {ending-name: {typed: true}}
stops: {over: {ending: draw}}
book:
  finish: [end-battle: true]
  end: [{set: ending-name, to: = name}, goto: over]
moves:
  - {name: end-battle, at: camp, label: End, do: [end-battle: true]}
  - {name: retire, at: camp, label: Retire, do: [retire: bo]}
"""
FIELDS = {
    "gold": {"kind": "counter", "low": 0, "high": 30},
    "week": {"kind": "counter"},
    "xp": {"kind": "counter", "per_seat": True},
    "earned": {"kind": "counter", "per_seat": True, "lasts": "battle"},
    "cursed": {"kind": "tick"},
    "side": {"kind": "choice", "options": ["Crown", "Guild"]},
    "deeds": {"kind": "list"},
    "gear": {"kind": "list", "counted": True, "per_seat": True},
    "road": {"kind": "deck", "sections": True, "items": ["R-1", "R-2"]},
    "bag": {"kind": "deck", "bag": True, "items": ["Skull", "Skull", "Star"]},
}


class BookGame(Game):
    def __init__(self, **book):
        super().__init__(PACK)
        self.book = Book.model_validate(book)
        self.rng = Random(1)
        fields = [FieldDefinition(label=name.title(), **field) for name, field in FIELDS.items()]
        self.keep(edit_fields(self.pack, self.state, adding_fields(fields, ids=list(FIELDS))))
        for scenario in self.book.scenarios:
            if scenario.unlocked:
                self.do("unlock", scenario=scenario.number)

    def move_of(self, name, answers):
        self.marks += 1
        answers = {key.replace("__", "."): value for key, value in answers.items()}
        if "lines" in answers:
            answers["lines"] = json.dumps(answers["lines"])
        return Move(name, {key: [str(value)] for key, value in answers.items()}, f"m{self.marks}")

    def do(self, name, **answers):
        move = self.move_of(name, answers)
        self.move = roll_dice(self.pack, self.state, move, self.rng, self.book)
        self.keep(step(self.pack, self.state, self.move, self.book))
        return self

    def apply(self, *lines, **answers):
        return self.do("apply", lines=lines, **answers)

    def set(self, key, **answers):
        self.keep(make_mark(self.pack, self.state, self.move_of(key, answers)))
        return self

    def preview(self, name, **answers):
        return preview(self.pack, self.state, self.move_of(name, answers), self.book)

    @property
    def report(self):
        return report(self.pack, self.state, [], self.book)

    @property
    def facts(self):
        return self.report["facts"]

    def items(self, key):
        """A list's names, each with its count or state."""
        shown = [fact for panel in self.scene.panels for fact in panel.facts if fact.key == key]
        return [(item.name, item.value) for item in shown[0].items]
