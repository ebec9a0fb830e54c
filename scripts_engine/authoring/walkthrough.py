"""A game played by lines of text: `play --json`, and the `.walk` files that packs carry."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from scripts_engine.authoring.walkthrough_lint import is_mark, lint_walkthrough_line
from scripts_engine.errors import Fault, PackError, Refused, Where
from scripts_engine.expressions import plain
from scripts_engine.json_types import Json
from scripts_engine.pack import Pack
from scripts_engine.play import make_mark, report, roll_dice, start, step
from scripts_engine.spelling import form_value
from scripts_engine.state import Move, Outcome, when_absent

NO_GAME: dict[str, Any] = {"at": None, "read": [], "ending": None, "moves": [], "facts": {}}


def parse_move(words: list[str]) -> Move:
    """Returns the move in words such as `event caught=a,b roll=3`."""
    answers: dict[str, list[str]] = {}
    for word in words[1:]:
        name, equals, value = word.partition("=")
        if not equals:
            raise Refused(f"Write “{word}” as name=value.")
        answers.setdefault(name.lower(), []).extend(value.split(","))
    return Move(words[0], answers)


class Session:
    """One game at a time, kept in memory."""

    def __init__(self, find_pack: Callable[[str], Pack], rng: Random) -> None:
        self.find_pack = find_pack
        self.rng = rng
        self.pack: Pack | None = None
        self.history: list[Outcome] = []

    def send(self, line: str) -> dict[str, Json]:
        """Answers a line. One that is refused, or meets a fault in the pack, changes nothing."""
        before = self.pack, self.history
        try:
            read = self.obey(line.replace("\ufeff", "").split())
            return {"ok": True, **self.position(read)}
        except Refused as refusal:
            return self.refusal(refusal)
        except PackError:
            self.pack, self.history = before
            raise

    def refusal(self, error: Exception) -> dict[str, Json]:
        return {"ok": False, "error": plain(str(error)), **self.position([])}

    def position(self, read: list[str]) -> dict[str, Json]:
        return report(self.pack, self.history[-1].state, read) if self.pack else NO_GAME

    def obey(self, words: list[str]) -> list[str]:
        command = words[0].lower() if words else ""
        if command == "start" and len(words) > 1:
            pack = self.find_pack(words[1].lower())
            self.history = [start(pack, parse_move(words[1:]).answers)]
            self.pack = pack
        elif not (self.pack and words):
            raise Refused("Give a move." if self.pack else "Begin with: start PACK key=value …")
        elif command == "undo":
            if len(self.history) == 1:
                raise Refused("There is nothing to undo.")
            self.history = self.history[:-1]
            return []
        else:
            self.history = [*self.history, self._make(self.pack, words)]
        return self.history[-1].read

    def _make(self, pack: Pack, words: list[str]) -> Outcome:
        """Makes a line's move or mark.

        A line's id is `s` and its number in the game, so walkthroughs can name new seats.
        """
        state, line_id = self.history[-1].state, f"s{len(self.history)}"
        if is_mark(words):
            return make_mark(pack, state, replace(parse_move(words[1:]), id=line_id))
        move = replace(parse_move(words), id=line_id)
        return step(pack, state, roll_dice(pack, state, move, self.rng))


def run_walkthrough(pack: Pack, text: str, file: str) -> Iterator[Outcome | Fault]:
    """Plays a walkthrough, giving each outcome, up to the first line that does not hold."""
    session = Session(lambda name: pack, Random(0))
    answer, checked = NO_GAME, False
    for number, raw in enumerate(text.splitlines(), 1):
        where = Where(file, number)
        line = raw.partition("#")[0].strip()
        checked |= line.startswith(("?", "!"))
        state = session.history[-1].state if session.history else {}
        if warning := lint_walkthrough_line(pack, state, line, where):
            yield warning
            return
        problem = ""
        if line.startswith("?"):
            problem = _mismatch(answer, line[1:])
        elif line.startswith("!"):
            problem = "This was accepted." if session.send(line[1:])["ok"] else ""
        elif line:
            answer = session.send(line)
            if answer["ok"]:
                yield session.history[-1]
            else:
                problem = f"This was refused: {answer['error']}"
        if problem:
            yield Fault(where, problem, "Correct the pack, or this line.")
            return
    if not checked:
        yield Fault(Where(file, 1), "This walkthrough checks nothing.", "Add `?` lines.")


def _mismatch(answer: dict[str, Any], check: str) -> str:
    key, _, wanted = (part.strip() for part in check.partition("="))
    value = answer[key] if key in NO_GAME else answer["facts"].get(key, when_absent(key))
    found = form_value(value)
    if _items(key, found) == _items(key, wanted):
        return ""
    return f"`{key}` is {found}, not {wanted}."


def _items(key: str, spelled: str) -> list[str]:
    """Returns a value's items, to compare. A piece's places may be given in any order."""
    items = spelled.replace(" ", "").split(",")
    return sorted(items) if key.startswith("piece.") else items
