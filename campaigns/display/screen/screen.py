"""One device's screen. Each part is worked out only if its template is drawn."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.functional import cached_property

from campaigns.catalogue import layouts
from campaigns.display import board_svg, shelf
from campaigns.display.refill_form import retyped
from campaigns.display.screen import cards, contents, drawers
from campaigns.display.screen.aloud import ReadingAloud, reading_aloud
from campaigns.display.screen.dock import END, ROOM, Dock, dock, ranked
from campaigns.display.screen.news import News, news_of
from campaigns.display.screen.place import Place
from campaigns.display.todo import ToDo, ToDoLine, things_to_do
from campaigns.saves.physical_table import PhysicalTable
from campaigns.saves.position import Position
from scripts_engine import BATTLE, STOP, Key, Move
from scripts_engine.facts import own_facts
from scripts_engine.scene import Offer, Scene, Section


class Tab(NamedTuple):
    view: str
    query: str


class Anchor(NamedTuple):
    label: str
    id: str


@dataclass
class Screen:
    position: Position
    asked: Place
    my_seat: str = ""
    refused: Move | None = None

    def __post_init__(self) -> None:
        """A refused form is shown again, wherever it was sent from."""
        if self.refused and not self.asked.open:
            name = self.refused.name
            if any(o.move == name and o.questions and o.rank != "page" for o in self.offers):
                self.asked = Place(self.asked.view, f"move.{name}")

    @property
    def scene(self) -> Scene:
        return self.position.scene

    def raise_any_fault(self) -> None:
        """Works out the parts that templates test with `and`, `or` or `not`, which hide errors."""
        scene = self.scene
        _ = scene.status, scene.question, scene.hint, scene.glance
        _ = scene.stop.ending and scene.score
        _ = self.todo, self.news, self.dock, self.seats_to_claim

    # Where the device is.

    @cached_property
    def place(self) -> Place:
        """What was asked for, as far as the game still has it."""
        view = self.asked.view if self.asked.view in self.filled_views[1:] else ""
        place = replace(self.asked, view=view) if self.drawer else Place(view)
        if self.drawer and not self.drawer.fact:
            place = replace(place, key="")
        return place.showing(self.position.news.number, whole=self.is_news_whole)

    @property
    def view(self) -> str:
        return self.place.view or "now"

    @cached_property
    def filled_views(self) -> list[str]:
        """Those that have anything in them."""
        filled = ["now"]
        if self.position.campaign.pinned or contents.has_a_briefing(self.scene):
            filled.append("briefing")
        if contents.has_a_standing(self.scene, self.members) or self.has_boards or self.best:
            filled.append("campaign")
        return filled

    @property
    def tabs(self) -> list[Tab]:
        """Leaving Now lets its news fold. News that came meanwhile waits there, whole."""
        unread = self.place.unread if self.place.view else ""
        tabs = []
        for view in self.filled_views:
            place = Place(view if view != "now" else "", unread=unread, read=self.place.read)
            tabs.append(Tab(view, place.query))
        return tabs

    @cached_property
    def drawer(self) -> drawers.Drawer | None:
        if self.aloud or self._drawer_is_outdated():
            return None
        over = drawers.for_key(self, self.asked.key) if self.asked.key else None
        return over or drawers.named(self, self.asked.open)

    def _drawer_is_outdated(self) -> bool:
        """A drawer that was opened on one battle must not be answered in the next."""
        if self.asked.news in ("", str(self.position.news.number)):
            return False
        changes = self.position.news.changes
        if self.asked.key:  # a pad stays open while its counter is in play
            fact = self.scene.scope.declaration(Key.parse(self.asked.key))
            return not fact or (fact.lasts == "battle" and BATTLE in changes)
        return self.asked.open == END or STOP in changes or BATTLE in changes

    # What is new.

    @cached_property
    def news(self) -> News:
        return news_of(self.scene.scope, self.position.news)

    @cached_property
    def aloud(self) -> ReadingAloud | None:
        return reading_aloud(self.position.campaign, self.news)

    @cached_property
    def is_news_whole(self) -> bool:
        """As this device last showed it. On a fresh page, until anything is marked or ticked."""
        if self.aloud:
            return True
        if self.asked.news == str(self.position.news.number):
            return bool(self.asked.unread)
        return bool(self.asked.news) or not self._has_play_gone_on()

    def _has_play_gone_on(self) -> bool:
        if self.position.head.number != self.position.news.number:
            return True
        if self.todo:
            return self.todo.left < self.todo.total
        return PhysicalTable.of(self.position.campaign.by_hand).is_all_done

    @property
    def leads_with_news(self) -> bool:
        """In a battle, a move that read nothing is named only by Undo and at the foot."""
        if self.is_homemade:  # it has no book to read from
            return False
        has_more = bool(self.news.passages or self.news.rulings)
        return self.is_news_whole and (has_more or not self.now.has_a_battle)

    def has_news_to_scroll_to(self, *, is_on_a_card: bool) -> bool:
        """A tap on a seat's card is one of a run there, which only the book may interrupt."""
        news = self.news
        if news.entry.number != self.position.head.number:
            return False
        if news.is_an_arrival or any(passage.label for passage in news.passages):
            return True
        return bool(news.passages or news.entry.todo) and not is_on_a_card

    @property
    def once_read(self) -> Place:
        return self.place.bare.showing(self.position.news.number, whole=False)

    @cached_property
    def todo(self) -> ToDo | None:
        return things_to_do(self.position)

    @property
    def is_setting_up(self) -> bool:
        return bool(self.todo and self.todo.has_set_up and self.news.is_an_arrival)

    @property
    def is_slip_whole(self) -> bool:
        """It is cut short wherever it would push the next thing to tap down the page."""
        if self.now.is_asking or self.now.has_a_battle:
            return self.is_setting_up
        return self.news.is_an_arrival or not self.dock.on_the_page

    @cached_property
    def next_lines(self) -> list[ToDoLine]:
        """A short slip holds what the last move wrote, or else one line, of that move's if any."""
        lines = self.todo.lines if self.todo else []
        news = self.position.news
        written = [line for line in lines if line.text in news.todo]
        if written and (self.is_news_whole or not self.now.is_asking):
            return written
        moved = [line for line in lines if line.id.partition("=")[0] in news.changes]
        left = [line for line in written + moved + lines if not line.done]
        return left[:1] or lines[-1:]

    @property
    def more_lines(self) -> int:
        return self.todo.total - len(self.next_lines) if self.todo else 0

    # The views.

    @cached_property
    def members(self) -> list[cards.CardView]:
        return cards.members(self.scene, self.my_seat)

    @cached_property
    def seats_to_claim(self) -> list[cards.CardView]:
        seats = [each for each in self.members if each.panel.seat and not each.panel.retired]
        return seats if len(seats) > 1 else []

    @cached_property
    def now(self) -> contents.Now:
        return contents.now(self.scene, self.offers, self.members)

    @property
    def is_homemade(self) -> bool:
        return bool(self.position.game and self.position.game.is_homemade)

    @cached_property
    def starters(self) -> dict[str, layouts.Layout]:
        """Offered for as long as there is nothing to mark."""
        return layouts.starters() if self.is_homemade and not own_facts(self.position.state) else {}

    @cached_property
    def briefing(self) -> contents.Briefing:
        return contents.briefing(self.position)

    @cached_property
    def standing(self) -> contents.Standing:
        return contents.standing(self.scene, self.members)

    @property
    def has_boards(self) -> bool:
        listed = [each for each in self.scene.boards_in_brief if each.board.listed]
        return any(each.board.grid or each.has_pieces for each in listed)

    @cached_property
    def drawings(self) -> list[board_svg.Picture]:
        return board_svg.boards(self.scene)

    @cached_property
    def best(self) -> int | None:
        """The GM's best score from other games."""
        campaign = self.position.campaign
        if not self.scene.pack.about.score:
            return None
        return shelf.best_scores(campaign.owner_id, but_for=campaign.pk).get(campaign.pack)

    # The moves.

    @cached_property
    def offers(self) -> list[Offer]:
        return [retyped(offer, self.refused) for offer in self.scene.offers]

    @cached_property
    def dock(self) -> Dock:
        return dock(self.offers, self.scene.pack.about.battle, is_page_full=self.now.has_a_battle)

    @property
    def way_down(self) -> Anchor | None:
        """News may push what is to be tapped off the screen. The dock then points the way."""
        if len(self.dock.buttons) >= ROOM:
            return None
        if self.dock.on_the_page:
            return Anchor("More moves" if self.dock.buttons else "Moves", "page-moves")
        if self.dock.has_a_main_move or not (self.now.is_asking or self.now.cards):
            return None
        may_be_out_of_sight = self.place.view or self.leads_with_news or self.is_setting_up
        return Anchor("Choose", "decision") if may_be_out_of_sight else None

    @cached_property
    def has_results(self) -> bool:
        return bool(ranked(self.offers, "result"))

    @property
    def recalled(self) -> list[Section]:
        """With no results to stand above, these notes are on Now."""
        return [] if self.has_results else self.scene.table_notes.styled("recall")

    @property
    def is_in_battle(self) -> bool:
        return self.has_results or self.now.has_a_battle or self.now.turn is not None
