"""The drawer in which one line or test is built."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaigns.display.builder.lists import Row, line_row
from campaigns.forms.builder.draft import ONCE, Opened
from campaigns.forms.builder.editor import Editor, kinds_for
from campaigns.forms.builder.sentence import PLACEHOLDER, SentenceForm
from campaigns.forms.builder.slots import SentenceSlot, SlotChoice
from campaigns.forms.field_form import KINDS


class Word(NamedTuple):
    text: str
    slot: str = ""


class KindButton(NamedTuple):
    name: str
    title: str
    icon: str


@dataclass(frozen=True)
class Picker:
    counters: list[SlotChoice]
    kinds: list[KindButton]
    recent: list[Row]


@dataclass(frozen=True)
class DraftSentence:
    words: list[Word]
    slot_name: str
    slot: SentenceSlot
    typed: str
    is_last: bool  # filling this slot finishes the line
    new_kinds: list[SlotChoice]
    shared_counter: str  # the name of the line's counter, if several characters could have one each


@dataclass(frozen=True)
class BuilderDrawer:
    title: str
    is_test: bool
    is_new: bool
    can_be_once: bool
    is_once: bool
    picker: Picker | None
    sentence: DraftSentence | None


def drawer(editor: Editor, *, is_played: bool) -> BuilderDrawer | None:
    """Returns the drawer for the line or test that is being edited, if one is open."""
    opened, form = editor.draft.opened, editor.form
    if not opened:
        return None
    is_new = opened.index is None
    title = _("Add a line") if is_new else _("Edit the line")
    if opened.is_test:
        title = _("Add a condition") if is_new else _("Edit the condition")
    edited = [] if is_new else editor.draft.at(opened.place)[opened.index :][:1]
    return BuilderDrawer(
        title,
        opened.is_test,
        is_new,
        can_be_once=is_played and opened.place.endswith(".do"),
        is_once=any(ONCE in line for line in edited),
        picker=_picker(editor, opened) if is_new and not form else None,
        sentence=_sentence(form, editor.slot_name) if form else None,
    )


def _picker(editor: Editor, opened: Opened) -> Picker:
    forms = kinds_for(opened)
    counter_form = forms.pop("counter")(editor.reader, {})
    counters = counter_form.counter_slot().choices
    kinds = [KindButton(form.name, str(form.title), form.icon) for form in forms.values()]
    if opened.can_hold_an_if:
        kinds.append(KindButton("if", _("If … otherwise …"), "fork"))
    recent = [] if opened.is_test else editor.recent
    rows = [line_row(editor.reader, str(index), line) for index, line in enumerate(recent)]
    return Picker(list(counters), kinds, [row for row in rows if not row.problem])


def _sentence(form: SentenceForm, slot_name: str) -> DraftSentence:
    words = []
    for index, piece in enumerate(PLACEHOLDER.split(form.sentence())):
        if index % 2:
            words.append(Word(form.words(piece), piece))
        elif piece.strip():
            words.append(Word(piece.strip()))
    slot, value = form.slots()[slot_name], form.values.get(slot_name, "")
    return DraftSentence(
        words,
        slot_name,
        slot,
        typed="" if value in slot.labels else value,
        is_last=all(name in form.values or name == slot_name for name in form.needed_slots()),
        new_kinds=[SlotChoice(kind, str(KINDS[kind].name)) for kind in slot.makes],
        shared_counter=_shared_counter(form),
    )


def _shared_counter(form: SentenceForm) -> str:
    if form.name != "counter" or form.is_per_seat or not form.reader.scope.playing:
        return ""
    return form.field.label if form.field else ""
