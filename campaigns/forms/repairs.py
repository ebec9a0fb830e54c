"""What a preview's form sends back beside its revision."""

from django import forms


class PreviewSeenForm(forms.Form):
    shown = forms.IntegerField(min_value=0)

    def last_entry(self) -> int:
        """Returns the number of the last entry that the preview covered, or 0 if there was none."""
        return self.cleaned_data["shown"] if self.is_valid() else 0
