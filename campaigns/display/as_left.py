"""How a battle was left: what Pack up asks about, and what the recap then opens on."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.db.models import OuterRef, Subquery

from campaigns.display import ledger
from campaigns.display.kinds import kind_of
from campaigns.display.ledger import PrintedSpace
from campaigns.display.printed import Printed
from campaigns.models import Photo
from campaigns.saves.moments import Moments, up_next
from campaigns.saves.physical_table import battle_of
from campaigns.saves.position import Position
from scripts_engine import UP_NEXT, Key
from scripts_engine.arguments import Option
from scripts_engine.expressions import Scope
from scripts_engine.facts import UP_NEXT_FACT, Shown
from scripts_engine.scene import Panel, Scene


@dataclass(frozen=True)
class PanelCount:
    """The live counters of the table, of one card or of one seat, and what else it holds now."""

    name: str
    counters: list[Printed] = field(default_factory=list)
    others: list[Printed] = field(default_factory=list)
    worked_out: list[Printed] = field(default_factory=list)  # by the game, such as the cards left

    @property
    def is_touched(self) -> bool:
        return bool(self.others) or any(each.words is not None for each in self.counters)

    def __bool__(self) -> bool:
        return bool(self.counters or self.others or self.worked_out)


@dataclass(frozen=True)
class ShownPhoto:
    photo: Photo
    is_outdated: bool  # the table may no longer have looked like this when play stopped


@dataclass(frozen=True)
class Album:
    present: list[ShownPhoto]  # this battle's, latest first
    earlier: list[ShownPhoto]


def counts(moments: Moments) -> list[PanelCount]:
    """Returns the counters and other values that Pack up asks about, by panel."""
    panels = [panel for panel in moments.position.scene.panels if not panel.retired]
    return [count for panel in panels if (count := _count(moments, panel))]


def counts_as_left(moments: Moments) -> list[PanelCount]:
    """Returns `counts` for the recap, with no empty counters if the group counted nothing."""
    found = counts(moments)
    if any(count.is_touched for count in found):
        return found
    return [replace(count, counters=[]) for count in found if count.worked_out]


def _count(moments: Moments, panel: Panel) -> PanelCount:
    """Returns what Pack up asks about one panel.

    A counter that nobody has touched is asked about only if the table shows it unasked.
    """
    count = PanelCount(panel.name)
    in_view = _in_view(panel)
    for fact in panel.facts:
        kind = kind_of(fact)
        if not fact.markable:
            if fact.view == "now" and fact.text:
                count.worked_out.append(ledger.printed(moments, fact))
        elif fact.view != "now" and not fact.lasts_a_battle:
            continue
        elif (counters := kind.counters(moments, fact, is_in_view=fact in in_view)) is not None:
            count.counters.extend(counters)
        elif words := _as_left(moments.position.scene.scope, fact):
            count.others.append(Printed(fact.label, "words", words))
    return count


def _in_view(panel: Panel) -> Sequence[Shown]:
    if panel.folded or panel.minor:
        return []
    return panel.front if panel.name else panel.now


def _as_left(scope: Scope, fact: Shown) -> str:
    """Returns a fact's value in words, or "" if it is not worth listing.

    A battle's starting values are left out, since nobody has said that they still hold.
    """
    if not fact.lasts_a_battle:
        return fact.text if fact.summary else ""
    return fact.text if kind_of(fact).is_touched(scope, fact) else ""


def figures_to_offer(spaces: list[PrintedSpace]) -> dict[str, str]:
    """Returns what each of Pack up's blanks starts with. An old figure is asked for again."""
    offered = {}
    for space in spaces:
        for cell in space.cells:
            offered[cell.blank.key] = "" if cell.is_old and not space.tick else cell.blank.text
    return offered


def actors(scene: Scene) -> list[Option]:
    """Returns who may be next: nobody where the game keeps the turn, or there is no turn."""
    if scene.to_act or scene.stop.ending or _is_between_battles(scene):
        return []
    options = UP_NEXT_FACT.question(scene.scope, Key.parse(UP_NEXT)).options
    return options if len(options) > 1 else []


def _is_between_battles(scene: Scene) -> bool:
    """Returns whether the game declares its battles' turns, and none is being played."""
    if scene.fight or scene.shared.turn or scene.pack_notes.styled("turn"):
        return False
    has_turns = any(note.style == "turn" for note in scene.pack.notes.values())
    return has_turns and not any(offer.rank == "result" for offer in scene.offers)


def next_to_act(position: Position) -> str:
    if actor := up_next(position):
        return position.scene.scope.words(actor)
    return position.scene.to_act


def album(moments: Moments) -> Album:
    """Returns the campaign's photos, with this battle's apart from the earlier ones."""
    position = moments.position
    campaign = position.campaign
    battle = battle_of(position.state)
    its_entry = campaign.live_branch.filter(uid=OuterRef("entry_uid"))
    photos = campaign.photos.defer("jpeg").annotate(number=Subquery(its_entry.values("number")[:1]))
    found = Album([], [])
    for photo in photos.reverse():
        is_outdated = not photo.number or moments.has_changed_since(photo.number, photo.taken_at)
        shown = ShownPhoto(photo, is_outdated)
        if photo.battle == battle:
            found.present.append(shown)
        else:
            found.earlier.append(shown)
    return found
