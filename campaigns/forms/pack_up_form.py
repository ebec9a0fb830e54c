"""What is sent from the Pack up page."""

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns import limits
from campaigns.forms.text import SEEN, Line, Paragraphs, TextForm


class PhotoForm(TextForm):
    photo = forms.FileField(
        error_messages={
            "required": gettext_lazy("Choose a photo first."),
            "empty": gettext_lazy("That file is empty."),
        }
    )

    def clean_photo(self) -> bytes:
        photo = self.cleaned_data["photo"]
        if photo.size > limits.PHOTO_UPLOAD_BYTES:
            params = {"limit": limits.PHOTO_UPLOAD_BYTES // 10**6}
            raise ValidationError(_("A photo can be up to %(limit)s MB."), "too_large", params)
        content: bytes = photo.read()
        return content


class PackUpForm(TextForm):
    next = Line(gettext_lazy("Name"), limits.BLANK, required=False)
    line = Paragraphs(gettext_lazy("Note"), limits.NOTE, required=False)

    def figures(self) -> dict[str, str]:
        """Returns the new text of each blank that was changed on the page."""
        typed = {}
        for name in self.data:
            key = name.removeprefix(SEEN)
            if name.startswith(f"{SEEN}blank.") and self.data.get(key, "") != self.data[name]:
                typed[key] = self.data.get(key, "")
        return typed
