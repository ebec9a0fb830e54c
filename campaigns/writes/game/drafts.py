"""Turns what the engine says of a move into an entry of the journal."""

from datetime import datetime
from typing import Any

from campaigns.models import BREAK, Entry
from campaigns.saves.position import Save
from campaigns.stored import StoredChange, StoredOrigin, StoredReading, StoredTest
from scripts_engine import AT, BATTLE, STOP, TO_ACT, Outcome, Reading
from scripts_engine.pack import Pack
from scripts_engine.saves import current_value


def draft(
    pack: Pack,
    save: Save,
    parent: Entry | None,
    outcome: Outcome,
    *,
    number: int,
    uid: str,
    made_at: datetime,
    **fields: Any,
) -> Entry:
    """Returns an unsaved entry for an outcome, and moves `save` on from `parent` to it."""
    origins = save.origins_in(pack)
    stop = outcome.changes[STOP].after if STOP in outcome.changes else save.stored.get(STOP)
    entry = Entry(
        number=number,
        uid=uid,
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
        **fields,
    )
    entry.news = parent.news if parent and _is_no_news(pack, entry) else number
    save.apply(entry)
    return entry


def is_quiet(pack: Pack, entry: Entry) -> bool:
    stop = current_value(pack, STOP, entry.stop)
    return entry.kind == Entry.Kind.MOVE and pack.is_quiet(stop, entry.move)


def _is_no_news(pack: Pack, entry: Entry) -> bool:
    return entry.kind == Entry.Kind.MARK or (is_quiet(pack, entry) and not entry.readings)


def _evening(parent: Entry | None, made_at: datetime) -> int:
    """A clock that is put back starts an evening too, so no move stands under a false date."""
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
    """A reading, with the entry that had last changed each fact that it tested."""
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
