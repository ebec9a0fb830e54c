"""The things to do by hand: what to move on the real table, and the steps of a set-up."""

from dataclasses import dataclass, field

from campaigns.saves.position import Position
from campaigns.saves.real_table import Lag, RealTable, step_id
from scripts_engine.scene import NoteLine, Offer, Section

SET_UP = "Set up"


@dataclass(frozen=True)
class ToDoLine:
    id: str
    text: str
    done: bool
    detail: str = ""
    code: str = ""  # of the sticker to draw beside it
    icon: str = ""
    buttons: list[Offer] = field(default_factory=list)


@dataclass(frozen=True)
class ToDoGroup:
    heading: str
    lines: list[ToDoLine]


@dataclass(frozen=True)
class ToDo:
    groups: list[ToDoGroup]
    has_set_up: bool

    @property
    def lines(self) -> list[ToDoLine]:
        return [line for group in self.groups for line in group.lines]

    @property
    def total(self) -> int:
        return len(self.lines)

    @property
    def left(self) -> int:
        return sum(not line.done for line in self.lines)


def things_to_do(position: Position) -> ToDo | None:
    real = RealTable.of(position.campaign.by_hand)
    scope = position.scene.scope
    lines = [_moving(lag, real) for lag in real.lags(scope)]
    for written in real.lines_in(position.state):
        lines.append(ToDoLine(written["id"], written["text"], written["id"] in real.ticks))
    groups = [ToDoGroup(position.pack.about.slip, lines)] if lines else []
    steps = _set_up(position, real)
    return ToDo(groups + steps, bool(steps)) if groups or steps else None


def _moving(lag: Lag, real: RealTable) -> ToDoLine:
    """One line for each thing, since a tick brings the whole of it into line."""
    tasks = lag.tasks
    text = " ".join(task.text for task in tasks)
    last = tasks[-1]
    return ToDoLine(lag.id, text, lag.id in real.ticks, last.detail, last.code, last.icon)


def _set_up(position: Position, real: RealTable) -> list[ToDoGroup]:
    groups = []
    for section in position.scene.table_notes.for_set_up():
        if not _is_put_away(position, real, section):
            lines = [_step(position, real, line) for line in section.lines]
            groups.append(ToDoGroup(section.heading or SET_UP, lines))
    return groups


def _is_put_away(position: Position, real: RealTable, section: Section) -> bool:
    return all(real.is_put_away(position.state, note) for note in section.notes)


def _step(position: Position, real: RealTable, line: NoteLine) -> ToDoLine:
    line_id = step_id(position.state, line.id)
    title = ": ".join(filter(None, [line.label, line.title]))
    return ToDoLine(
        id=line_id,
        text=title or line.text,
        done=line_id in real.ticks,
        detail=line.text if title else "",
        code=line.sticker.code if line.sticker else "",
        icon=line.sticker.icon if line.sticker else "",
        buttons=line.buttons,
    )
