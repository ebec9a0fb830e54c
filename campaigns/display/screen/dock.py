"""Which moves stand under the thumb, and which are a tap further."""

from dataclasses import dataclass, replace

from scripts_engine.scene import Offer

ROOM = 2  # beside Undo
END = "end"
OTHER_MOVES = "moves"


@dataclass(frozen=True)
class MoveButton:
    """Makes its `offer` at once, or else opens its `drawer`."""

    label: str
    offer: Offer | None = None
    drawer: str = ""
    hint: str = ""
    is_main: bool = False


@dataclass(frozen=True)
class Dock:
    buttons: list[MoveButton]
    on_the_page: list[MoveButton]
    others: list[Offer]  # under "Other moves"

    @property
    def others_in_brief(self) -> str:
        return _in_brief(self.others)

    @property
    def has_a_main_move(self) -> bool:
        return any(button.is_main for button in self.buttons)

    @property
    def leads_to_others(self) -> bool:
        return any(button.drawer == OTHER_MOVES for button in self.buttons)


def ranked(offers: list[Offer], rank: str) -> list[Offer]:
    return [offer for offer in offers if offer.rank == rank]


def dock(offers: list[Offer], battle: str, *, is_page_full: bool) -> Dock:
    """Showing Won without Lost would favour it, so `dock` moves that do not all fit go together.

    They go on the page, unless a battle's steps and counters need it.
    """
    main, *rivals = by_move(ranked(offers, "main")) or [[]]
    beside = rivals + by_move(ranked(offers, "dock"))
    buttons = []
    if ranked(offers, "result"):
        buttons.append(MoveButton(f"End {battle}", drawer=END))
    if main:
        buttons.append(button_for(main, is_main=True))
    on_the_page = []
    others = ranked(offers, "more")
    if len(beside) + len(buttons) <= ROOM:
        buttons = [*map(button_for, beside), *buttons]
    elif not is_page_full:
        on_the_page = [*map(button_for, beside)]
    else:
        others = [offer for forms in beside for offer in forms] + others
        if len(buttons) < ROOM:
            buttons.insert(0, MoveButton("Other moves", None, OTHER_MOVES, _in_brief(others)))
    return Dock(buttons, on_the_page, others + _with_own_dice(buttons + on_the_page))


def _with_own_dice(buttons: list[MoveButton]) -> list[Offer]:
    """A button has the app roll. The same move takes a real roll under "Other moves"."""
    rolled = [button.offer for button in buttons if button.offer and button.offer.questions]
    return [replace(offer, hint="With your own roll or draw") for offer in rolled]


def by_move(offers: list[Offer]) -> list[list[Offer]]:
    """A move has a form for each answer that its later questions hang on."""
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
