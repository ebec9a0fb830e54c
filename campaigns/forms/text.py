"""The text that people type beside a game: titles, names, notes, reasons and save codes."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from campaigns import limits
from scripts_engine import Refused, tidy

SEEN = "seen:"  # before a space's key, it names the hidden field with what that space showed
MOVED_ON = "The game has moved on, and one of those spaces has gone. Save again to keep the rest."


class Line(forms.Field):
    """One tidied line. `label` starts its messages, as in "A title is needed"."""

    def __init__(self, label: str, limit: int, *, required: bool = True) -> None:
        super().__init__(label=label, required=required)
        self.limit = limit

    def lines(self, typed: str) -> list[str]:
        return [typed]

    def to_python(self, value: str | None) -> str:
        spaced = [" ".join(line.split()) for line in self.lines(value or "")]
        text = "\n".join(spaced).strip()
        # Composing a run of accents takes quadratic time, and cannot save a text this long.
        if len(text) > 4 * self.limit:
            return text
        return "\n".join(map(tidy, text.splitlines())).strip()

    def validate(self, value: str) -> None:
        if self.required and not value:
            raise ValidationError(f"{self.label} is needed.", "required")
        if len(value) > self.limit:
            message = f"{self.label} can have {self.limit:,} characters"
            raise ValidationError(f"{message}, and this has {len(value):,}.", "max_length")


class Paragraphs(Line):
    def lines(self, typed: str) -> list[str]:
        return typed.splitlines()


class TextForm(forms.Form):
    def accepted(self) -> dict[str, Any]:
        """The cleaned data. Its first fault is raised as `Refused`, as a move's would be."""
        if self.is_valid():
            return self.cleaned_data
        messages = next(iter(self.errors.values()))
        raise Refused(str(messages[0]))


class NewCampaignForm(TextForm):
    title = Line("A title", limits.TITLE, required=False)  # the pack can make one up


class RenameForm(TextForm):
    title = Line("A title", limits.TITLE)


class JoinForm(TextForm):
    name = Line("A name", limits.NAME)


class CorrectionForm(TextForm):
    reason = Line("A reason", limits.REASON)


class NewNoteForm(TextForm):
    text = Paragraphs("A note", limits.NOTE)
    evening = forms.BooleanField(required=False)


class EditNoteForm(TextForm):
    seen = Paragraphs("A note", limits.NOTE, required=False)
    text = Paragraphs("A note", limits.NOTE, required=False)  # an empty one deletes the note


class TableNotesForm(TextForm):
    """Has only the spaces that were changed, so that two people can fill in different ones."""

    def __init__(self, data: QueryDict, pinned: str, on_offer: Collection[str]) -> None:
        super().__init__(data)
        self.on_offer = set(on_offer)
        shown = [name.removeprefix(SEEN) for name in data if name.startswith(SEEN)]
        self.typed = {key: data.get(key, "") for key in shown}
        for key in shown:
            if self.typed[key] == data[SEEN + key]:
                del self.typed[key]
            elif key == pinned:
                self._ask(key, Paragraphs("The pinned note", limits.NOTE, required=False))
            else:
                self._ask(key, Line("A space", limits.BLANK, required=False))

    def _ask(self, key: str, field: Line) -> None:
        self.fields[SEEN + key] = self.fields[key] = field

    def clean(self) -> None:
        if self.typed.keys() - self.on_offer:
            raise ValidationError(MOVED_ON)

    def edits(self) -> dict[str, tuple[str, str]]:
        """What each changed space showed, and what was typed there."""
        cleaned = self.accepted()
        return {key: (cleaned[SEEN + key], cleaned[key]) for key in self.typed}


class ImportForm(TextForm):
    # The importer words what is wrong with a file, and a code's checksum judges the code.
    file = forms.FileField(required=False, allow_empty_file=True)
    code = forms.Field(required=False)
    replace = forms.CharField(required=False, max_length=255)  # the id of one of the GM's packs

    def clean_code(self) -> str:
        return (self.cleaned_data["code"] or "").strip()

    def clean(self) -> None:
        file, code = self.cleaned_data.get("file"), self.cleaned_data.get("code")
        if file and code:
            raise ValidationError("Give a file or a save code, but not both.")
        if not (file or code):
            raise ValidationError("Choose a file, or paste a save code.")


class RevisionForm(forms.Form):
    revision = forms.RegexField(r"^[0-9]{1,9}\Z", strip=True)

    def seen(self) -> int:
        """A page that names no revision has not seen the present one."""
        return int(self.cleaned_data["revision"]) if self.is_valid() else -1


class StretchForm(forms.Form):
    """Which stretch of the story map is asked for."""

    before = forms.IntegerField(min_value=2, max_value=10**9)

    def end(self) -> int | None:
        return self.cleaned_data["before"] if self.is_valid() else None
