"""What lies over the table: a card in full, the ways to end a battle, a number pad."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from campaigns.display.screen import contents
from campaigns.display.screen.cards import CardView
from campaigns.display.screen.dock import END, OTHER_MOVES, move_label, ranked
from campaigns.display.screen.news import News, news_of
from scripts_engine.expressions import escape_bold
from scripts_engine.facts import Shown, ShownItem, ShownList, ShownTrack
from scripts_engine.scene import NoteLine, Offer, Section

if TYPE_CHECKING:
    from campaigns.display.screen.screen import Screen


@dataclass(frozen=True)
class Drawer:
    """`kind` names its partial in table/drawers.html."""

    kind: str
    title: str
    hint: str = ""
    offers: list[Offer] = field(default_factory=list)
    notes: list[Section] = field(default_factory=list)
    news: list[News] = field(default_factory=list)
    member: CardView | None = None
    facts: contents.Facts | None = None
    fact: Shown | None = None
    item: ShownItem | None = None

    @property
    def template(self) -> str:
        return f"table/drawers.html#{self.kind}"


def named(screen: "Screen", name: str) -> Drawer | None:
    """Nothing, if the game has no such drawer as it stands."""
    kind, _, which = name.partition(".")
    opener = OPENERS.get(kind)
    return opener(screen, which) if opener else None


def _results(screen: "Screen", _: str) -> Drawer | None:
    offers = ranked(screen.offers, "result")
    title = f"How did the {screen.scene.pack.about.battle} end?"
    recalled = screen.scene.table_notes.styled("recall")
    return Drawer("results", title, offers=offers, notes=recalled) if offers else None


def _other_moves(screen: "Screen", _: str) -> Drawer | None:
    offers = screen.dock.others
    return Drawer("moves", "Other moves", offers=offers) if offers else None


def _move(screen: "Screen", move: str) -> Drawer | None:
    offers = [offer for offer in screen.offers if offer.move == move]
    if not offers:
        return None
    kind = "form" if len(offers) == 1 else "moves"
    return Drawer(kind, move_label(offers), offers[0].hint if kind == "form" else "", offers)


def _line(screen: "Screen", line_id: str) -> Drawer | None:
    lines: list[NoteLine] = [line for note in screen.scene.notes for line in note.lines]
    for line in lines:
        if line.id == line_id and line.buttons:
            kind = "form" if len(line.buttons) == 1 and not line.buttons[0].barred else "moves"
            return Drawer(kind, line.title or line.label, line.text, line.buttons)
    return None


def _notes(screen: "Screen", first: str) -> Drawer | None:
    for line in screen.now.drawers:
        if line.opener == first:
            in_drawers = screen.scene.table_notes.in_drawers()
            notes = [note for note in in_drawers if note.drawer == line.drawer]
            return Drawer("notes", line.drawer, notes=notes)
    return None


def _things_to_do(screen: "Screen", _: str) -> Drawer | None:
    return Drawer("todo", "To do") if screen.todo else None


def _news(screen: "Screen", _: str) -> Drawer:
    summary = [screen.news]
    if not screen.news.passages:
        last_read = screen.position.campaign.line.filter(read__gt="").last()
        summary += [news_of(screen.scene.scope, last_read)] if last_read else []
    return Drawer("news", "What just happened", news=summary[::-1])


def _my_seat(screen: "Screen", _: str) -> Drawer | None:
    hint = "That card then comes first, on this phone only."
    return Drawer("my_seat", "Whom does this phone play?", hint) if screen.seats_to_claim else None


def _seat(screen: "Screen", seat: str) -> Drawer | None:
    return _member(screen, f"seat.{seat}")


def _card(screen: "Screen", card: str) -> Drawer | None:
    return _member(screen, f"card.{card}")


def _member(screen: "Screen", name: str) -> Drawer | None:
    for member in screen.members:
        if member.drawer == name:
            panel, facts = member.panel, contents.sorted_facts(member.panel.facts)
            return Drawer(
                "member", panel.name, panel.hint, notes=member.notes, member=member, facts=facts
            )
    return None


def _list(screen: "Screen", name: str) -> Drawer | None:
    for panel in screen.scene.panels:
        for fact in panel.facts:
            if isinstance(fact, ShownList) and fact.markable and fact.key == f"list.{name}":
                title = ": ".join(filter(None, [panel.name, escape_bold(fact.label)]))
                return Drawer("whole_list", title, facts=contents.sorted_facts([fact]))
    return None


def for_key(screen: "Screen", key: str) -> Drawer | None:
    """A counter's number pad, or one item of a list."""
    scene = screen.scene
    for panel in scene.panels:
        for fact in panel.facts:
            if not fact.markable:
                continue
            if isinstance(fact, ShownTrack) and fact.key == key:
                title = ": ".join(filter(None, [panel.name, escape_bold(fact.label)]))
                return Drawer("pad", title, fact.hint, fact=fact)
            for item in fact.items if isinstance(fact, ShownList) else []:
                if item.key == key:
                    hint = ": ".join(filter(None, [panel.name, escape_bold(fact.label)]))
                    return Drawer("item", item.name, hint, fact=fact, item=item)
    return None


OPENERS = {
    END: _results,
    OTHER_MOVES: _other_moves,
    "move": _move,
    "line": _line,
    "notes": _notes,
    "todo": _things_to_do,
    "news": _news,
    "my-seat": _my_seat,
    "seat": _seat,
    "card": _card,
    "list": _list,
}
