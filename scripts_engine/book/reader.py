"""Reads a state in a book's terms: its fields by their ids, and its passages by their numbers."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

from scripts_engine.errors import Refused
from scripts_engine.expressions import Scope, escape_bold
from scripts_engine.facts import (
    DeclaredFact,
    ItemList,
    ListItem,
    OwnList,
    PassageKind,
    ScenarioRecord,
    Track,
    own_fact,
)
from scripts_engine.language import _
from scripts_engine.spelling import form_value, name_key
from scripts_engine.state import Key

if TYPE_CHECKING:
    from scripts_engine.book.contents import Book

Fact = TypeVar("Fact", bound=DeclaredFact)


class BrokenLine(Refused):
    """A line or a test names something that the campaign lacks. The rest of the book plays on."""


class Mention(NamedTuple):
    """Something that a line or a test names. `name` is a field's id, or a passage's number."""

    kind: Literal["field", "scenario", "section"]
    name: str
    item: str = ""


@dataclass(frozen=True)
class BookReader:
    scope: Scope
    book: "Book"
    shows_unmet: bool = False  # names even a scenario that the group has not met, for an editor

    # Fields.

    def field(self, field_id: str, kind: type[Fact]) -> Fact:
        """Returns one of the group's own fields, or raises `BrokenLine`."""
        fact = own_fact(self.scope.state, f"_{field_id}")
        if not fact:
            raise BrokenLine(_("This names a field that the campaign does not have."))
        if not isinstance(fact, kind):
            problem = _("**%(field)s** is not the right kind of field for this.")
            raise BrokenLine(problem % {"field": escape_bold(fact.label)})
        return fact

    def label(self, field_id: str) -> str:
        return escape_bold(self.field(field_id, DeclaredFact).label)

    def keys(self, field_id: str) -> list[Key]:
        """Returns a field's one key, or its key for each character who has not retired."""
        fact = self.field(field_id, DeclaredFact)
        return fact.keys_for(f"_{field_id}", self.scope.pack, self.scope.playing)

    def number(self, field_id: str, seat: str = "") -> int:
        """Returns a counter's number. A character's is this seat's, or else the total of all."""
        counter = self.field(field_id, Track)
        keys = [key for key in self.keys(field_id) if not seat or key.owner in ("", seat)]
        return sum(counter.value(self.scope, key) or 0 for key in keys)

    def items_called(self, key: Key, spellings: tuple[str, ...]) -> list[ListItem]:
        """Returns a list's items of this name, whatever their states."""
        fact = self.field(key.name.removeprefix("_"), OwnList)
        wanted = set(map(name_key, spellings))
        # A scope of its own, so that a reason cites these items and not the whole list.
        items = fact.present_items(Scope(self.scope.pack, self.scope.state), key)
        found = [item for item in items if name_key(form_value(item.name)) in wanted]
        for item in found:
            self.scope.fact(str(item.key))
        return found

    def word(self, spellings: tuple[str, ...], words: list[str]) -> str:
        """Returns the one of a choice's words, or a list's states, that is meant."""
        by_key = {name_key(word): word for word in words}
        for spelling in spellings:
            if name_key(spelling) in by_key:
                return by_key[name_key(spelling)]
        problem = _("“%(word)s” is no longer one of this field’s choices.")
        raise BrokenLine(problem % {"word": escape_bold(spellings[0])})

    def state(self, field_id: str, spellings: tuple[str, ...]) -> str:
        fact = self.field(field_id, ItemList)
        return self.word(spellings, [] if fact.counted else fact.states)

    # Passages.

    def name(self, kind: PassageKind, number: str) -> str:
        """Returns a name such as "scenario 4", in the game's own word if the book has one."""
        word = self.book.scenario_word if kind == "scenario" else self.book.section_word
        parts = {"word": escape_bold(word), "number": escape_bold(self.book.spelled(kind, number))}
        if word:
            return _("%(word)s %(number)s") % parts
        if kind == "scenario":
            return _("scenario %(number)s") % parts
        return _("section %(number)s") % parts

    def heading(self, kind: PassageKind, number: str) -> str:
        return capitalised(self.name(kind, number))

    def name_if_met(self, kind: PassageKind, number: str) -> str:
        is_unmet = kind == "scenario" and not ScenarioRecord.of(self.scope, number).met
        if is_unmet and not self.shows_unmet:
            return _("a scenario that you have not met")
        return self.name(kind, number)


def capitalised(text: str) -> str:
    """Returns text with a capital as its first letter, which may be in bold."""
    start = len(text) - len(text.lstrip("*"))
    return text[:start] + text[start : start + 1].upper() + text[start + 1 :]
