"""Lint warnings for how facts are declared and renamed."""

from collections.abc import Iterator

from scripts_engine.errors import Fault
from scripts_engine.loading.links import suggestion
from scripts_engine.loading.lint.ranges import fact_range, place_range, starts
from scripts_engine.pack import Pack
from scripts_engine.saves import current_name
from scripts_engine.source import where_of, where_under


def fact_warnings(pack: Pack) -> Iterator[Fault]:
    for name in (*pack.tracks, *pack.values):
        yield from _start_warnings(pack, name)
    for name, board in pack.boards.items():
        if not board.grid and (places := place_range(pack, name)):
            for kind, start in board.start.items():
                yield from places.lint_warnings("start", start, where_of(kind))
    yield from _rename_warnings(pack)


def _start_warnings(pack: Pack, name: str) -> Iterator[Fault]:
    if not (allowed := fact_range(pack, name)):
        return
    if allowed.low > allowed.high:
        problem = f"`{name}` runs from {allowed.low} down to {allowed.high}."
        where = where_under(name, "min", "number")
        yield Fault(where, problem, "Make the lowest value no greater than the highest.")
        return
    where = where_under(name, "start", "min")
    for warning in allowed.lint_warnings(name, starts(pack, name), where):
        yield Fault(warning.where, f"{warning.problem} That is its `start`.", warning.remedy)


def _rename_warnings(pack: Pack) -> Iterator[Fault]:
    moves = [move.name for move in pack.moves]
    declared = dict.fromkeys([*pack.stops, *pack.parts, *pack.stored, *pack.pieces, *moves])
    for old, new in pack.renamed.items():
        if current_name(pack, new, declared) not in declared:
            problem = f"`{old}` is renamed to `{new}`, which is no stop, part, fact, piece or move."
            remedy = suggestion(new, declared) or "Correct the new name under `renamed`."
            yield Fault(where_of(old), problem, remedy)
