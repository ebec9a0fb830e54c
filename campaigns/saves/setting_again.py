"""The recap's checklist for setting the table again. Its ticks are kept with the to-do list's."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext

from campaigns.saves.physical_table import PendingChange, PhysicalTable, physical_things
from campaigns.saves.position import Position
from scripts_engine import differences
from scripts_engine.facts import Task
from scripts_engine.scene import NoteGroup, NoteLine, Scene

PREFIX = "again."


@dataclass(frozen=True)
class Step:
    id: str
    task: Task
    settles: list[str] = field(default_factory=list)  # the ids of things to do that it covers


@dataclass(frozen=True)
class StepGroup:
    heading: str
    text: str
    steps: list[Step]


def checklist(position: Position) -> list[StepGroup]:
    """Returns the steps: the stickers, markers and boards, and then the pack's own."""
    scene, prefix = position.scene, _present_prefix(position)
    table = PhysicalTable.of(position.campaign.physical_table)
    pending = table.pending_changes(scene.scope)
    things = [*_things(scene, prefix, pending, table.ticks), *_boards(scene, prefix, pending)]
    groups = [StepGroup("", "", things)] if things else []
    for section in ticked_notes(scene):
        steps = [Step(prefix + line.id, task_of(line)) for line in section.lines]
        groups.append(StepGroup(section.heading, section.text, steps))
    return groups


def ticked_notes(scene: Scene) -> list[NoteGroup]:
    """Returns the pack's checklists for resuming a battle, or else its set-up notes."""
    checklists = [note for note in scene.resume_notes if note.style == "checklist"]
    return checklists or [note for note in scene.resume_notes if note.style == "setup"]


def task_of(line: NoteLine) -> Task:
    """Returns an item of a pack's note as a task. With a title, its text is the detail."""
    title = ": ".join(filter(None, [line.label, line.title]))
    task = Task(title, line.text) if title else Task(line.text)
    return replace(task, code=line.sticker.code, icon=line.sticker.icon) if line.sticker else task


def as_one(tasks: list[Task]) -> Task:
    """Joins one thing's tasks into a single task, since one tick settles them all."""
    return replace(tasks[-1], text=" ".join(task.text for task in tasks))


def without_lapsed(position: Position, ticks: list[str]) -> list[str]:
    """Returns these ticks without those of an earlier checklist."""
    present = _present_prefix(position)
    return [tick for tick in ticks if tick.startswith(present) or not tick.startswith(PREFIX)]


def _present_prefix(position: Position) -> str:
    """Returns the start of each step's id. Each move or evening changes it, so ticks lapse."""
    campaign = position.campaign
    tonight = position.head.evening + campaign.after_a_break
    return f"{PREFIX}{tonight}.{campaign.last_move_revision}."


def _things(
    scene: Scene, prefix: str, pending: list[PendingChange], ticks: Collection[str]
) -> Iterator[Step]:
    """Yields a step for each thing. A sticker is only checked, unless it is yet to be changed."""
    scope = scene.scope
    for key, fact in physical_things(scope, differences({}, scope.state)).items():
        if tasks := list(fact.tasks_from_the_box(scope, key)):
            changes = [change for change in pending if change.thing == key]
            unticked = [change for change in changes if change.id not in ticks]
            undone = [task for change in unticked for task in change.tasks]
            if undone and key.family == "sticker":
                tasks = undone
            yield Step(f"{prefix}{key}", as_one(tasks), [change.id for change in changes])


def _boards(scene: Scene, prefix: str, pending: list[PendingChange]) -> Iterator[Step]:
    for shown in scene.boards:
        if shown.area and shown.kinds:
            wording = gettext("Lay out **%(board)s** from its log, below.")
            on_it = [change for change in pending if change.thing[:2] == ("piece", shown.id)]
            task = Task(wording % {"board": shown.board.label})
            yield Step(f"{prefix}{shown.id}", task, [change.id for change in on_it])
