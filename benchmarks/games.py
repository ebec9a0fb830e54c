"""The games that the benchmarks play."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from time import process_time
from timeit import timeit

from scripts_engine import SEATS, STOP, Answers, Move, State, stored_text, stored_texts
from scripts_engine.authoring import parse_move
from scripts_engine.facts import ShownTrack
from scripts_engine.loading import load_pack, read_files
from scripts_engine.pack import Pack
from scripts_engine.play import roll_dice, start, step
from scripts_engine.scene import Scene

ROOT = Path(__file__).resolve().parent.parent
PACKS = sorted(path.parent.name for path in ROOT.glob("fixtures/packs/*/pack.yaml"))

# One lost attempt at Time Twist's first Quest, which may be tried again without end.
ATTEMPT = [Move("pull-lever"), Move("next-event"), Move("lost"), Move("retry")]
PIECES = ("altar", "barricade", "chest", "door", "pillar", "ruins", "spikes", "stairs", "wall")
SHORT_ROAD = "walkthroughs/the-short-road.walk"
# No move hangs on a mark, so a walkthrough's is only something for an `undo` to take back.
MARK = Move("mark")


@dataclass(frozen=True)
class Game:
    pack: str
    setup: Answers
    moves: list[Move]

    @property
    def answers(self) -> Answers:
        """What the form for a new campaign sends."""
        return {"title": ["A benchmark"], **self.setup}

    def first(self, count: int) -> "Game":
        return replace(self, moves=self.moves[:count])


@cache
def pack_of(pack: str) -> Pack:
    return load_pack(ROOT / "fixtures" / "packs" / pack, read_files(ROOT / "fixtures" / "shared"))


def long_game(moves: int) -> Game:
    return Game("time-twist", {}, list(islice(cycle(ATTEMPT), moves)))


@cache
def walkthroughs(pack: str) -> list[Game]:
    paths = sorted(ROOT.glob(f"fixtures/packs/{pack}/walkthroughs/*.walk"))
    return [game for path in paths for game in games_in(pack, path)]


def games_in(pack: str, path: Path) -> list[Game]:
    games: list[Game] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        match line.partition("#")[0].split():
            case ["start", *words]:
                games.append(Game(pack, parse_move(words).answers, []))
            case ["mark", *_]:
                games[-1].moves.append(MARK)
            case ["undo"]:
                games[-1].moves.pop()
            case [name, *words] if name[0] not in "?!":
                line_id = f"s{len(games[-1].moves) + 1}"
                games[-1].moves.append(replace(parse_move([name, *words]), id=line_id))
    return [_for_a_server(game) for game in games]


def _for_a_server(game: Game) -> Game:
    """Without marks, and with each seat that joined in play called by name: its id will differ."""
    unmarked = replace(game, moves=[move for move in game.moves if move != MARK])
    at_set_up = stored_texts(start(pack_of(game.pack), game.setup).state[SEATS])
    moves = []
    for state, move in _turns(unmarked):
        joined = [seat for seat in stored_texts(state[SEATS]) if seat not in at_set_up]
        names = {seat: stored_text(state[f"name.{seat}"]) for seat in joined}
        answers = {}
        for argument, typed in move.answers.items():
            answers[argument] = [names.get(answer, answer) for answer in typed]
        moves.append(replace(move, answers=answers))
    return replace(game, moves=moves)


def counting(pack: str) -> Game:
    """The pack's heaviest game, cut short where it last has a counter to mark."""
    game, count = heaviest(pack), 0
    for made, (state, _) in enumerate(_turns(game)):
        scene = Scene(pack_of(pack), state)
        for panel in scene.panels:
            if any(isinstance(fact, ShownTrack) and fact.markable for fact in panel.facts):
                count = made
    return game.first(count)


def to_the_brink() -> tuple[Game, Move]:
    """Time Twist by its shortest road, and apart from it the move that ends it."""
    game = games_in("time-twist", ROOT / "fixtures/packs/time-twist" / SHORT_ROAD)[0]
    return game.first(-1), game.moves[-1]


def heavy_games() -> dict[str, Game]:
    """Each pack at its heaviest, by name."""
    by_pack = {pack: heaviest(pack) for pack in PACKS}
    return by_pack | {"time-twist, both logs full": full_logs()}


def full_logs() -> Game:
    """Time Twist in its last Quest, with a piece on every square of both save logs."""
    game = next(
        game.first(count)
        for game in walkthroughs("time-twist")
        for count, (state, _) in enumerate(_turns(game))
        if state[STOP] == "quest-107"
    )
    *_, (state, _) = _turns(replace(game, moves=[*game.moves, Move("ebitan-falls")]))
    placed = [
        Move("place", {"board": [shown.id], "kind": [kind], "square": [str(square)]})
        for shown in Scene(pack_of(game.pack), state).boards
        if shown.area
        for square, kind in zip(shown.area.squares, cycle(PIECES))
        if str(square) not in shown.tiles
    ]
    return replace(game, moves=[*game.moves, *placed, Move("ebitan-falls")])


@cache
def heaviest(pack: str) -> Game:
    """The pack's walkthrough up to the move that gives the engine most to do, page included."""
    turns = []
    for game in walkthroughs(pack):
        for made, (state, move) in enumerate(_turns(game)):
            turns.append((partial(_cost, pack_of(pack), state, move), game.first(made + 1)))
    # One timing may be unlucky, so those that seem heaviest are timed some more.
    likeliest = sorted(turns, key=lambda turn: turn[0]())[-10:]
    return max(likeliest, key=lambda turn: min(turn[0]() for _ in range(5)))[1]


def _cost(pack: Pack, state: State, move: Move) -> float:
    if step(pack, state, move).state[STOP] in pack.endings:
        return 0  # an ending has a page of its own
    return timeit(lambda: _play_and_show(pack, state, move), timer=process_time, number=1)


def _play_and_show(pack: Pack, state: State, move: Move) -> object:
    scene = Scene(pack, step(pack, state, move).state)
    return scene.offers, scene.notes, [panel.facts for panel in scene.panels]


def _turns(game: Game) -> Iterator[tuple[State, Move]]:
    """Each move, with the state that it is made in."""
    pack, dice = pack_of(game.pack), Random(0)
    state = start(pack, game.setup).state
    for move in game.moves:
        rolled = roll_dice(pack, state, move, dice)
        yield state, rolled
        state = step(pack, state, rolled).state
