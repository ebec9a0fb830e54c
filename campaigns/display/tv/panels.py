"""What the TV would show if it had room: the table's contents as panels, most wanted first."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from campaigns.display.book.now import book_now
from campaigns.display.kinds import kind_of
from campaigns.display.reasons import ToldPassage
from campaigns.display.screen import ScreenBuilder
from campaigns.display.screen.fight import is_a_row, without_fight
from campaigns.display.tv.layout import TvPanel, TvRow
from campaigns.saves.position import Position
from scripts_engine import scene as engine
from scripts_engine.expressions import escape_bold, plain
from scripts_engine.facts import Shown
from scripts_engine.scene import FighterRow, NoteGroup, NoteLine


def panels(table: ScreenBuilder, goals: list[TvRow]) -> list[TvPanel]:
    """Returns every panel that has rows. A fight comes first once play has begun."""
    now = table.now
    urgent = [
        *_question(table),
        *_news(table),
        _to_do(table),
        *(_notes(group, _("Take care")) for group in now.warnings),
        *_book(table.position),
    ]
    counters = [_facts(_("In play"), without_fight(table.scene).now, table), *_cards(table)]
    rules = [TvPanel(_("Goals"), goals)]
    rules += [_notes(group, _("Steps"), is_numbered=True) for group in now.steps]
    has_play_begun = not table.is_setting_up or table.position.head != table.position.news
    if table.fight and table.fight.leads and has_play_begun:
        found = [*_fight(table), *urgent, *counters, *rules]
    else:
        found = [*urgent, *counters, *_fight(table), *rules]
    found += [
        *(_notes(group, _("Choices")) for group in now.choices),
        *(_notes(group, _("Take care")) for group in now.after_marks),
        *(_notes(group, _("Remember")) for group in now.reminders),
        _facts(_("Campaign"), table.scene.shared.in_view("campaign"), table),
        *(_facts(plain(seat.name), _beyond_its_row(seat), table) for seat in _seats(table)),
    ]
    return [panel for panel in found if panel.rows]


def passage_row(passage: ToldPassage) -> TvRow:
    title = _bold(passage.title) if passage.label else ""
    return TvRow(name=passage.label or passage.title, text=_joined(title, passage.text))


def line_row(line: NoteLine, step: int | None = None) -> TvRow:
    lead = _joined(line.label, line.title, line.badge)
    return TvRow(text=_joined(_bold(lead), line.text) if line.text else lead, step=step)


def _bold(words: str) -> str:
    return f"**{escape_bold(plain(words))}**" if words else ""


def _joined(*parts: str) -> str:
    """Joins the parts with dots, but where a sentence has ended already."""
    joined = ""
    for part in filter(None, parts):
        if joined:
            joined += " " if plain(joined).endswith((".", ":", "?", "!")) else " · "
        joined += part
    return joined


def _question(table: ScreenBuilder) -> list[TvPanel]:
    scene = table.scene
    if not scene.question:
        return []
    return [TvPanel(_("Decide"), [TvRow(name=scene.question, text=scene.hint)])]


def _news(table: ScreenBuilder) -> list[TvPanel]:
    """Returns what was just read. After a battle, a passage gives only its number, as on Now."""
    if not (table.leads_with_news or table.scene.stop.ending):
        return []
    rows = [TvRow(name=table.result.summary)] if table.result else []
    for passage in table.news.passages:
        if table.result and passage.label and not table.position.campaign.reads_aloud:
            rows.append(TvRow(name=_("Read %(label)s.") % {"label": passage.label}))
        else:
            rows.append(passage_row(passage))
    return [TvPanel(_("What just happened"), rows, is_ordered=True)]


def _to_do(table: ScreenBuilder) -> TvPanel:
    lines = [line for line in table.todo.lines if not line.done] if table.todo else []
    rows = [TvRow(text=_joined(line.text, line.detail)) for line in lines]
    heading = _("Set up the table") if table.is_setting_up else _("To do")
    return TvPanel(heading, rows, "paper", is_ordered=True, may_continue=table.is_setting_up)


def _fight(table: ScreenBuilder) -> list[TvPanel]:
    if not table.fight:
        return []
    has_ticks = bool(table.fight.shown.ticks_key)
    return [
        TvPanel(
            side.label,
            [_fighter_row(row, has_ticks=has_ticks) for row in side.rows],
            "enemies" if side.is_enemy else "",
            may_continue=side.is_enemy,
        )
        for side in table.fight.sides
    ]


def _fighter_row(fighter: FighterRow, *, has_ticks: bool) -> TvRow:
    unit, meter = "", None
    if fighter.counting == "up":
        unit = _("damage")
    elif fighter.number is not None and fighter.full and not fighter.is_shielded:
        unit = _("of %(full)s") % {"full": fighter.full}
        meter = (fighter.number, fighter.full)
    return TvRow(
        name=fighter.name,
        text=_("Defeated") if fighter.is_defeated else fighter.hint,
        is_ticked=fighter.is_ticked if has_ticks else None,
        colour=fighter.colour,
        number="" if fighter.number is None else str(fighter.number),
        unit=unit,
        meter=meter,
        is_shielded=fighter.is_shielded,
    )


def _notes(group: NoteGroup, heading: str, *, is_numbered: bool = False) -> TvPanel:
    rows = [TvRow(text=group.text)]
    for step, line in enumerate(group.lines, 1):
        rows.append(line_row(line, step if is_numbered else None))
    rows = [row for row in rows if row.text]
    return TvPanel(plain(group.heading) or heading, rows, is_ordered=True)


def _book(position: Position) -> list[TvPanel]:
    """Returns what a group's own book offers. A section that is due gives only its number."""
    book = book_now(position)
    if not book:
        return []
    playing = [book.playing] if book.playing else []
    found = [TvPanel(_("Ready to read"), [TvRow(name=each.row.heading) for each in book.due])]
    for heading, offered in ((_("You are playing"), playing), (_("Open scenarios"), book.open)):
        texts = [_joined(_bold(row.heading), escape_bold(row.title)) for row, _link in offered]
        found.append(TvPanel(heading, [TvRow(text=text) for text in texts]))
    return [*found, TvPanel(_("Coming up"), [TvRow(text=date.when) for date in book.dates])]


def _seats(table: ScreenBuilder) -> list[engine.Panel]:
    return [card.panel for card in table.cards if card.panel.seat and not card.is_put_away]


def _cards(table: ScreenBuilder) -> list[TvPanel]:
    """Returns the cards in play and the seats, but for those that are rows of the fight."""
    cards = [card for card in table.cards if not (card.is_put_away or is_a_row(card, table.scene))]
    seats = [_card_row(card.panel) for card in cards if card.panel.seat]
    others = [_card_row(card.panel) for card in cards if card.panel.card and card.matters_now]
    heading = table.scene.pack.seating.label or _("Characters")
    others = [row for row in others if row.text]
    return [TvPanel(heading, seats, may_continue=True), TvPanel(_("Cards"), others)]


def _card_row(card: engine.Panel) -> TvRow:
    """Returns a card or a seat by its name, with its counters on one line."""
    counters = [
        f"{escape_bold(plain(track.label))}\N{NO-BREAK SPACE}{_bold(track.text)}"
        for track in card.tracks
        if track.number is not None
    ]
    return TvRow(name=card.name, text=_joined(*counters, *card.summaries) or card.hint)


def _beyond_its_row(seat: engine.Panel) -> list[Shown]:
    summed_up = {fact.key for fact in seat.now if fact.summary}
    return [fact for fact in seat.values + seat.stickers if fact.key not in summed_up]


def _facts(heading: str, facts: Iterable[Shown], table: ScreenBuilder) -> TvPanel:
    """Returns the facts that have a value, but for the turn, which the header has."""
    turn = table.now.turn.key if table.now.turn else None
    rows = [_fact_row(fact) for fact in facts if _has_a_value(fact) and fact.key != turn]
    return TvPanel(heading, rows, may_continue=True)


def _has_a_value(fact: Shown) -> bool:
    return kind_of(fact).has_a_value(fact)


def _fact_row(fact: Shown) -> TvRow:
    value = kind_of(fact).on_tv(fact)
    if value.number is None:
        return TvRow(text=_joined(_bold(value.name), value.words))
    return TvRow(name=value.name, number=value.number, unit=value.unit)
