"""The fight as Now draws it, and the drawers that its rows open."""

from dataclasses import dataclass

from campaigns.saves.position import Position
from scripts_engine import STOP
from scripts_engine.scene import Addable, FighterRow, Scene, ShownFight

# What one tap can subtract or add. Any other number is typed on the pad.
AMOUNTS = [*range(1, 31), 35, 40, 45, 50]


@dataclass(frozen=True)
class SideView:
    label: str
    is_enemy: bool
    rows: list[FighterRow]


@dataclass(frozen=True)
class FightView:
    shown: ShownFight
    sides: list[SideView]
    put_away: list[FighterRow]
    addable: list[Addable]
    step_count: int
    are_steps_open: bool
    amounts = AMOUNTS

    def row(self, row_id: str) -> FighterRow | None:
        return next((row for row in self.shown.rows if row.id == row_id), None)


def fight_view(position: Position) -> FightView | None:
    shown = position.scene.fight
    if not shown:
        return None
    sides = [
        SideView(side.label, side.is_enemy, [row for row in side.rows if not row.is_put_away])
        for side in shown.sides
    ]
    steps = _steps(position.scene)
    return FightView(
        shown=shown,
        sides=[side for side in sides if side.rows],
        put_away=[row for row in shown.rows if row.is_put_away],
        addable=[each for side in shown.sides for each in side.addable],
        step_count=len(steps),
        are_steps_open=(shown.round or 1) == 1 or _steps_before_last_move(position) != steps,
    )


def _steps(scene: Scene) -> list[tuple[str, str]]:
    notes = [note for note in scene.table_notes.styled("turn") if not note.drawer]
    return [(line.title, line.text) for note in notes for line in note.lines]


def _steps_before_last_move(position: Position) -> list[tuple[str, str]] | None:
    """Returns None if that move came from another stop."""
    changes = position.news.changes
    if STOP in changes:
        return None
    before = {key: change["before"] for key, change in changes.items()}
    return _steps(Scene(position.pack, {**position.state, **before}))
