"""The few questions by which a line makes a field that the campaign lacks."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from pydantic import ValidationError

from campaigns.forms.builder.sentence import SentenceForm
from scripts_engine import Refused, tidy
from scripts_engine.arguments import whole_number
from scripts_engine.book import faults_in
from scripts_engine.facts import MAX_LABEL, NO_END, FieldDefinition


def definition_in(typed: Mapping[str, object], form: SentenceForm) -> FieldDefinition:
    label = tidy(str(typed.get("new-label", "")))
    if not 0 < len(label) <= MAX_LABEL:
        raise Refused(_("Enter a name of 1 to %(limit)s characters.") % {"limit": MAX_LABEL})
    kind = str(typed.get("new-kind", form.field_kinds[0]))
    parts: dict[str, object] = {"label": label, "kind": kind, "per_seat": "new-per-seat" in typed}
    if start := tidy(str(typed.get("new-start", ""))):
        try:
            parts["start"] = whole_number(start, -NO_END, NO_END)
        except Refused:
            raise Refused(_("Enter a whole number for the counter’s value.")) from None
    if kind in ("choice", "checklist"):
        words = map(tidy, str(typed.get("new-options", "")).split(","))
        parts["options"] = [word for word in words if word]
    try:
        field = FieldDefinition.model_validate(parts)
    except ValidationError as error:
        raise Refused(faults_in(error)) from None
    if not form.takes(field):
        raise Refused(_("This line cannot use that kind of field."))
    return field
