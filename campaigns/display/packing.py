"""How a battle was left: what Pack up asks about, and what the recap then opens on."""

from dataclasses import dataclass

from django.db.models import OuterRef, Subquery

from campaigns.models import Note, Photo
from campaigns.position import Position
from campaigns.real_table import battle_of
from campaigns.up_next import up_next
from scripts_engine import UP_NEXT, Key
from scripts_engine.arguments import Option
from scripts_engine.facts import UP_NEXT_FACT, Shown, ShownTrack
from scripts_engine.scene import Panel, Scene


@dataclass(frozen=True)
class Count:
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


def counts(scene: Scene) -> list[Count]:
    found = []
    for panel in (scene.shared, *scene.cards, *scene.seats):
        count = _count(panel)
        if (count.counters or count.others) and not panel.retired:
            found.append(count)
    return found


def _count(panel: Panel) -> Count:
    count = Count(panel.name, [], [])
    for fact in panel.facts:
        if not (fact.markable and (fact.view == "now" or fact.lasts_a_battle)):
            continue
        if not isinstance(fact, ShownTrack):
            if fact.summary:
                count.others.append(fact)
        elif fact.counted or not (panel.folded or panel.minor):
            count.counters.append(fact)
    return count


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
    campaign, battle = position.campaign, battle_of(position.state)
    on_the_line = campaign.line.filter(uid=OuterRef("entry_uid"))
    photos = campaign.photos.defer("jpeg").annotate(
        number=Subquery(on_the_line.values("number")[:1])
    )
    found = Album([], [])
    for photo in photos.reverse():
        shown = ShownPhoto(photo, is_outdated=(photo.number or 0) < position.head.news)
        (found.present if photo.battle == battle else found.earlier).append(shown)
    return found


def lines_for_next_time(position: Position) -> list[Note]:
    """The notes on the whole evening that were written since the last move."""
    since = position.campaign.line.filter(
        number__gte=position.head.news, evening=position.head.evening
    )
    notes = position.campaign.notes.filter(whole_evening=True, entry_uid__in=since.values("uid"))
    return list(notes)
