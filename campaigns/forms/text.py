"""The text that people type beside a game: titles, names, notes, reasons and save codes."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib.humanize.templatetags.humanize import intcomma
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from campaigns import limits
from scripts_engine import Refused, tidy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

SEEN = "seen:"  # before a space's key, it names the hidden field with what that space showed


class Line(forms.Field):
    """One line of text, with its spacing tidied. Its errors name it by its `label`."""

    def __init__(self, label: "StrOrPromise", limit: int, *, required: bool = True) -> None:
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
            raise ValidationError(_("Fill in “%(label)s”."), "required", {"label": self.label})
        if len(value) > self.limit:
            message = ngettext(
                "“%(label)s” can have %(limit)s character, and you typed %(length)s.",
                "“%(label)s” can have %(limit)s characters, and you typed %(length)s.",
                self.limit,
            )
            sizes = {"limit": intcomma(self.limit), "length": intcomma(len(value))}
            raise ValidationError(message, "max_length", {"label": self.label, **sizes})


class Paragraphs(Line):
    def lines(self, typed: str) -> list[str]:
        return typed.splitlines()


class TextForm(forms.Form):
    def accepted(self) -> dict[str, Any]:
        """Returns the cleaned data, or raises its first error as `Refused`."""
        if self.is_valid():
            return self.cleaned_data
        messages = next(iter(self.errors.values()))
        raise Refused(str(messages[0]))


class NewCampaignForm(TextForm):
    title = Line(gettext_lazy("Title"), limits.TITLE, required=False)  # the pack can make one up


class RenameForm(TextForm):
    title = Line(gettext_lazy("Title"), limits.TITLE)


class JoinForm(TextForm):
    name = Line(gettext_lazy("Name"), limits.NAME)


class CorrectionForm(TextForm):
    reason = Line(gettext_lazy("Reason"), limits.REASON)


class NewNoteForm(TextForm):
    text = Paragraphs(gettext_lazy("Note"), limits.NOTE)
    evening = forms.BooleanField(required=False)


class EditNoteForm(TextForm):
    seen = Paragraphs(gettext_lazy("Note"), limits.NOTE, required=False)
    text = Paragraphs(gettext_lazy("Note"), limits.NOTE, required=False)  # empty to delete it


class TableNotesForm(TextForm):
    """The pinned note and the sheet's blanks.

    It has only the spaces that were changed, so that two people can fill in different ones.
    """

    def __init__(self, data: QueryDict, pinned: str, on_offer: Collection[str]) -> None:
        super().__init__(data)
        self.on_offer = set(on_offer)
        shown = [name.removeprefix(SEEN) for name in data if name.startswith(SEEN)]
        self.typed = {key: data.get(key, "") for key in shown}
        for key in shown:
            if self.typed[key] == data[SEEN + key]:
                del self.typed[key]
            elif key == pinned:
                self._ask(key, Paragraphs(_("Pinned note"), limits.NOTE, required=False))
            else:
                self._ask(key, Line(_("Table note"), limits.BLANK, required=False))

    def _ask(self, key: str, field: Line) -> None:
        self.fields[SEEN + key] = self.fields[key] = field

    def clean(self) -> None:
        if self.typed.keys() - self.on_offer:
            raise ValidationError(
                _(
                    "The game has moved on, and one of those blanks is no longer there. Save "
                    "again to keep the others."
                )
            )

    def edits(self) -> dict[str, tuple[str, str]]:
        """Returns the old text and the new text of each changed blank."""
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
            raise ValidationError(_("Choose a file or paste a save code, but not both."))
        if not (file or code):
            raise ValidationError(_("Choose a file, or paste a save code."))


class RevisionForm(forms.Form):
    revision = forms.RegexField(r"^[0-9]{1,9}\Z", strip=True)

    def seen(self) -> int:
        """Returns the revision that the page showed, or -1 if it named none."""
        return int(self.cleaned_data["revision"]) if self.is_valid() else -1


class PreviewSeenForm(forms.Form):
    shown = forms.IntegerField(min_value=0)

    def last_entry(self) -> int:
        """Returns the number of the last entry that the preview covered, or 0 if there was none."""
        return self.cleaned_data["shown"] if self.is_valid() else 0
