"""What lies over the table: a card in full, the ways to end a battle, a number pad."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from django.utils.translation import gettext

from campaigns.display.kinds import kind_of
from campaigns.display.screen.cards import CardView
from campaigns.display.screen.dock import END, MORE_ACTIONS, move_label, ranked
from campaigns.display.screen.facts import Facts, sorted_facts
from campaigns.display.screen.news import News, news_of
from scripts_engine import Key
from scripts_engine.arguments import Option
from scripts_engine.expressions import Scope, escape_bold
from scripts_engine.facts import GearList, Shown, ShownItem
from scripts_engine.scene import Addable, FighterRow, NoteGroup, Offer, Panel, Scene

if TYPE_CHECKING:
    from campaigns.display.screen.builder import ScreenBuilder

ITEM_PREFIX = "item."


@dataclass(frozen=True)
class Drawer:
    """A drawer's title, the template of its content, and what that template shows."""

    template: str
    title: str
    hint: str = ""
    offers: list[Offer] = field(default_factory=list)
    notes: list[NoteGroup] = field(default_factory=list)
    news: list[News] = field(default_factory=list)
    card: CardView | None = None
    facts: Facts | None = None
    fact: Shown | None = None
    item: ShownItem | None = None
    row: FighterRow | None = None
    addable: Addable | None = None
    has_pad: bool = False  # for the count of `item`
    receivers: list[Option] = field(default_factory=list)  # the lists that `item` can be given to
    directions: list[str] = field(default_factory=list)  # in which a character can be moved


def named(builder: "ScreenBuilder", name: str) -> Drawer | None:
    """Returns the drawer that `?open=` names, if the game has it as it stands."""
    kind, _, which = name.partition(".")
    opener = OPENERS.get(kind)
    return opener(builder, which) if opener else None


def for_key(scene: Scene, key: str) -> Drawer | None:
    """Returns the drawer that edits a key: a counter's number pad, or one item of a list.

    After `ITEM_PREFIX`, a counted item's key opens its other actions in place of its number pad.
    """
    wants_pad = not key.startswith(ITEM_PREFIX)
    key = key.removeprefix(ITEM_PREFIX)
    for panel in scene.panels:
        for fact in panel.facts:
            found = kind_of(fact).drawer(fact, key) if fact.markable else None
            if found and found.item:
                hint = _title(panel, fact)
                drawer = Drawer(found.template, found.item.name, hint, fact=fact, item=found.item)
                if wants_pad and found.is_counted:
                    return replace(drawer, has_pad=True)
                return replace(drawer, receivers=_receivers(scene.scope, Key.parse(key)))
            if found:
                return Drawer(found.template, _title(panel, fact), fact.hint, fact=fact)
    return None


def _receivers(scope: Scope, key: Key) -> list[Option]:
    fact = scope.declaration(key)
    if not isinstance(fact, GearList):
        return []
    item = fact.item_among(fact.present_items(scope, key), key)
    return fact.receivers(scope, key) if fact.copies(item) else []


def _title(panel: Panel, fact: Shown) -> str:
    label = escape_bold(fact.label)
    if not panel.name:
        return label
    return gettext("%(owner)s: %(name)s") % {"owner": panel.name, "name": label}


def _partial(name: str) -> str:
    return f"table/drawers.html#{name}"


def _results(builder: "ScreenBuilder", _: str) -> Drawer | None:
    offers = ranked(builder.offers, "result")
    title = gettext("How did the %(battle)s end?") % {"battle": builder.scene.pack.about.battle}
    reminders = builder.scene.pack_notes.styled("recall")
    return Drawer(_partial("results"), title, offers=offers, notes=reminders) if offers else None


def _more_actions(builder: "ScreenBuilder", _: str) -> Drawer | None:
    offers = builder.dock.others
    return Drawer(_partial("moves"), gettext("More actions"), offers=offers) if offers else None


def _move(builder: "ScreenBuilder", move: str) -> Drawer | None:
    offers = [offer for offer in builder.offers if offer.move == move]
    if len(offers) == 1:
        return Drawer(_partial("form"), offers[0].label, offers[0].hint, offers)
    return Drawer(_partial("moves"), move_label(offers), offers=offers) if offers else None


def _note_line(builder: "ScreenBuilder", line_id: str) -> Drawer | None:
    for line in (line for note in builder.scene.notes for line in note.lines):
        if line.id == line_id and line.buttons:
            name = "form" if len(line.buttons) == 1 and not line.buttons[0].barred else "moves"
            return Drawer(_partial(name), line.title or line.label, line.text, line.buttons)
    return None


def _notes(builder: "ScreenBuilder", opener: str) -> Drawer | None:
    for first in builder.now.drawers:
        if first.opener == opener:
            in_drawers = builder.scene.pack_notes.in_drawers()
            notes = [note for note in in_drawers if note.drawer == first.drawer]
            return Drawer(_partial("notes"), first.drawer, notes=notes)
    return None


def _things_to_do(builder: "ScreenBuilder", _: str) -> Drawer | None:
    return Drawer(_partial("todo"), gettext("To do")) if builder.todo else None


def _news(builder: "ScreenBuilder", _: str) -> Drawer:
    news = [builder.news]
    if not builder.news.passages:
        last_read = builder.position.campaign.live_branch.filter(read__gt="").last()
        if last_read:
            news.insert(0, news_of(builder.scene.scope, last_read))
    return Drawer(_partial("news"), gettext("What just happened"), news=news)


def _seat(builder: "ScreenBuilder", seat: str) -> Drawer | None:
    drawer = _whole_card(builder, f"seat.{seat}")
    return drawer and replace(drawer, directions=_directions(builder.scene.scope, seat))


def _directions(scope: Scope, seat: str) -> list[str]:
    playing = scope.playing
    if not (scope.pack.book and seat in playing):
        return []
    ends = {"up": playing[0], "down": playing[-1]}
    return [direction for direction, end in ends.items() if seat != end]


def _card(builder: "ScreenBuilder", card: str) -> Drawer | None:
    return _whole_card(builder, f"card.{card}")


def _whole_card(builder: "ScreenBuilder", name: str) -> Drawer | None:
    for card in builder.cards:
        if card.drawer == name:
            view, facts = card.by_name(), sorted_facts(card.panel.facts)
            return Drawer(
                _partial("card"), view.name, view.hint, notes=card.notes, card=view, facts=facts
            )
    return None


def _list(builder: "ScreenBuilder", name: str) -> Drawer | None:
    for panel in builder.scene.panels:
        for fact in panel.facts:
            if fact.markable and fact.key == f"list.{name}":
                facts = sorted_facts([fact])
                return Drawer(_partial("whole_list"), _title(panel, fact), facts=facts)
    return None


def _hit(builder: "ScreenBuilder", row_id: str) -> Drawer | None:
    row = builder.fight.row(row_id) if builder.fight else None
    if row and row.counting != "unknown":
        return Drawer("fight/drawers.html#hit", row.name, row=row)
    return _starting_number(builder, row_id)


def _starting_number(builder: "ScreenBuilder", row_id: str) -> Drawer | None:
    row = builder.fight.row(row_id) if builder.fight else None
    if row and row.counting != "down":
        return Drawer("fight/drawers.html#start", row.name, row=row)
    return None


def _new_fighter(builder: "ScreenBuilder", key: str) -> Drawer | None:
    for addable in builder.fight.addable if builder.fight else []:
        if addable.key == key:
            return Drawer("fight/drawers.html#new_fighter", addable.label, addable=addable)
    return None


OPENERS: dict[str, Callable[["ScreenBuilder", str], Drawer | None]] = {
    END: _results,
    MORE_ACTIONS: _more_actions,
    "move": _move,
    "line": _note_line,
    "notes": _notes,
    "todo": _things_to_do,
    "news": _news,
    "seat": _seat,
    "card": _card,
    "list": _list,
    "hit": _hit,
    "start": _starting_number,
    "new-fighter": _new_fighter,
}
