"""An entry as an export holds it. A journal is weighed in this form, so every export imports."""

import json

from campaigns.models import Entry
from campaigns.stored import StoredReading, StoredTest


def compact(data: object) -> bytes:
    """Returns JSON in ASCII, which comes through any console or editor unharmed."""
    return json.dumps(data, separators=(",", ":")).encode()


def exported_size(entry: Entry) -> int:
    """Returns the room that an entry takes in an export."""
    return len(compact(record(entry))) + len(",")


def record(entry: Entry) -> dict[str, object]:
    """Returns an entry as it is exported, without what the earlier entries imply.

    Its keys are sorted, since PostgreSQL forgets their order.
    """
    changes = {}
    for key, change in sorted(entry.changes.items()):
        changes[key] = {"after": change["after"]} | _unless_empty(source=change["source"])
    always = {
        "number": entry.number,
        "parent": entry.parent,
        "uid": entry.uid,
        "made_at": entry.made_at.isoformat(),
        "author": entry.author,
        "kind": entry.kind,
        "told": entry.summary,
        "changes": changes,
    }
    return always | _unless_empty(
        move=entry.move,
        answers=dict(sorted(entry.answers.items())),
        reason=entry.reason,
        repaired=entry.repaired,
        readings=[_reading(reading, entry.number) for reading in entry.readings],
        todo=entry.todo,
        chores=dict(sorted(entry.chores.items())),
        shift=entry.value_change,
        rulings=entry.rulings,
        turnings=entry.untaken,
    )


def _reading(reading: StoredReading, number: int) -> dict[str, object]:
    return _unless_empty(
        passage=reading["passage"],
        label=reading["label"],
        title=reading["title"],
        text=reading["text"],
        because=reading["because"],
        tested=[_test(test, number) for test in reading["tested"]],
        turnings=reading["turnings"],
    )


def _test(test: StoredTest, number: int) -> dict[str, object]:
    tested: dict[str, object] = {"key": test["key"], "value": test["value"]}
    if test["origin"] and test["origin"][0] == number:
        tested["source"] = test["origin"][1]
    return tested


def _unless_empty(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}
