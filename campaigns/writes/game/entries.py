"""Turns what the engine says of a move into an entry of the journal."""

from datetime import datetime
from typing import Required, TypedDict, Unpack

from campaigns.models import BREAK, Entry
from campaigns.saves.position import Save
from campaigns.stored import StoredChange, StoredOrigin, StoredReading, StoredTest
from scripts_engine import AT, BATTLE, STOP, TO_ACT, Answers, Move, Outcome, Reading
from scripts_engine.pack import Pack
from scripts_engine.saves import current_value


class Action(TypedDict, total=False):
    """The columns of an entry that say what was done, and by whom."""

    uid: Required[str]
    kind: Required[str]
    author: str
    move: str
    answers: Answers
    reason: str
    repaired: bool


def action_of(move: Move, kind: Entry.Kind, author: str) -> Action:
    """Returns the columns for a move or a mark, whose id becomes the entry's `uid`."""
    return Action(uid=move.id, kind=kind, author=author, move=move.name, answers=move.answers)


def new_entry(
    pack: Pack,
    save: Save,
    parent: Entry | None,
    outcome: Outcome,
    *,
    number: int,
    made_at: datetime,
    **action: Unpack[Action],
) -> Entry:
    """Returns an unsaved entry for an outcome, and moves `save` on from `parent` to it."""
    origins = save.origins_in(pack)
    stop = outcome.changes[STOP].after if STOP in outcome.changes else save.stored.get(STOP)
    entry = Entry(
        number=number,
        parent=parent.number if parent else None,
        evening=_evening(parent, made_at),
        made_at=made_at,
        part=save.stored.get(AT) or "",
        stop=save.stored.get(STOP) or "",
        seat=save.stored.get(TO_ACT) or "",
        battle=save.stored.get(BATTLE) or "",
        summary=outcome.summary,
        read=" ".join(outcome.read),
        readings=[_reading(reading, origins, number, made_at) for reading in outcome.readings],
        todo=outcome.todo,
        chores=outcome.chores,
        value_change=list(outcome.value_change or ()),
        rulings=outcome.rulings,
        untaken=outcome.untaken,
        changes=_changes(outcome, save),
        ending=stop if stop in pack.endings else "",
        **action,
    )
    entry.news = parent.news if parent and _is_no_news(pack, entry) else number
    save.apply(entry)
    return entry


def is_quiet(pack: Pack, entry: Entry) -> bool:
    """Returns whether an entry is a move that its pack calls quiet."""
    stop = current_value(pack, STOP, entry.stop)
    return entry.kind == Entry.Kind.MOVE and pack.is_quiet(stop, entry.move)


def _is_no_news(pack: Pack, entry: Entry) -> bool:
    return entry.kind == Entry.Kind.MARK or (is_quiet(pack, entry) and not entry.readings)


def _evening(parent: Entry | None, made_at: datetime) -> int:
    """Returns the number of an entry's evening.

    A clock that is put back starts an evening too, so no move stands under a false date.
    """
    if not parent:
        return 1
    return parent.evening + (abs(made_at - parent.made_at) >= BREAK)


def _changes(outcome: Outcome, save: Save) -> dict[str, StoredChange]:
    return {
        key: StoredChange(
            before=change.before,
            after=change.after,
            source=change.source,
            was=save.origins.get(key),
        )
        for key, change in outcome.changes.items()
    }


def _reading(
    reading: Reading, origins: dict[str, StoredOrigin], number: int, made_at: datetime
) -> StoredReading:
    """Returns a reading as it is stored, with the entry behind each fact that it tested."""
    tests = []
    for tested in reading.tested:
        origin = origins.get(tested.key)
        if tested.source is not None:
            origin = [number, tested.source, made_at.isoformat()]
        tests.append(StoredTest(key=tested.key, value=tested.value, origin=origin))
    return StoredReading(
        passage=reading.passage,
        label=reading.label,
        title=reading.title,
        text=reading.text,
        because=reading.because,
        tested=tests,
        turnings=reading.untaken,
    )
