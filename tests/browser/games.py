"""Positions worth looking at, found by playing each pack's walkthroughs and some random games."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from random import Random

from campaigns.catalogue import library
from scripts_engine import Move, Refused
from scripts_engine.authoring import RandomPlayer, parse_move
from scripts_engine.play import roll_dice, start, step
from scripts_engine.scene import Scene
from tests.browser.device import moves
from tests.table import seats_by_name

GAMES = [folder.name for folder in library.shipped_folders()]

DARKNESS = "darkness faction=reborn nightfall-end=10"
TERRITORY = (
    "world-eater factions=chapter,dvergar; choose option=recruit; choose option=gas;"
    "won seat=dvergar; won seat=chapter"
)
QUEST_104 = (
    "time-twist influence=2; next-event; next-event; next-event; won; choose option=a;"
    "take-tome; won"
)
RIDDLE = f"{QUEST_104}; draw-riddle roll=2"
QUEST_106 = (
    f"{RIDDLE}; riddle solved=no; draw-riddle roll=1; riddle solved=no; won;"
    "choose option=f; won; choose option=e; add-lava square=E-9; next-event"
)
EXPEDITION = (
    "deadly-alliance explorers=Janus,Pious,Amallyn,Dahyak trusting-at=7;"
    "launch to=crawling-deeps; draw-combat shading=none"
)


@dataclass(frozen=True)
class Position:
    moves: list[Move]
    scene: Scene

    @property
    def fullness(self):
        """Roughly the lines that its save sheet needs."""
        scene = self.scene
        panels = [scene.shared, *scene.seats]
        return (
            sum(len(panel.tracks + panel.values + panel.stickers) for panel in panels)
            + sum(2 + len(section.lines) for section in scene.sheet_notes)
            + sum(2 + len(space.rows) for space in scene.spaces)
            + sum(len(board.kinds) for board in scene.boards)
        )


def fullest(game):
    return max(positions(game), key=lambda position: position.fullness)


def ended(game):
    endings = (position for position in positions(game) if position.scene.stop.ending)
    return min(endings, key=lambda position: len(position.moves))


@cache
def positions(game):
    found = library.find(game)
    lines = [_walk(found.pack, file) for file in sorted(found.folder.glob("walkthroughs/*.walk"))]
    lines += [_wander(found.pack, game, seed) for seed in range(5)]
    return [position for line in lines for position in line]


def _walk(pack, file):
    line = []
    for text in file.read_text(encoding="utf-8").splitlines():
        words = text.partition("#")[0].split()
        if not words or words[0][0] in "?!":
            continue
        if words[0] == "undo":
            line.pop()
        elif words[0] == "mark":
            line.append(line[-1])  # it is not made, but an `undo` may take it back
        elif words[0] == "start":
            setup = parse_move(words[1:])
            line = [Position([setup], Scene(pack, start(pack, setup.answers).state))]
        else:
            state = line[-1].scene.state
            try:
                move = roll_dice(pack, state, parse_move(words), Random(0))
            except Refused:
                return  # a mark would have filled in its answer
            scene = Scene(pack, step(pack, state, move).state)
            line.append(Position([*line[-1].moves, move], scene))
        yield line[-1]


def _wander(pack, game, seed):
    made = []
    for move, outcome in seats_by_name(RandomPlayer(pack, Random(seed)).game(60)):
        made = [*made, move if made else Move(game, move.answers)]
        yield Position(made, Scene(pack, outcome.state))


def with_both_logs_full():
    """Time Twist with two of every kind of piece on each log, or as many as the rules allow."""
    pack, game = library.find("time-twist").pack, moves(QUEST_106)
    state = start(pack, game[0].answers).state
    for move in game[1:]:
        state = step(pack, state, move).state
    for board in Scene(pack, state).boards:
        squares = (f"{row}-{column}" for row in board.area.rows for column in board.area.columns)
        free = [square for square in squares if square not in board.tiles]
        Random(0).shuffle(free)
        waiting = [kind.id for kind in board.waiting for _ in range(kind.waiting)]
        edits = [f"move kind={kind} square=unplaced to={free.pop()}" for kind in waiting]
        edits += [f"place kind={kind} square={free.pop()}" for kind in [*pack.pieces] * 2]
        for move in moves(";".join(f"{edit} board={board.id}" for edit in edits)):
            with suppress(Refused):
                state = step(pack, state, move).state
                game.append(move)
    assert len(game) > 90
    return game
