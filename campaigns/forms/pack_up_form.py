"""What is sent from the Pack up page."""

from django import forms
from django.core.exceptions import ValidationError

from campaigns import limits
from campaigns.forms.text import SEEN, Line, Paragraphs, TextForm


class PhotoForm(TextForm):
    photo = forms.FileField(
        error_messages={"required": "Choose a photo first.", "empty": "That file is empty."}
    )

    def clean_photo(self) -> bytes:
        photo = self.cleaned_data["photo"]
        if photo.size > limits.PHOTO_UPLOAD_BYTES:
            raise ValidationError(f"A photo can have {limits.PHOTO_UPLOAD_BYTES // 10**6} MB.")
        return photo.read()


class PackUpForm(TextForm):
    next = Line("A name", limits.BLANK, required=False)
    line = Paragraphs("A note", limits.NOTE, required=False)

    def figures(self) -> dict[str, str]:
        """What was typed in each blank that no longer holds what its page showed."""
        typed = {}
        for name in self.data:
            key = name.removeprefix(SEEN)
            if name.startswith(f"{SEEN}blank.") and self.data.get(key, "") != self.data[name]:
                typed[key] = self.data.get(key, "")
        return typed
