"""What every kind of fact can do. A kind overrides what it does in its own way."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, TypedDict

from scripts_engine.arguments import Question
from scripts_engine.errors import Refused
from scripts_engine.expressions import (
    NO_LOCALS,
    NO_TEXT,
    STRING,
    Declaration,
    Formula,
    Icon,
    Label,
    Locals,
    PackText,
    Scope,
    default_to,
    escape_bold,
    holds,
    refers,
)
from scripts_engine.json_types import Json
from scripts_engine.language import _, labelled
from scripts_engine.state import Answers, Change, Key, ValueChange, when_absent

if TYPE_CHECKING:
    from scripts_engine.pack import Pack

View = Literal["now", "campaign"]
Control = Literal["counter", "figure", "tick", "choice", "choices", "text", "list", "sticker"]
CardName = Annotated[str, refers("card"), STRING]
NewId = Callable[[Callable[[str], bool]], str]  # gives an id, of those that are not taken


@dataclass(kw_only=True)
class Shown:
    """A fact, worked out for drawing. A `figure` is only read."""

    control: Control
    key: str
    label: str
    icon: str
    hint: str
    text: str  # its value in a player's words
    view: View
    markable: bool
    lasts_a_battle: bool
    stored: bool = True
    summary: str = ""  # what a closed card says of it, if anything


@dataclass(frozen=True)
class Task:
    """Something to change by hand, so that the real table shows what a fact holds."""

    text: str
    detail: str = ""
    code: str = ""  # of the sticker to draw beside it
    icon: str = ""


ChangeKind = Literal["set", "placed", "cancelled", "removed"]


class Caption(TypedDict):
    """The fields that every `Shown` has."""

    key: str
    label: str
    icon: str
    hint: str
    text: str
    view: View
    markable: bool
    lasts_a_battle: bool
    stored: bool


class Citation(NamedTuple):
    """A fact as a reason cites it."""

    name: str
    clause: str  # whole, with its subject, so that it can follow "because"
    last_change: ChangeKind = "set"


class MarkResult(NamedTuple):
    writes: Mapping[str, Json]
    summary: str
    value_change: ValueChange | None = None


class DeclaredFact(Declaration):
    """The declaration of one fact. One without a label is neither shown nor corrected."""

    families: ClassVar[tuple[str, ...]]
    stored: ClassVar[bool] = True
    correctable: ClassVar[bool] = True
    has_items: ClassVar[bool] = False
    holds_text: ClassVar[bool] = False  # so two who set it at once clash
    mark_answers: ClassVar[tuple[str, ...]] = ("to",)

    label: Label = ""
    icon: Icon = ""
    hint: PackText = default_to(NO_TEXT)
    per: Literal["seat"] | None = None
    when: Formula | None = None
    show_if: Formula | None = None  # otherwise it is in play, but on no page
    mark: bool = False
    lasts: Literal["campaign", "battle"] = "campaign"
    view: View | None = None
    card: CardName | None = None

    def binds(self) -> Iterable[str]:
        return ["seat"] if self.per else []

    # Its keys, and how they start.

    def keys_for(self, name: str, pack: "Pack", seats: list[str]) -> list[Key]:
        owners = seats if self.per else [""]
        return [Key(family, owner, name) for family in self.families for owner in owners]

    def first(self, key: Key) -> Json:
        """Returns what a key holds at the start, and after a reset."""
        return when_absent(key.family)

    def opening(self, name: str, pack: "Pack", seats: list[str]) -> dict[str, Json]:
        """Returns the keys that a new game holds. The others are absent until they change."""
        return {}

    def resets(self, scope: Scope, key: Key) -> dict[str, Json]:
        return {str(key): self.first(key)}

    def value(self, scope: Scope, key: Key) -> Any:
        """Returns what it holds now, as an expression reads it."""
        return scope.fact(str(key))

    def seat_of(self, key: Key) -> str | None:
        return key.owner if self.per else None

    def locals_for(self, key: Key) -> Locals:
        return {"seat": key.owner} if self.per else NO_LOCALS

    def belongs(self, scope: Scope, key: Key) -> bool:
        """Returns whether the key has a seat of this game if it needs one, and none otherwise."""
        if key.item and not self.has_items:
            return False
        return key.owner in scope.seats if self.per else not key.owner

    def live(self, scope: Scope, key: Key) -> bool:
        """Returns whether the fact is in play now."""
        if self.card and not holds(scope.pack.cards[self.card].when, scope):
            return False
        return self.belongs(scope, key) and holds(self.when, scope, self.locals_for(key))

    def can_be_edited(self, scope: Scope, key: Key) -> bool:
        """Returns whether a correction or a start from paper may ask for this key."""
        return True

    # What it accepts.

    def allows(self, scope: Scope, key: Key, value: Json) -> bool:
        raise NotImplementedError

    def is_at_its_start(self, key: Key, value: Json) -> bool:
        first = self.first(key)
        return value == first and type(value) is type(first)

    def validation_error(self, scope: Scope, key: Key, value: Json) -> str:
        """Returns why it cannot hold this value, if it cannot."""
        if self.belongs(scope, key) and self.allows(scope, key, value):
            return ""
        name = escape_bold(self.label) or key.name
        return _("%(fact)s cannot have that value in this game.") % {"fact": name}

    def question(self, scope: Scope, key: Key) -> Question:
        """Returns the question that asks for it, with its present value as the answer."""
        raise NotImplementedError

    def read(self, scope: Scope, key: Key, typed: list[str]) -> Json:
        """Returns the value that an answer to `question` gives. No answer gives its start."""
        raise NotImplementedError

    def assigned(self, scope: Scope, key: Key, item: Json, value: Json) -> dict[str, Json]:
        """Returns what the verb `set` writes."""
        return {str(key): value}

    def added_to(self, scope: Scope, key: Key, item: Json, step: int) -> dict[str, Json]:
        """Returns what the verb `add` writes."""
        raise NotImplementedError

    def marked(self, scope: Scope, key: Key, answers: Answers, new_id: NewId) -> MarkResult:
        """Returns what a mark with these answers writes, and its summary."""
        if "to" not in answers:
            raise Refused(_("Give the new value."))
        return self.set_to(scope, key, self.read(scope, key, answers["to"]))

    def set_to(self, scope: Scope, key: Key, after: Json) -> MarkResult:
        before = self.value(scope, key)
        title = self.title(scope, key)
        value_change = ValueChange(
            title, self.words(scope, key, before), self.words(scope, key, after)
        )
        writes = {} if after == before else {str(key): after}
        return MarkResult(writes, labelled(f"**{title}**", value_change.after), value_change)

    # How it is worded and drawn.

    def title(self, scope: Scope, key: Key, met: bool = False) -> str:
        """Returns its name, after its owner's. `met` names even a sticker that is not placed."""
        return self.with_owner(scope, key, escape_bold(self.label))

    def with_owner(self, scope: Scope, key: Key, name: str) -> str:
        if key.owner:
            return labelled(scope.words(key.owner), name)
        if self.card:
            return labelled(scope.pack.cards[self.card].label(scope), name)
        return name

    def name_in_sentence(self, scope: Scope, key: Key, other_name: str = "") -> str:
        """Returns its label with its owner in brackets, which needs no grammatical case."""
        name = escape_bold(other_name or self.label)
        if key.owner:
            return f"{name} ({scope.words(key.owner)})"
        return f"{name} ({scope.pack.cards[self.card].label(scope)})" if self.card else name

    def words(self, scope: Scope, key: Key, value: Json) -> str:
        """Returns one of its values, present or past, in a player's words."""
        return scope.words(value)

    def as_typed(self, scope: Scope, key: Key) -> str:
        """Returns what the box for its text shows."""
        return str(self.value(scope, key) or "")

    def cite(self, scope: Scope, key: Key, value: Json, *, changed: bool) -> Citation | None:
        """Returns how it stood when a branch tested it, if that is worth saying."""
        name = self.title(scope, key) if key.item else self.name_in_sentence(scope, key)
        parts = {"fact": name, "value": self.words(scope, key, value)}
        return Citation(name, _("**%(fact)s** is %(value)s") % parts)

    @property
    def counts_turns(self) -> bool:
        return False

    def reported(self, scope: Scope, key: Key) -> dict[str, Json]:
        """Returns what programs are told of it."""
        return {str(key): self.value(scope, key)}

    @property
    def drawn_in(self) -> View:
        return self.view or ("now" if self.mark and self.lasts == "battle" else "campaign")

    def is_hidden(self, scope: Scope, key: Key) -> bool:
        return not holds(self.show_if, scope, self.locals_for(key))

    def is_drawn(self, scope: Scope, key: Key) -> bool:
        return self.live(scope, key) and not self.is_hidden(scope, key)

    def shown(self, scope: Scope, key: Key) -> Shown:
        return Shown(control="figure", **self.caption(scope, key, self.value(scope, key)))

    def caption(self, scope: Scope, key: Key, value: Json) -> Caption:
        """Returns what every `Shown` has."""
        return {
            "key": str(key),
            "label": scope.weigh(self.label),
            "icon": self.icon,
            "hint": self.hint(scope, self.locals_for(key)),
            "text": self.words(scope, key, value),
            "view": self.drawn_in,
            "markable": self.mark,
            "lasts_a_battle": self.lasts == "battle",
            "stored": self.stored,
        }

    # What stands for it on the real table.

    @property
    def has_marker(self) -> bool:
        return False

    def on_the_table(self, scope: Scope, key: Key) -> Key | None:
        """Returns the key of the physical marker, sticker or piece that shows it, if any."""
        return key if self.has_marker else None

    def keys_behind(self, thing: Key) -> list[str]:
        """Returns the keys of the facts that one physical thing shows."""
        return [str(thing)]

    def tasks(
        self, scope: Scope, key: Key, changes: Mapping[str, Change], *, met: bool
    ) -> Iterator[Task]:
        """Returns what these changes mean for the thing that `on_the_table` names."""
        raise NotImplementedError

    def tasks_from_the_box(self, scope: Scope, key: Key) -> Iterator[Task]:
        """Returns how to set that thing up again on an empty table."""
        change = Change(when_absent(key.family), scope.fact(str(key)))
        return self.tasks(scope, key, {str(key): change}, met=True)
