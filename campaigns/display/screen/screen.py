"""One device's screen, as plain data. `ScreenBuilder` works it out."""

from dataclasses import dataclass
from typing import NamedTuple

from campaigns.display.book.decks import DeckView, LastDraw
from campaigns.display.book.now import BookNow
from campaigns.display.screen.aloud import ReadingAloud
from campaigns.display.screen.cards import CardView
from campaigns.display.screen.contents import Briefing, CampaignView, Now
from campaigns.display.screen.dock import Dock
from campaigns.display.screen.drawers import Drawer
from campaigns.display.screen.fight import FightView
from campaigns.display.screen.news import News, Result
from campaigns.display.screen.place import Place
from campaigns.display.screen.todo_list import ToDoList
from campaigns.display.stop import StopView
from campaigns.models import Entry
from scripts_engine.scene import NoteGroup


class Tab(NamedTuple):
    view: str
    label: str
    query: str

    @property
    def template(self) -> str:
        return f"table/{self.view}.html"


class Anchor(NamedTuple):
    label: str
    id: str


@dataclass(frozen=True, kw_only=True)
class Screen:
    """All that the table's templates show. A view that this device is not sent is `None`."""

    place: Place
    stop: StopView
    tabs: list[Tab]  # the views that have anything in them
    shown_views: list[Tab]
    now: Now | None
    briefing: Briefing | None
    campaign: CampaignView | None
    drawer: Drawer | None
    book: BookNow | None  # once the group has begun one
    may_have_a_book: bool
    decks: list[DeckView]
    drawn: LastDraw | None
    fight: FightView | None
    has_fights: bool  # at any stop, so the page loads their styles and script

    news: News
    leads_with_news: bool
    result: Result | None  # of the battle that has just ended
    aloud: ReadingAloud | None
    goals: list[NoteGroup]  # while the battle opens
    todo: ToDoList | None
    is_setting_up: bool

    dock: Dock
    way_down: Anchor | None
    shows_undone: bool  # the notice of an undo, a redo or a repair
    move_to_take_back: Entry | None

    seats_to_claim: list[CardView]
    is_homemade: bool
    is_in_battle: bool

    @property
    def view(self) -> str:
        return self.place.view or "now"

    @property
    def once_read(self) -> Place:
        """Returns the same place, with the news folded away."""
        return self.place.bare.showing(self.news.entry.number, whole=False)
