"""The games that the benchmarks play."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from random import Random
from timeit import repeat

from scripts_engine import STOP, Answers, Move, State
from scripts_engine.authoring import parse_move
from scripts_engine.loading import load_pack, read_files
from scripts_engine.pack import Pack
from scripts_engine.play import roll_dice, start, step
from scripts_engine.scene import Scene

ROOT = Path(__file__).resolve().parent.parent
PACKS = sorted(path.parent.name for path in ROOT.glob("fixtures/packs/*/pack.yaml"))

# One lost attempt at Time Twist's first Quest, which may be tried again without end.
ATTEMPT = [Move("pull-lever"), Move("next-event"), Move("lost"), Move("retry")]
PIECES = ("altar", "barricade", "chest", "door", "pillar", "ruins", "spikes", "stairs", "wall")
# No move hangs on a mark, so a walkthrough's is only something for an `undo` to take back.
MARK = Move("mark")


@dataclass(frozen=True)
class Game:
    pack: str
    setup: Answers
    moves: list[Move]

    def first(self, count: int) -> "Game":
        return replace(self, moves=self.moves[:count])


@cache
def pack_of(pack: str) -> Pack:
    return load_pack(ROOT / "fixtures" / "packs" / pack, read_files(ROOT / "fixtures" / "shared"))


def long_game(moves: int) -> Game:
    return Game("time-twist", {}, list(islice(cycle(ATTEMPT), moves)))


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
                games[-1].moves.append(parse_move([name, *words]))
    return [replace(game, moves=[move for move in game.moves if move != MARK]) for game in games]


def heavy_games(quick: bool) -> dict[str, Game]:
    """Each pack at its heaviest, by name."""
    by_pack = {pack: heaviest(pack) for pack in (["darkness"] if quick else PACKS)}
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
    costs = [
        (_cost(pack_of(pack), state, move), game.first(count + 1))
        for game in walkthroughs(pack)
        for count, (state, move) in enumerate(_turns(game))
    ]
    return max(costs, key=lambda each: each[0])[1]


def _cost(pack: Pack, state: State, move: Move) -> float:
    if step(pack, state, move).state[STOP] in pack.endings:
        return 0  # an ending has a page of its own
    return min(
        repeat(lambda: Scene(pack, step(pack, state, move).state).work_out(), number=1, repeat=2)
    )


def _turns(game: Game) -> Iterator[tuple[State, Move]]:
    """Each move, with the state that it is made in."""
    pack, dice = pack_of(game.pack), Random(0)
    state = start(pack, game.setup).state
    for move in game.moves:
        rolled = roll_dice(pack, state, move, dice)
        yield state, rolled
        state = step(pack, state, rolled).state
