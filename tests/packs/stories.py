"""Plays the shipped games from stories: lines with semicolons between."""

from campaigns.catalogue import library
from scripts_engine.authoring import parse_move
from scripts_engine.play import start, step
from scripts_engine.saves import correct_facts, enter
from scripts_engine.scene import Scene
from tests.engine.games import Game


def answers(words):
    """Unlike a move's, these keep the case of their names, which may be stickers' keys."""
    found = {}
    for word in words:
        key, _, typed = word.partition("=")
        found.setdefault(key, []).extend(typed.split(","))
    return found


def played(story):
    """`GAME set-up; from ENTRY facts; correct facts; move …`. The `from` is optional."""
    (game, *setup), *lines = (line.split() for line in story.split(";"))
    pack = library.find(game).pack
    outcome = start(pack, answers(setup))
    for line in lines:
        if line[0] == "from":
            outcome = enter(pack, line[1], answers(setup), answers(line[2:]))
        elif line[0] == "correct":
            outcome = correct_facts(pack, outcome.state, answers(line[1:]))
        else:
            outcome = step(pack, outcome.state, parse_move(line))
    return outcome


def scene(story, state=None):
    """Where a story ends, with `state` laid over its own."""
    game = story.replace(";", " ").split()[0]
    return Scene(library.find(game).pack, {**played(story).state, **(state or {})})


def words(story, *styles, state=None):
    """The lines of the notes in those styles, on the table and in the recap."""
    ended = scene(story, state)
    lines = []
    for note in ended.notes + ended.resume_notes:
        if note.style in styles:
            lines += [f"{line.title} {line.text}".strip() for line in note.lines]
    return lines


class ShippedGame(Game):
    """One that plays on, and takes marks, after its story."""

    def __init__(self, game, setup, moves):
        self.begin(library.find(game).pack, setup)
        self.play(*moves.split(";"))
