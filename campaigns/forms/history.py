"""The queries of History and of the story map."""

from django import forms

MAX_NUMBER = 10**9


class HistoryForm(forms.Form):
    """Says which page to show, by an entry on it, its first or last entry, or its number."""

    entry = forms.IntegerField(required=False, min_value=1, max_value=MAX_NUMBER)
    first = forms.IntegerField(required=False, min_value=1, max_value=MAX_NUMBER)
    last = forms.IntegerField(required=False, min_value=1, max_value=MAX_NUMBER)
    page = forms.IntegerField(required=False, min_value=1, max_value=MAX_NUMBER)
    taps = forms.BooleanField(required=False)

    def given(self) -> dict[str, int]:
        """Returns the valid values. A damaged link then leads to the latest page."""
        self.full_clean()
        return {name: value for name, value in self.cleaned_data.items() if value}


class StoryMapForm(forms.Form):
    before = forms.IntegerField(min_value=2, max_value=MAX_NUMBER)

    def end(self) -> int | None:
        """Returns the entry before which the page ends, or `None` for the latest page."""
        return self.cleaned_data["before"] if self.is_valid() else None
