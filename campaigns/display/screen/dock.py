"""Which moves stand under the thumb, and which are a tap further."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext

from campaigns.display.book.now import BookNow
from campaigns.display.screen.tray import TrayCounter
from scripts_engine.scene import Offer

MAX_BUTTONS = 2  # beside Undo
END = "end"
MORE_ACTIONS = "moves"


@dataclass(frozen=True)
class MoveButton:
    """A button that makes its `offer` at once, leads to its `url`, or else opens its `drawer`."""

    label: str
    offer: Offer | None = None
    drawer: str = ""
    hint: str = ""
    is_main: bool = False
    url: str = ""


@dataclass(frozen=True)
class Dock:
    tray: list[TrayCounter]
    buttons: list[MoveButton]
    on_the_page: list[MoveButton]
    others: list[Offer]  # under "More actions"

    @property
    def others_in_brief(self) -> str:
        return _in_brief(self.others)

    @property
    def has_a_main_move(self) -> bool:
        return any(button.is_main for button in self.buttons)

    @property
    def leads_to_others(self) -> bool:
        return any(each.drawer == MORE_ACTIONS for each in self.buttons + self.on_the_page)

    def during_set_up(self) -> "Dock":
        """Returns the dock with its moves on the page, so that only the set-up's is bright."""
        moved = [replace(button, is_main=False) for button in self.buttons]
        return replace(self, buttons=[], on_the_page=moved + self.on_the_page)


def ranked(offers: list[Offer], rank: str) -> list[Offer]:
    """Returns the offers that have this rank."""
    return [offer for offer in offers if offer.rank == rank]


def dock(offers: list[Offer], tray: list[TrayCounter], battle: str, *, is_page_full: bool) -> Dock:
    """Returns the dock. Moves of rank `dock` that do not all fit leave it together.

    Showing Won without Lost would favour it. They go on the page, unless a battle needs the room.
    """
    main, *rivals = by_move(ranked(offers, "main")) or [[]]
    beside = rivals + by_move(ranked(offers, "dock"))
    buttons = []
    if ranked(offers, "result"):
        buttons.append(MoveButton(gettext("End %(battle)s") % {"battle": battle}, drawer=END))
    if main:
        buttons.append(button_for(main, is_main=True))
    on_the_page = []
    others = ranked(offers, "more")
    if len(beside) + len(buttons) <= MAX_BUTTONS:
        buttons = [*map(button_for, beside), *buttons]
    elif not is_page_full:
        on_the_page = [*map(button_for, beside)]
    else:
        others = [offer for forms in beside for offer in forms] + others
        if len(buttons) < MAX_BUTTONS:
            more = MoveButton(gettext("More actions"), None, MORE_ACTIONS, _in_brief(others))
            buttons.insert(0, more)
    return Dock(tray, buttons, on_the_page, others + _with_own_dice(buttons + on_the_page))


def dock_with_a_book(offers: list[Offer], tray: list[TrayCounter], book: BookNow) -> Dock:
    """Returns a dock that leads to the book's next step, with a lone move beside it."""
    results = ranked(offers, "result")
    if book.playing:
        hint = gettext("This leaves the scenario unfinished, and runs none of its lines.")
        results = [replace(offer, hint=hint) for offer in results]
    beside = by_move(ranked(offers, "main") + ranked(offers, "dock"))
    others = ranked(offers, "more")
    buttons = []
    if len(beside) < MAX_BUTTONS:
        buttons = [*map(button_for, beside)]
        others += _with_own_dice(buttons)
    else:
        others = [offer for forms in beside for offer in forms] + others
    if book.main:
        buttons.append(MoveButton(book.main.label, url=book.main.url, is_main=True))
    return Dock(tray, buttons, [], results + others)


def _with_own_dice(buttons: list[MoveButton]) -> list[Offer]:
    """Returns the moves whose buttons have the app roll, as forms that take a real roll."""
    rolled = [button.offer for button in buttons if button.offer and button.offer.questions]
    return [replace(offer, hint=gettext("Enter your own roll or draw.")) for offer in rolled]


def by_move(offers: list[Offer]) -> list[list[Offer]]:
    """Groups forms by their move, which has one for each answer that later questions depend on."""
    forms: dict[str, list[Offer]] = {}
    for offer in offers:
        forms.setdefault(offer.move, []).append(offer)
    return list(forms.values())


def button_for(forms: list[Offer], *, is_main: bool = False) -> MoveButton:
    first = forms[0]
    if len(forms) == 1 and first.one_tap:
        return MoveButton(first.label, first, hint=first.hint, is_main=is_main)
    return MoveButton(move_label(forms), None, f"move.{first.move}", first.hint, is_main)


def move_label(forms: list[Offer]) -> str:
    return forms[0].label if len(forms) == 1 else forms[0].move_label


def _in_brief(offers: list[Offer]) -> str:
    return ", ".join(map(move_label, by_move(offers)))
