"""A sheet to fill in by pencil, with a space for all that the from-paper forms ask."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaigns.display import board_svg
from scripts_engine import SEATS, Json, Key
from scripts_engine.arguments import Question
from scripts_engine.expressions import Scope
from scripts_engine.facts import Board, Sticker, printed_code
from scripts_engine.pack import Pack
from scripts_engine.saves import carried, fact_question
from scripts_engine.scene import ShownBoard, questions


@dataclass(frozen=True)
class StickerBoxes:
    """A sticker's tick boxes. It goes by its code alone, since its name may be a spoiler."""

    code: str
    copies: range
    owners: list[str]  # the seats that could have it


@dataclass(frozen=True)
class BoardLines:
    """A board with no grid: a line for each of its places, or for each of its pieces."""

    label: str
    prompt: str
    lines: list[str]


@dataclass
class Spaces:
    lines: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)  # of the table with a row for each seat
    stickers: list[StickerBoxes] = field(default_factory=list)
    boards: list[BoardLines] = field(default_factory=list)
    drawings: list[board_svg.Picture] = field(default_factory=list)


def context(pack: Pack) -> dict[str, object]:
    """Returns the template context of a game's blank save sheet."""
    setup = questions(pack.setup.args, Scope(pack, {}))
    scope = _with_every_seat(pack, setup)
    spaces = _spaces(scope)
    typed = _stand_ins(setup)
    already_asked = {question.label for question in setup}
    spaces.lines = [label for label in spaces.lines if label not in already_asked]
    if spaces.columns:  # The table's rows take the names.
        setup = [question for question in setup if question.kind != "names"]
    return {
        "questions": setup,
        "start_points": [way.label for way in pack.entries.values()],
        "seats": ["" if seat in typed else scope.words(seat) for seat in scope.seats],
        "spaces": spaces,
    }


def _stand_ins(setup: list[Question]) -> list[str]:
    """Returns placeholder ids for as many seats as a group could name."""
    most = max((question.high for question in setup if question.kind == "names"), default=0)
    return [f"seat-{number}" for number in range(1, most + 1)]


def _with_every_seat(pack: Pack, setup: list[Question]) -> Scope:
    """Returns a game that has not begun, with every seat that its set-up could give."""
    answers: dict[str, Json] = {}
    for question in setup:
        variable = pack.setup.args[question.name].variable(question.name)
        answers[variable] = _fullest_answer(question)
    seats = [str(seat) for seat in pack.setup.seats.options(Scope(pack, {}), answers)]
    return Scope(pack, {SEATS: seats, **pack.opening(seats)})


def _fullest_answer(question: Question) -> Json:
    """Returns the answer to a set-up question that should give the most seats."""
    options = [option.value for option in question.options]
    if question.kind == "names":
        return [*_stand_ins([question])]
    if question.kind == "some-of":
        return [*options]
    if question.kind in ("number", "die") and not options:
        return question.high
    last = options[-1] if options else question.name
    return int(last) if last.isdecimal() else last


def _spaces(scope: Scope) -> Spaces:
    spaces = Spaces()
    asked = _asked(scope)
    for name, fact in scope.pack.stored.items():
        if not (keys := asked.get(name)):
            continue
        if isinstance(fact, Sticker):
            owners = [scope.words(key.owner) for key in keys if key.owner]
            code = printed_code(name) or fact.label
            spaces.stickers.append(StickerBoxes(code, range(fact.copies), owners))
        elif isinstance(fact, Board) and fact.grid:
            empty = ShownBoard(name, fact, [], fact.window or fact.grid)
            spaces.drawings.append(board_svg.picture(empty))
        elif isinstance(fact, Board):
            spaces.boards.append(_board_lines(scope, fact, keys))
        elif fact.per:
            spaces.columns.append(fact.label)
        else:
            spaces.lines.append(fact.label)
    return spaces


def _asked(scope: Scope) -> dict[str, list[Key]]:
    """Returns the keys that any start point asks for, by their fact. A sticker counts as one."""
    found: dict[str, list[Key]] = defaultdict(list)
    for start_point in scope.pack.entries:
        for key in map(Key.parse, carried(scope, start_point)):
            keys = found[key.owner if key.family == "piece" else key.name]
            if key.family != "cancelled" and key not in keys:
                keys.append(key)
    return found


def _board_lines(scope: Scope, board: Board, keys: list[Key]) -> BoardLines:
    pieces = [scope.pack.pieces.get(key.name) for key in keys]
    if all(piece and piece.per_board == 1 for piece in pieces):
        return BoardLines(
            board.label, _("Write where each one is."), [scope.words(key.name) for key in keys]
        )
    places = fact_question(scope, str(keys[0])).options
    return BoardLines(
        board.label, _("Write who or what holds each place."), [place.label for place in places]
    )
