"""Marks such as players might make, so that the checker sees the pages that follow from them."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from scripts_engine.errors import Refused
from scripts_engine.facts import Shown, ShownList, ShownTrack, ShownValue
from scripts_engine.pack import Pack
from scripts_engine.play import make_mark
from scripts_engine.scene import Scene
from scripts_engine.state import Move, Outcome, State


def random_marks(
    pack: Pack, state: State, rng: Random, count: int
) -> Iterator[tuple[Move, Outcome]]:
    """Up to `count` marks, each made on the state that the last one left."""
    scene = Scene(pack, state)
    facts = [fact for panel in scene.panels for fact in panel.facts if fact.markable]
    for fact in rng.sample(facts, min(count, len(facts))):
        mark = _invent(fact, rng)
        with suppress(Refused):  # an earlier mark may have put it out of play
            outcome = make_mark(pack, state, mark)
            state = outcome.state
            yield mark, outcome


def _invent(fact: Shown, rng: Random) -> Move:
    step = {"by": [str(rng.choice([-999, -1, 1, 5, 999]))]}
    match fact:
        case ShownTrack():
            return Move(fact.key, step)
        case ShownList(items=[_, *_]):
            answers = step if fact.counted else {"to": [rng.choice(fact.states).value]}
            return Move(rng.choice(fact.items).key, answers)
        case ShownList():
            return Move(fact.key, {"add": ["Zoë's lamp"]})
        case ShownValue(options=[_, *_]):
            return Move(fact.key, {"to": [rng.choice(fact.options).value]})
    return Move(fact.key, {"to": ["Zoë's line"]})
