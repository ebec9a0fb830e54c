"""Works out one device's screen, before any template is rendered."""

from dataclasses import dataclass, replace

from django.utils.functional import cached_property
from django.utils.translation import gettext, gettext_lazy

from campaigns.display import shelf
from campaigns.display.book.decks import DeckView, LastDraw, all_decks, last_draw
from campaigns.display.book.now import BookNow, book_now
from campaigns.display.screen import contents, drawers
from campaigns.display.screen.aloud import ReadingAloud, reading_aloud
from campaigns.display.screen.cards import CardInPlay, CardView, all_cards
from campaigns.display.screen.dock import END, MAX_BUTTONS, Dock, dock, dock_with_a_book, ranked
from campaigns.display.screen.fight import FightView, fight_view, is_a_row, without_fight
from campaigns.display.screen.news import News, Result, news_of, result_of
from campaigns.display.screen.place import Place
from campaigns.display.screen.screen import Anchor, Screen, Tab
from campaigns.display.screen.todo_list import ToDoList, todo_list
from campaigns.display.screen.tray import TrayCounter, main_counters
from campaigns.display.stop import stop_view
from campaigns.display.todo import ToDo, things_to_do
from campaigns.forms import retyped
from campaigns.saves.physical_table import PhysicalTable
from campaigns.saves.position import Position
from scripts_engine import BATTLE, STOP, Key, Move
from scripts_engine.scene import NoteGroup, Offer, Scene

VIEW_LABELS = {
    "now": gettext_lazy("Now"),
    "briefing": gettext_lazy("Briefing"),
    "campaign": gettext_lazy("Campaign"),
}


@dataclass
class ScreenBuilder:
    """Builds a `Screen`. Its properties run the engine, so no template is ever given it."""

    position: Position
    asked: Place
    my_seat: str = ""
    refused: Move | None = None

    def __post_init__(self) -> None:
        """Opens a refused form again, wherever it was sent from."""
        if self.refused and not self.asked.open:
            name = self.refused.name
            forms = [offer for offer in self.offers if offer.move == name]
            if any(form.questions and form.rank != "page" for form in forms):
                self.asked = Place(self.asked.view, f"move.{name}")

    def build(self, *, all_views: bool) -> Screen:
        """Returns the screen, with every view or with only the one that was asked for."""
        tabs = self._tabs()
        shown = [tab for tab in tabs if all_views or tab.view == (self.place.view or "now")]
        views = [] if self.aloud else [tab.view for tab in shown]
        return Screen(
            place=self.place,
            stop=stop_view(self.scene),
            tabs=tabs,
            shown_views=shown,
            now=self.now if "now" in views else None,
            briefing=contents.briefing(self.position) if "briefing" in views else None,
            campaign=self._campaign_view() if "campaign" in views else None,
            drawer=self.drawer,
            book=self.book,
            may_have_a_book=bool(self.scene.pack.book),
            decks=self.decks,
            drawn=self.drawn,
            fight=self.fight,
            has_fights=self.scene.pack.fight is not None,
            news=self.news,
            leads_with_news=self.leads_with_news,
            result=self.result,
            aloud=self.aloud,
            goals=self._goals() if "now" in views else [],
            todo=self._todo_list(),
            is_setting_up=self.is_setting_up,
            dock=self.dock,
            way_down=self._way_down(),
            shows_undone=self._shows_undone(),
            move_to_take_back=self.position.move_to_take_back if "now" in views else None,
            seats_to_claim=self.seats_to_claim,
            is_homemade=self.is_homemade,
            is_in_battle=self._is_in_battle(),
        )

    @property
    def scene(self) -> Scene:
        return self.position.scene

    @property
    def is_homemade(self) -> bool:
        return bool(self.position.game and self.position.game.is_homemade)

    # Where the device is.

    @cached_property
    def place(self) -> Place:
        """Returns the place that was asked for, as far as the game still has it."""
        view = self.asked.view if self.asked.view in self.filled_views[1:] else ""
        place = replace(self.asked, view=view) if self.drawer else Place(view)
        if self.drawer and not self.drawer.fact:
            place = replace(place, key="")
        place = replace(place, dismissed=self.asked.dismissed if self._is_dismissed() else "")
        return place.showing(self.position.news.number, whole=self.is_news_whole)

    @cached_property
    def filled_views(self) -> list[str]:
        """Returns the views that have anything in them."""
        filled = ["now"]
        if self.position.campaign.pinned or contents.has_a_briefing(self.scene):
            filled.append("briefing")
        if contents.has_a_campaign_view(self.scene, self.cards) or self.best_score:
            filled.append("campaign")
        return filled

    def _tabs(self) -> list[Tab]:
        """Returns a tab for each view. The news folds on leaving Now, unless it came later."""
        unread = self.place.unread if self.place.view else ""
        tabs = []
        for view in self.filled_views:
            place = replace(self.place.bare, view=view if view != "now" else "", unread=unread)
            tabs.append(Tab(view, str(VIEW_LABELS[view]), place.query))
        return tabs

    @cached_property
    def drawer(self) -> drawers.Drawer | None:
        if self.aloud or self._is_drawer_outdated():
            return None
        over = drawers.for_key(self.scene, self.asked.key) if self.asked.key else None
        return over or drawers.named(self, self.asked.open)

    def _is_drawer_outdated(self) -> bool:
        """Returns whether the drawer was opened on an earlier battle or stop."""
        if self.asked.news in ("", str(self.position.news.number)):
            return False
        changes = self.position.news.changes
        if self.asked.key:  # a pad stays open while its counter is in play
            fact = self.scene.scope.declaration(Key.parse(self.asked.key))
            return not fact or (fact.lasts == "battle" and BATTLE in changes)
        return self.asked.open == END or STOP in changes or BATTLE in changes

    def _is_dismissed(self) -> bool:
        return self.asked.dismissed == str(self.position.campaign.revision)

    def _shows_undone(self) -> bool:
        campaign = self.position.campaign
        return bool(campaign.undo_notice or campaign.redo) and not self._is_dismissed()

    # What is new.

    @cached_property
    def news(self) -> News:
        return news_of(self.scene.scope, self.position.news)

    @cached_property
    def aloud(self) -> ReadingAloud | None:
        return reading_aloud(self.position.campaign, self.news)

    @cached_property
    def result(self) -> Result | None:
        """Returns how the battle ended, for as long as that leads the page."""
        return result_of(self.scene.pack, self.news.entry) if self.is_news_whole else None

    @cached_property
    def is_news_whole(self) -> bool:
        """Returns whether the news is unfolded: as this device left it, or until play goes on."""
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
        return PhysicalTable.of(self.position.campaign.physical_table).is_all_done

    @property
    def leads_with_news(self) -> bool:
        """Returns whether Now starts with the news. In a battle, it must have read something."""
        if self.is_homemade:  # it has no book to read from
            return False
        has_more = bool(self.news.passages or self.result)
        return self.is_news_whole and (has_more or not self.now.has_a_battle)

    def has_news_to_scroll_to(self, *, is_on_a_card: bool) -> bool:
        """Returns whether to go to the top. Only the book interrupts a run of taps on a card."""
        news = self.news
        if news.entry.number != self.position.head.number:
            return False
        if self.drawn or news.is_an_arrival or any(passage.label for passage in news.passages):
            return True
        return bool(news.passages or news.entry.todo) and not is_on_a_card

    # What to do by hand.

    @cached_property
    def todo(self) -> ToDo | None:
        return things_to_do(self.position)

    @property
    def is_setting_up(self) -> bool:
        return bool(self.todo and self.todo.has_set_up and self.news.is_an_arrival)

    def _todo_list(self) -> ToDoList | None:
        """Returns the list, cut short wherever it would push the next tap down the page."""
        if not self.todo:
            return None
        if self.now.is_asking or self.now.has_a_battle:
            is_whole = self.is_setting_up
        else:
            is_whole = self.news.is_an_arrival or not self.dock.on_the_page
        keeps_written = self.is_news_whole or not self.now.is_asking
        return todo_list(self.todo, self.news.entry, is_whole=is_whole, keeps_written=keeps_written)

    def _goals(self) -> list[NoteGroup]:
        """Returns the goals of a battle that is opening. Later they are only in the Briefing."""
        has_begun = self.is_news_whole and BATTLE in self.news.entry.changes
        return self.scene.pack_notes.styled("goals") if self.is_setting_up or has_begun else []

    # The views.

    @cached_property
    def cards(self) -> list[CardInPlay]:
        return all_cards(self.scene, self.my_seat)

    @cached_property
    def cards_in_play(self) -> list[CardInPlay]:
        return [card for card in self.cards if card.matters_now and not is_a_row(card, self.scene)]

    @cached_property
    def seats_to_claim(self) -> list[CardView]:
        seats = [card for card in self.cards if card.panel.seat and not card.panel.retired]
        return [seat.by_name() for seat in seats] if len(seats) > 1 else []

    @cached_property
    def fight(self) -> FightView | None:
        chores = self.todo.lines if self.todo and not self.is_setting_up else []
        return fight_view(self.position, self.my_seat, chores)

    @cached_property
    def now(self) -> contents.Now:
        return contents.now(self.position, self.offers, self.cards_in_play, self.tray)

    @cached_property
    def book(self) -> BookNow | None:
        return book_now(self.position)

    @cached_property
    def decks(self) -> list[DeckView]:
        return all_decks(self.position)

    @cached_property
    def drawn(self) -> LastDraw | None:
        return last_draw(self.position, self.decks)

    def _campaign_view(self) -> contents.CampaignView:
        return contents.campaign_view(self.scene, self.cards, self.decks, self.best_score)

    @cached_property
    def best_score(self) -> int | None:
        """Returns the GM's best score from other campaigns of this game."""
        campaign = self.position.campaign
        if not self.scene.pack.about.score:
            return None
        return shelf.best_scores(campaign.owner_id, but_for=campaign.pk).get(campaign.pack)

    def _is_in_battle(self) -> bool:
        has_results = bool(ranked(self.offers, "result"))
        return has_results or self.now.has_a_battle or self.now.turn is not None

    # The dock.

    @cached_property
    def offers(self) -> list[Offer]:
        return [retyped(offer, self.refused) for offer in self.scene.offers]

    @cached_property
    def tray(self) -> list[TrayCounter]:
        """Returns the main counters, wherever a turn's steps might push them off the screen."""
        if self.is_setting_up or not contents.turn_steps(self.scene):
            return []
        return main_counters(without_fight(self.scene), self.cards_in_play)

    @cached_property
    def dock(self) -> Dock:
        battle = self.scene.pack.about.battle
        is_page_full = self.now.has_a_battle and not (self.fight and self.fight.leads)
        if self.book:
            return dock_with_a_book(self.offers, self.tray, self.book)
        moves = dock(self.offers, self.tray, battle, is_page_full=is_page_full)
        return moves.during_set_up() if self.is_setting_up else moves

    def _way_down(self) -> Anchor | None:
        """Returns the dock's link to the moves that the news may have pushed off the screen."""
        if len(self.dock.buttons) >= MAX_BUTTONS or self.is_setting_up:
            return None
        if self.book and not self.book.main:
            return Anchor(gettext("Choose"), "open-scenarios")
        if self.dock.on_the_page:
            label = gettext("More actions") if self.dock.buttons else gettext("Actions")
            return Anchor(label, "page-moves")
        if self.dock.has_a_main_move or not (self.now.is_asking or self.now.choices):
            return None
        may_be_out_of_sight = self.place.view or self.leads_with_news
        return Anchor(gettext("Choose"), "decision") if may_be_out_of_sight else None
