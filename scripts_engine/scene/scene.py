"""Everything that a page shows of one state. The checker works it all out too, to find faults."""

from dataclasses import dataclass
from functools import cached_property

from scripts_engine.expressions import Scope
from scripts_engine.facts import BlankCell, ShownBlank, Slot
from scripts_engine.json_types import stored_text
from scripts_engine.pack import DeclaredMove, Pack, Part, Stop
from scripts_engine.play import on_offer
from scripts_engine.scene import briefing, grids, offers
from scripts_engine.scene.fight import ShownFight, shown_fight
from scripts_engine.scene.panels import Panel, card_panels, seat_panels, shared_panel
from scripts_engine.state import AT, STOP, TO_ACT, State


@dataclass
class Scene:
    pack: Pack
    state: State

    @property
    def scope(self) -> Scope:
        """Returns a new scope, so that each part of a page has its own quota of work."""
        return Scope(self.pack, self.state)

    @property
    def stop(self) -> Stop:
        return self.pack.stops[stored_text(self.state[STOP])]

    @property
    def part(self) -> Part:
        return self.pack.parts[stored_text(self.state[AT])]

    @cached_property
    def progress(self) -> list[Slot]:
        numbers = dict.fromkeys(part.mark for part in self.pack.parts.values() if part.mark)
        slots = [Slot(number, number == self.part.mark) for number in numbers]
        return slots if self.part.mark else []

    @cached_property
    def status(self) -> str:
        return self.stop.status(self.scope)

    @cached_property
    def question(self) -> str:
        return self.stop.question(self.scope)

    @cached_property
    def hint(self) -> str:
        return self.stop.hint(self.scope)

    @cached_property
    def glance(self) -> str:
        return self.pack.about.glance(self.scope)

    @cached_property
    def to_act(self) -> str:
        return self.scope.words(self.state[TO_ACT]) if self.state.get(TO_ACT) else ""

    @cached_property
    def score(self) -> int | None:
        score = self.pack.about.score(self.scope) if self.pack.about.score else None
        return score if isinstance(score, int) else None

    @cached_property
    def moves(self) -> dict[str, DeclaredMove]:
        return on_offer(self.scope)

    @cached_property
    def offers(self) -> list[offers.Offer]:
        return offers.offers(self.scope, self.moves)

    @cached_property
    def pack_notes(self) -> briefing.Notes:
        return briefing.Notes(self.scope, "table", self.moves)

    @cached_property
    def notes(self) -> list[briefing.NoteGroup]:
        """Returns all the table's notes. A page that shows only some asks `pack_notes`."""
        return self.pack_notes.all()

    @cached_property
    def sheet_notes(self) -> list[briefing.NoteGroup]:
        return briefing.Notes(self.scope, "sheet", {}).all()

    @cached_property
    def resume_notes(self) -> list[briefing.NoteGroup]:
        return briefing.Notes(self.scope, "resume", {}).all()

    @cached_property
    def rulings(self) -> list[briefing.RulingNote]:
        return briefing.rulings(self.scope)

    @cached_property
    def spaces(self) -> list[ShownBlank]:
        return briefing.spaces(self.scope)

    @cached_property
    def filled_in(self) -> list[BlankCell]:
        """Returns the cells that were typed in.

        Most groups type in none, and are spared the spaces.
        """
        if not any(key.startswith("blank.") and held for key, held in self.state.items()):
            return []
        return [cell for space in self.spaces for cell in space.cells if cell.text]

    @cached_property
    def shared(self) -> Panel:
        return shared_panel(self.scope)

    @cached_property
    def cards(self) -> list[Panel]:
        return card_panels(self.scope)

    @cached_property
    def seats(self) -> list[Panel]:
        return seat_panels(self.scope)

    @property
    def panels(self) -> list[Panel]:
        return [self.shared, *self.cards, *self.seats]

    @cached_property
    def fight(self) -> ShownFight | None:
        return shown_fight(self.scope, self.moves)

    @cached_property
    def boards(self) -> list[grids.ShownBoard]:
        return grids.shown_boards(self.scope)

    @cached_property
    def boards_in_brief(self) -> list[grids.BoardInBrief]:
        return grids.boards_in_brief(self.scope)

    def work_out(self) -> None:
        """Raises the pack's error now, if any page of this state would."""
        for name, member in vars(Scene).items():
            if isinstance(member, cached_property):
                getattr(self, name)
        for panel in self.panels:
            _ = panel.facts
