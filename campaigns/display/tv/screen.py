"""The TV's whole screen, as plain data."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.display.screen import Place, ScreenBuilder
from campaigns.display.screen.aloud import ReadingAloud
from campaigns.display.tv.layout import TvPanel, TvRow, lay_out, line_count, width_of
from campaigns.display.tv.panels import line_row, panels, passage_row
from campaigns.saves.position import Position
from scripts_engine.expressions import plain

# In em, as static/css/tv.css has them.
SCREEN_WIDTH = 49
TITLE_SIZE = 2
HEADER_GAPS = 4
GOAL_LINES = 3


@dataclass(frozen=True, kw_only=True)
class TvScreen:
    label: str
    title: str
    goal: str = ""
    status: str = ""
    clock: str = ""
    columns: list[list[TvPanel]]
    left_out: str  # a sentence that says what found no room


def tv_screen(position: Position) -> TvScreen:
    table = ScreenBuilder(position, Place())
    if table.aloud:
        return _while_reading(position, table.aloud)
    scene = position.scene
    label, title = _names(table)
    status, clock = plain(scene.status), _clock(table)
    room = SCREEN_WIDTH - HEADER_GAPS - _width(label, title) - _width(status, clock)
    goals = [line_row(line) for note in scene.pack_notes.styled("goals") for line in note.lines]
    goal = goals.pop(0).text if goals and line_count(goals[0].text, room) <= GOAL_LINES else ""
    columns, left_out = lay_out(panels(table, goals))
    return TvScreen(
        label=label,
        title=title,
        goal=goal,
        status=status,
        clock=clock,
        columns=columns,
        left_out=_left_out_line(left_out),
    )


def _width(label: str, title: str) -> float:
    return max(width_of(label.upper()), width_of(title) * TITLE_SIZE)


def _while_reading(position: Position, aloud: ReadingAloud) -> TvScreen:
    """Returns a screen with nothing that follows from the passage that waits to be read."""
    instruction = TvRow(name=_("Read the passage aloud from your book."))
    heard = [passage_row(passage) for passage in aloud.heard]
    found = [TvPanel(aloud.label, [instruction]), TvPanel(_("What just happened"), heard)]
    columns, left_out = lay_out(found)
    return TvScreen(
        label=position.pack.about.title,
        title=_("Read %(label)s") % {"label": aloud.label},
        columns=columns,
        left_out=_left_out_line(left_out),
    )


def _names(table: ScreenBuilder) -> tuple[str, str]:
    """Returns the header's small line, and its title."""
    scene, game = table.scene, table.scene.pack.about.title
    if scene.stop.ending:
        return game, scene.stop.ending[:1].upper() + scene.stop.ending[1:]
    if table.is_homemade:
        return game, table.position.campaign.title
    if scene.part.title:
        return scene.part.label, scene.part.title
    return game, scene.part.label


def _clock(table: ScreenBuilder) -> str:
    scene, turn = table.scene, table.now.turn
    if scene.stop.ending and scene.score is not None:
        return ngettext("%(score)d point", "%(score)d points", scene.score) % {"score": scene.score}
    if table.fight and table.fight.shown.round:
        return _("Round %(number)s") % {"number": table.fight.shown.round}
    return f"{turn.label} {plain(turn.text)}" if turn and turn.number else ""


def _left_out_line(left_out: list[TvPanel]) -> str:
    """Returns one line that counts the rows left out, and names as many of their panels as fit."""
    count = sum(len(panel.rows) for panel in left_out)
    if not count:
        return ""
    headings = list(dict.fromkeys(panel.heading for panel in left_out))
    sentence = ngettext(
        "Your phones show %(count)d more line: %(headings)s",
        "Your phones show %(count)d more lines: %(headings)s",
        count,
    )
    named = list(headings)
    while True:
        listed = ", ".join(named if named == headings else [*named, "…"])
        line = sentence % {"count": count, "headings": listed}
        if not named or line_count(line, SCREEN_WIDTH) == 1:
            return line
        named.pop()
