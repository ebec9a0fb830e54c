"""The things to do by hand: what to move on the real table, and the steps of a set-up."""

from dataclasses import dataclass, field, replace

from django.utils.translation import gettext

from campaigns.saves.owed_draws import without_those_drawn
from campaigns.saves.physical_table import PhysicalTable, step_id
from campaigns.saves.position import Position
from campaigns.saves.setting_again import as_one, task_of
from scripts_engine.book import deck_asked_for
from scripts_engine.facts import Task
from scripts_engine.scene import NoteGroup, NoteLine, Offer


@dataclass(frozen=True)
class ToDoLine:
    id: str
    text: str
    done: bool
    detail: str = ""
    code: str = ""  # of the sticker to draw beside it
    icon: str = ""
    buttons: list[Offer] = field(default_factory=list)
    deck: str = ""  # the id of one that it asks for a draw from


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


def changes_to_make(position: Position) -> list[ToDoLine]:
    """Returns the lines that bring the real table up to the game, without the steps of a set-up."""
    table = PhysicalTable.of(position.campaign.physical_table)
    pending = table.pending_changes(position.scene.scope)
    lines = [line_for(change.id, as_one(change.tasks), table) for change in pending]
    for written in without_those_drawn(position.campaign, table.lines_in(position.state)):
        line = line_for(written["id"], Task(written["text"]), table)
        lines.append(replace(line, deck=deck_asked_for(written["chore"])))
    return lines


def things_to_do(position: Position) -> ToDo | None:
    table = PhysicalTable.of(position.campaign.physical_table)
    lines = changes_to_make(position)
    steps = _set_up(position, table)
    if steps:
        # A piece cannot go on its square until the set-up has built the map.
        on_grids = _ids_on_grids(position, table)
        steps[-1].lines.extend(line for line in lines if line.id in on_grids)
        lines = [line for line in lines if line.id not in on_grids]
    groups = [ToDoGroup(position.pack.about.slip, lines)] if lines else []
    return ToDo(groups + steps, bool(steps)) if groups or steps else None


def _ids_on_grids(position: Position, table: PhysicalTable) -> set[str]:
    """Returns the ids of the lines that are about pieces on a grid."""
    pending = table.pending_changes(position.scene.scope)
    pieces = [change for change in pending if change.thing.family == "piece"]
    return {change.id for change in pieces if position.pack.boards[change.thing.owner].grid}


def line_for(line_id: str, task: Task, table: PhysicalTable) -> ToDoLine:
    return ToDoLine(line_id, task.text, line_id in table.ticks, task.detail, task.code, task.icon)


def _set_up(position: Position, table: PhysicalTable) -> list[ToDoGroup]:
    groups = []
    for section in position.scene.pack_notes.for_set_up():
        if not _is_put_away(position, table, section):
            lines = [_step(position, table, line) for line in section.lines]
            groups.append(ToDoGroup(section.heading or gettext("Set up"), lines))
    return groups


def _is_put_away(position: Position, table: PhysicalTable, section: NoteGroup) -> bool:
    return all(table.is_put_away(position.state, note) for note in section.notes)


def _step(position: Position, table: PhysicalTable, line: NoteLine) -> ToDoLine:
    step = line_for(step_id(position.state, line.id), task_of(line), table)
    return replace(step, buttons=line.buttons)
