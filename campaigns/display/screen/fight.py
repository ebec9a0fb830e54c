"""The fight as Now draws it."""

from dataclasses import dataclass, replace

from campaigns.display.screen.cards import CardInPlay
from campaigns.display.todo import ToDoLine
from campaigns.saves.position import Position
from scripts_engine import STOP
from scripts_engine.scene import Addable, FighterRow, Panel, Scene, ShownFight


@dataclass(frozen=True)
class SideView:
    label: str
    is_enemy: bool
    rows: list[FighterRow]


@dataclass(frozen=True, kw_only=True)
class FightView:
    shown: ShownFight
    leads: bool  # it stands in the turn's place, above the other counters
    sides: list[SideView]
    put_away: list[FighterRow]
    addable: list[Addable]
    my_seat: str
    step_count: int
    are_steps_open: bool
    next_todo: ToDoLine | None  # from the last move; it lies on the dock until it is done

    @property
    def lacks_heroes(self) -> bool:
        """Returns whether the fight leads the page with only enemies in it."""
        return self.leads and all(side.is_enemy for side in self.sides)

    def row(self, row_id: str) -> FighterRow | None:
        return next((row for row in self.shown.rows if row.id == row_id), None)


def fight_view(position: Position, my_seat: str, todo: list[ToDoLine]) -> FightView | None:
    shown = position.scene.fight
    if not shown:
        return None
    sides = [
        SideView(side.label, side.is_enemy, [row for row in side.rows if not row.is_put_away])
        for side in shown.sides
    ]
    steps = _steps(position.scene)
    unticked = [line for line in todo if line.text in position.news.todo and not line.done]
    return FightView(
        shown=shown,
        leads=not shown.is_minor,
        sides=[side for side in sides if side.rows],
        put_away=[row for row in shown.rows if row.is_put_away],
        addable=[each for side in shown.sides for each in side.addable],
        my_seat=my_seat,
        step_count=len(steps),
        are_steps_open=(shown.round or 1) == 1 or _steps_before_last_move(position) != steps,
        next_todo=unticked[0] if unticked and not shown.is_minor else None,
    )


def without_fight(scene: Scene) -> Panel:
    """Returns the shared facts, but for those that the fight draws."""
    if not scene.fight:
        return scene.shared
    others = [(name, fact) for name, fact in scene.shared.declared if name not in scene.fight.facts]
    return replace(scene.shared, declared=others)


def is_a_row(card: CardInPlay, scene: Scene) -> bool:
    """Returns whether the fight's rows stand for this seat or card."""
    fight, panel = scene.fight, card.panel
    if not fight:
        return False
    if panel.seat:
        return any(row.seat == panel.seat for row in fight.rows)
    holds_only_rows = panel.declared and all(name in fight.facts for name, _ in panel.declared)
    return bool(holds_only_rows) or any(row.card == panel.card for row in fight.rows)


def _steps(scene: Scene) -> list[tuple[str, str]]:
    notes = [note for note in scene.pack_notes.styled("turn") if not note.drawer]
    return [(line.title, line.text) for note in notes for line in note.lines]


def _steps_before_last_move(position: Position) -> list[tuple[str, str]] | None:
    """Returns the turn's steps before the last move, or `None` if it came from another stop."""
    changes = position.news.changes
    if STOP in changes:
        return None
    before = {key: change["before"] for key, change in changes.items()}
    return _steps(Scene(position.pack, {**position.state, **before}))
