"""Blanks: spaces for what only the table knows. Each cell is a line of text that no rule reads."""

from collections import Counter
from dataclasses import dataclass
from typing import ClassVar, Literal

from scripts_engine.arguments import one_line, option_meant, single_answer
from scripts_engine.errors import Refused
from scripts_engine.expressions import (
    KeyLabel,
    Listing,
    PackText,
    Scope,
    Stops,
    constant,
    escape_bold,
)
from scripts_engine.facts.fact import DeclaredFact
from scripts_engine.json_types import Json, stored_text
from scripts_engine.language import _
from scripts_engine.spelling import slug
from scripts_engine.state import Key

TICKED = "Yes"


@dataclass(frozen=True)
class BlankCell:
    key: str
    title: str  # the blank's label, with the cell's row and column
    column: str
    text: str


@dataclass(frozen=True)
class ShownBlank:
    """A blank, worked out for drawing. Each row is its label and its cells."""

    id: str
    label: str
    columns: list[str]
    rows: list[tuple[str, list[BlankCell]]]
    tick: bool

    @property
    def cells(self) -> list[BlankCell]:
        return [cell for _, cells in self.rows for cell in cells]


class DeclaredBlank(DeclaredFact):
    families: ClassVar[tuple[str, ...]] = ("blank",)
    correctable: ClassVar[bool] = False
    holds_text: ClassVar[bool] = True
    has_items: ClassVar[bool] = True

    label: PackText  # type: ignore[assignment]  # a blank's may be worked out
    at: Stops
    rows: Listing = constant([])
    columns: list[KeyLabel] = []
    tick: bool = False
    per: None = None
    mark: Literal[True] = True
    lasts: Literal["battle"] = "battle"

    def live(self, scope: Scope, key: Key) -> bool:
        if not (scope.is_at(self.at) and super().live(scope, key)):
            return False
        return not key.item or self._cell(scope, key) is not None

    def space(self, scope: Scope, name: str) -> ShownBlank:
        heading = self.label(scope)
        row_values = self.rows.items(scope)
        labels = [scope.words(row) for row in row_values] or [""]
        with scope.untranslated():
            row_ids = _ids([scope.words(row) for row in row_values] or [""])
        headings = [scope.pack.vocabulary.get(column, column) for column in self.columns]
        columns = headings or [""]
        column_ids = _ids(scope.weigh(self.columns or [""]))
        rows = []
        for label, row_id in zip(labels, row_ids, strict=True):
            cells = []
            for column, column_id in zip(scope.metered(columns, 10), column_ids, strict=True):
                key = str(Key("blank", "", name, f"{row_id}:{column_id}"))
                title = ", ".join(filter(None, [heading, label, column]))
                cells.append(BlankCell(key, title, column, stored_text(scope.state.get(key))))
            rows.append((label, cells))
        return ShownBlank(name, heading, headings, rows, self.tick)

    def _cell(self, scope: Scope, key: Key) -> BlankCell | None:
        cells = self.space(scope, key.name).cells
        return next((cell for cell in cells if cell.key == str(key)), None)

    def resets(self, scope: Scope, key: Key) -> dict[str, Json]:
        return {str(each): None for each in scope.item_keys(key)}

    def validation_error(self, scope: Scope, key: Key, value: Json) -> str:
        return ""  # Any line will do.

    def read(self, scope: Scope, key: Key, typed: list[str]) -> str | None:
        if not key.item:
            raise Refused(_("Choose one of the spaces to fill in."))
        if self.tick and typed:
            return TICKED if option_meant(single_answer(typed), [True, False]) else None
        return one_line(single_answer(typed)) or None

    def title(self, scope: Scope, key: Key, met: bool = False) -> str:
        cell = self._cell(scope, key) if self.live(scope, key.whole) else None
        return cell.title if cell else _("A space on the sheet")

    def words(self, scope: Scope, key: Key, value: Json) -> str:
        if not value:
            return _("empty")
        return _("Yes") if self.tick else escape_bold(stored_text(value))

    def reported(self, scope: Scope, key: Key) -> dict[str, Json]:
        return {str(each): scope.state[str(each)] for each in scope.item_keys(key)}


def _ids(labels: list[str]) -> list[str]:
    """Returns an id for each label.

    Rows and columns are known by their labels, so what was typed stays put as others come.
    """
    repeats: Counter[str] = Counter()
    ids: dict[str, None] = {}
    for label in labels:
        stem = each = slug(label)[:60]
        while each in ids:
            repeats[stem] += 1
            each = f"{stem}-{repeats[stem]}"
        ids[each] = None
    return list(ids)
