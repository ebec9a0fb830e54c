"""How a battle was left: what Pack up asks about, and what the recap then opens on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import OuterRef, Subquery

from campaigns.models import Note, Photo
from campaigns.saves.position import Position
from campaigns.saves.real_table import battle_of
from campaigns.saves.up_next import up_next
from scripts_engine import UP_NEXT, Key
from scripts_engine.arguments import Option
from scripts_engine.expressions import Scope
from scripts_engine.facts import UP_NEXT_FACT, Shown, ShownList, ShownTrack
from scripts_engine.scene import Panel, Scene


@dataclass(frozen=True)
class PanelCount:
    """The live counters of the table, of one card or of one seat, and what else it holds now."""

    name: str
    counters: list[ShownTrack]
    others: list[Shown]

    @property
    def is_touched(self) -> bool:
        return bool(self.others) or any(counter.counted for counter in self.counters)


@dataclass(frozen=True)
class ShownPhoto:
    photo: Photo
    is_outdated: bool  # the table may no longer have looked like this when play stopped


@dataclass(frozen=True)
class Album:
    present: list[ShownPhoto]  # this battle's, latest first
    earlier: list[ShownPhoto]


def counts(scene: Scene) -> list[PanelCount]:
    found = []
    for panel in scene.panels:
        count = _count(scene.scope, panel)
        if (count.counters or count.others) and not panel.retired:
            found.append(count)
    return found


def _count(scope: Scope, panel: Panel) -> PanelCount:
    """A counter that nobody has touched is asked about only if the table shows it unasked."""
    count = PanelCount(panel.name, [], [])
    in_view = _in_view(panel)
    for fact in panel.facts:
        if not (fact.markable and (fact.view == "now" or fact.lasts_a_battle)):
            continue
        if isinstance(fact, ShownTrack):
            if fact.counted or fact in in_view:
                count.counters.append(fact)
        elif words := _as_left(scope, fact):
            count.others.append(replace(fact, text=words))
    return count


def _in_view(panel: Panel) -> Sequence[Shown]:
    if panel.folded or panel.minor:
        return []
    return panel.front if panel.name else panel.now


def _as_left(scope: Scope, fact: Shown) -> str:
    """Leaves out a battle's starts: nobody has said that those still hold."""
    words = fact.text if fact.summary else ""
    if not fact.lasts_a_battle:
        return words
    if isinstance(fact, ShownList):
        touched = [item for item in fact.items if item.touched]
        if fact.counted and len(touched) < len(fact.items):
            return ", ".join(f"{item.name}: {item.text}" for item in touched)
        return fact.text if touched else ""
    key = Key.parse(fact.key)
    held = scope.fact(fact.key)
    declared = scope.declaration(key)
    is_untouched = held is None or (declared and declared.is_at_its_start(key, held))
    return "" if is_untouched else words


def actors(scene: Scene) -> list[Option]:
    """Who may be next. Nobody is asked where the game itself keeps the turn, or is over."""
    if scene.to_act or scene.stop.ending:
        return []
    options = UP_NEXT_FACT.question(scene.scope, Key.parse(UP_NEXT)).options
    return options if len(options) > 1 else []


def next_to_act(position: Position) -> str:
    if actor := up_next(position):
        return position.scene.scope.words(actor)
    return position.scene.to_act


def album(position: Position) -> Album:
    campaign = position.campaign
    battle = battle_of(position.state)
    on_the_line = campaign.line.filter(uid=OuterRef("entry_uid"))
    photos = campaign.photos.defer("jpeg").annotate(
        number=Subquery(on_the_line.values("number")[:1])
    )
    found = Album([], [])
    for photo in photos.reverse():
        shown = ShownPhoto(photo, is_outdated=(photo.number or 0) < position.head.news)
        if photo.battle == battle:
            found.present.append(shown)
        else:
            found.earlier.append(shown)
    return found


def lines_for_next_time(position: Position) -> list[Note]:
    """The notes on the whole evening that were written since the last move."""
    since = position.campaign.line.filter(
        number__gte=position.head.news, evening=position.head.evening
    )
    notes = position.campaign.notes.filter(whole_evening=True, entry_uid__in=since.values("uid"))
    return list(notes)
