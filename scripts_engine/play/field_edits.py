"""Adding, changing, ordering and removing a group's own fields.

An edit is a mark on `field`, which adds some, or on `field.NAME`. Its answers hold definitions as
JSON, so that it can be played again.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat

from scripts_engine.effects import Run
from scripts_engine.errors import Refused
from scripts_engine.expressions import escape_bold
from scripts_engine.facts import (
    FIELD,
    FIELD_ID,
    FieldDefinition,
    check_field_count,
    check_sources,
    check_sources_exist,
    definitions,
)
from scripts_engine.language import _, ngettext
from scripts_engine.pack import Pack
from scripts_engine.play.field_values import renamed_words, values_to_keep
from scripts_engine.spelling import listed
from scripts_engine.state import Key, Move, Outcome, State

MAX_NAMED = 4  # of the fields that one edit adds; the rest are counted
# The parts of a definition that a change leaves alone, since the field's values depend on them.
FIXED_PARTS = ("kind", "per_seat", "items", "counted", "counts", "bag", "order")
KEEP_VALUES = "keep-values"  # an answer that the changes which version 2 stored do not have


def adding_fields(fields: Iterable[FieldDefinition], ids: Sequence[str] = ()) -> Move:
    """Returns the edit that adds these fields.

    With `ids`, each field is named by the one in its place, unless that is empty or taken.
    """
    added = {"add": [_as_json(field) for field in fields]}
    return Move(FIELD, added | {"ids": list(ids)} if any(ids) else added)


def changing_field(name: str, field: FieldDefinition) -> Move:
    return Move(f"{FIELD}.{name}", {"to": [_as_json(field)], KEEP_VALUES: ["yes"]})


def moving_field(name: str, *, up: bool) -> Move:
    return Move(f"{FIELD}.{name}", {"up" if up else "down": ["yes"]})


def removing_field(name: str) -> Move:
    return Move(f"{FIELD}.{name}", {"remove": ["yes"]})


def edit_fields(pack: Pack, state: State, edit: Move) -> Outcome:
    run = Run(pack, state, edit.id)
    name = Key.parse(edit.name).name
    if not name:
        added = [_from_json(answer) for answer in edit.answers.get("add", [])]
        return run.outcome(_add(run, added, edit.answers.get("ids", [])))
    if name not in definitions(state):
        raise Refused(_("That field has been removed."))
    if "remove" in edit.answers:
        return run.outcome(_remove(run, name))
    if edit.answers.get("to"):
        given = _from_json(edit.answers["to"][0])
        return run.outcome(_change(run, name, given, keep_values=KEEP_VALUES in edit.answers))
    return run.outcome(_move(run, name, up="up" in edit.answers))


def _add(run: Run, added: list[FieldDefinition], ids: list[str]) -> str:
    present = definitions(run.state)
    check_field_count(len(present) + len(added))
    order = max((field.order for field in present.values()), default=0)
    for field, field_id in zip(added, chain(ids, repeat("")), strict=False):
        _check_label(field, present.values())
        name = f"_{field_id}"
        if not FIELD_ID.fullmatch(field_id) or name in present:
            name = "_" + run.new_id(lambda each: f"{FIELD}._{each}" in run.state)
        order += 1
        present[name] = field.model_copy(update={"order": order})
        _write(run, name, present[name])
        if not ids:  # a game file is checked as a whole, and may bring the source in a later edit
            check_sources_exist(field, present)
    check_sources(present)
    names = [_bold(field) for field in added]
    if len(names) <= MAX_NAMED + 1:
        return _("Added %(fields)s") % {"fields": listed(names)}
    more = len(names) - MAX_NAMED
    summary = ngettext(
        "Added %(fields)s and %(count)s more", "Added %(fields)s and %(count)s more", more
    )
    return summary % {"fields": ", ".join(names[:MAX_NAMED]), "count": more}


def _change(run: Run, name: str, given: FieldDefinition, *, keep_values: bool) -> str:
    others = definitions(run.state)
    old = others.pop(name)
    new = given.model_copy(update={each: getattr(old, each) for each in FIXED_PARTS})
    if given.kind != old.kind:
        raise Refused(_("A field’s kind cannot change. Add another field instead."))
    _check_label(new, others.values())
    if new.sources and not new.per_seat:  # the edit may say otherwise than the field
        raise Refused(_("Only a character’s counter can take a number from another counter."))
    check_sources_exist(new, others | {name: new})
    check_sources(others | {name: new})
    renames = {}
    if keep_values:
        renames = renamed_words(run, name, old, new)
        run.write_all(values_to_keep(run, name, old, new, renames))
    _write(run, name, new)
    if new.label != old.label:
        return _("%(before)s is now called %(after)s") % {"before": _bold(old), "after": _bold(new)}
    if len(renames) == 1:
        [(before, after)] = renames.items()
        words = {"field": _bold(new), "before": escape_bold(before), "after": escape_bold(after)}
        return _("In %(field)s, “%(before)s” is now “%(after)s”") % words
    return _("%(field)s was changed") % {"field": _bold(new)}


def _move(run: Run, name: str, *, up: bool) -> str:
    """Swaps a field with the next one that is drawn in the same list."""
    fields = definitions(run.state)
    field = fields[name]
    alike = [each for each in fields if fields[each].group == field.group]
    index = alike.index(name) + (-1 if up else 1)
    if 0 <= index < len(alike):
        other = fields[alike[index]]
        _write(run, name, field.model_copy(update={"order": other.order}))
        _write(run, alike[index], other.model_copy(update={"order": field.order}))
    summary = _("%(field)s moved up") if up else _("%(field)s moved down")
    return summary % {"field": _bold(field)}


def _remove(run: Run, name: str) -> str:
    """Removes a field. A counter that took a number from it keeps its present values."""
    fields = definitions(run.state)
    summary = _("Removed %(field)s") % {"field": _bold(fields[name])}
    for other, old in fields.items():
        if name in old.sources:
            new = old.without_source(name)
            run.write_all(values_to_keep(run, other, old, new, {}))
            _write(run, other, new)
    run.write_all({key: None for key in run.state if Key.parse(key).name == name})
    return summary


def _check_label(field: FieldDefinition, others: Iterable[FieldDefinition]) -> None:
    for other in others:
        if other.identity == field.identity:
            problem = _("There is a field called %(field)s already.")
            raise Refused(problem % {"field": _bold(other)}, "label")


def _write(run: Run, name: str, field: FieldDefinition) -> None:
    run.write(f"{FIELD}.{name}", field.model_dump(mode="json", exclude_defaults=True))


def _as_json(field: FieldDefinition) -> str:
    return field.model_dump_json(exclude_defaults=True)


def _from_json(answer: str) -> FieldDefinition:
    try:
        return FieldDefinition.model_validate_json(answer)
    except ValueError:  # an imported entry may say anything
        raise Refused(_("That is not a field.")) from None


def _bold(field: FieldDefinition) -> str:
    return f"**{escape_bold(field.label)}**"
