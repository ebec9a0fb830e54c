"""A real table in memory, changed only by doing what the to-do list's words say."""

import re
from collections import Counter, defaultdict

from scripts_engine import UNPLACED, Key
from scripts_engine.expressions import plain
from scripts_engine.facts import place_words

COPIES = r"(?:(\d+) × )?"
# What each instruction does to a sticker's active and cancelled copies.
STICKING = {
    "Stick on": (1, 0),
    "Take off the cancelled": (0, -1),
    "Take off": (-1, 0),
    "Cancel": (-1, 1),
    "Uncover": (1, -1),
}


class PhysicalTable:
    """Markers and places are held as the words that a player would read for them."""

    def __init__(self):
        self.markers = {}
        self.stickers = Counter()
        self.pieces = defaultdict(Counter)

    @classmethod
    def showing(cls, scope):
        table = cls()
        for text, held in scope.state.items():
            key = Key.parse(text)
            fact = scope.declaration(key)
            if not (fact and fact.has_marker):
                continue
            if key.family == "track":
                table.markers[text] = fact.words(scope, key, held)
            elif key.family == "piece":
                table.pieces[text] = places(scope, held)
            else:
                table.stickers[text] = held
        return table

    def assert_matches(self, scope):
        """A marker that the game has no use for at present may lie anywhere."""
        game = PhysicalTable.showing(scope)
        for key in map(Key.parse, game.markers):
            if scope.declaration(key).live(scope, key):
                assert self.markers.get(str(key)) == game.markers[str(key)], key
        for key in {*self.stickers, *game.stickers}:
            assert self.stickers[key] == game.stickers[key], key
        for key in {*self.pieces, *game.pieces}:
            assert +self.pieces[key] == game.pieces[key], key

    def follow(self, line):
        """Does what a line says. Fails if it cannot be done, such as taking off what is not on."""
        key = Key.parse(line.id.rpartition("=")[0])
        action = {"track": self._move_marker, "sticker": self._stick, "piece": self._lay_out}
        if key.family in action:
            action[key.family](key, line.text)

    def _move_marker(self, key, text):
        before, after = re.search(r"(?:from (\S+) to|on) (\S+)\.$", plain(text)).groups()
        assert before in (None, self.markers.get(str(key))), text
        self.markers[str(key)] = after

    def _stick(self, key, text):
        steps = re.findall(rf"({'|'.join(STICKING)}) {COPIES}\*\*", text)
        assert steps, text
        for verb, copies in steps:
            for side, change in zip(key.both_sides, STICKING[verb], strict=True):
                self.stickers[side] += change * int(copies or 1)
                assert self.stickers[side] >= 0, text

    def _lay_out(self, key, text):
        pieces = self.pieces[str(key)]
        for sentence in re.split(r"(?<=\.) (?=Move|Remove|Place)", text):
            taken, put = _read(sentence)
            assert taken <= pieces, text
            pieces.subtract(taken)
            pieces.update(put)


def places(scope, held):
    return Counter(each if each == UNPLACED else plain(place_words(scope, each)) for each in held)


def _read(sentence):
    """The places that a sentence takes pieces from, and those that it puts them on."""
    if found := re.fullmatch(r"Move \*\*.+?\*\* from (.+) to \*\*(.+)\*\*\.", sentence):
        return Counter([plain(found[1])]), Counter([plain(found[2])])
    if found := re.fullmatch(r"Remove \*\*.+?\*\* from (.+)\.", sentence):
        return _each(found[1]), Counter()
    if found := re.fullmatch(rf"Remove the {COPIES}.+ no square in the log\.", sentence):
        return Counter({UNPLACED: int(found[1] or 1)}), Counter()
    if found := re.fullmatch(r"Place \*\*.+?\*\* on (.+)\.", sentence):
        return Counter(), _each(found[1])
    found = re.fullmatch(rf"Place {COPIES}\*\*.+\*\*\.", sentence)
    return Counter(), Counter({UNPLACED: int(found[1] or 1)})


def _each(listed):
    return Counter(re.split(", | and ", plain(listed)))
