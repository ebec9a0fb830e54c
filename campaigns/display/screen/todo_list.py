"""How much of the to-do list Now shows."""

from dataclasses import dataclass

from campaigns.display.todo import ToDo, ToDoGroup, ToDoLine
from campaigns.models import Entry


@dataclass(frozen=True)
class ToDoList:
    groups: list[ToDoGroup]
    total: int
    left: int
    is_whole: bool  # on Now, which otherwise shows only `next_lines`
    next_lines: list[ToDoLine]

    @property
    def more_lines(self) -> int:
        return self.total - len(self.next_lines)


def todo_list(todo: ToDo, news: Entry, *, is_whole: bool, keeps_written: bool) -> ToDoList:
    """Returns the list as Now shows it. Its short form always has the last move's stickers."""
    picked = _picked(todo.lines, news, keeps_written=keeps_written)
    picked += [line for line in _moved(todo.lines, news) if line.code]
    next_lines = [line for line in todo.lines if line in picked]
    return ToDoList(todo.groups, todo.total, todo.left, is_whole, next_lines)


def _picked(lines: list[ToDoLine], news: Entry, *, keeps_written: bool) -> list[ToDoLine]:
    """Returns the lines that the last move wrote, or else one line, of that move's if any."""
    written = [line for line in lines if line.text in news.todo]
    if written and keeps_written:
        return written
    left = [line for line in written + _moved(lines, news) + lines if not line.done]
    return left[:1] or lines[-1:]


def _moved(lines: list[ToDoLine], news: Entry) -> list[ToDoLine]:
    """Returns the lines about facts that the last move changed."""
    return [line for line in lines if line.id.partition("=")[0] in news.changes]
