"""Reads what is typed in the boxes of the builder's pages, as against what is tapped."""

from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic import ValidationError

from campaigns.forms.builder.draft import Draft, id_of
from campaigns.forms.builder.sentence import SentenceForm
from scripts_engine import Refused, tidy
from scripts_engine.arguments import whole_number
from scripts_engine.book import ASKED, faults_in
from scripts_engine.facts import MAX_LABEL, NO_END, FieldDefinition

CHOSEN = "chosen"  # the outcome's id. The page's form sends it, and the drawer's does not.
SUGGESTED = "suggested:"  # begins the name of the field that holds what a question was filled with


def clean_name(typed: str) -> str:
    """Returns the name of a new outcome or field, tidied, or raises `Refused`."""
    name = tidy(typed)
    if not 0 < len(name) <= MAX_LABEL:
        raise Refused(_("Enter a name of 1 to %(limit)s characters.") % {"limit": MAX_LABEL})
    return name


def keep_passage_fields(draft: Draft, typed: QueryDict) -> None:
    """Copies the boxes of the page that edits a passage into its draft."""
    if CHOSEN not in typed:
        return
    draft.outcome_id = typed.get(CHOSEN, "")
    _keep_title_and_question(draft, typed)
    note_lines = typed.get("note", "").splitlines()
    draft.entered["note"] = "\n".join(map(tidy, note_lines)).strip()
    if (outcome := draft.outcome) is not None:
        outcome |= {key: key in typed for key in ("stays_open", "skips_after")}
        label = tidy(typed.get("label", ""))
        if label and label != outcome.get("label"):
            outcome |= {"id": id_of(outcome), "label": label}


def keep_move_fields(draft: Draft, typed: QueryDict) -> None:
    """Copies the boxes of the page that plays a passage into its draft."""
    if CHOSEN not in typed:
        return
    draft.outcome_id = typed.get(CHOSEN, "")
    draft.only_now = "only-now" in typed
    _keep_title_and_question(draft, typed)
    asked = [name for name in typed if name.startswith(ASKED)]
    for name in asked:
        answer = typed.get(name, "")
        # An untouched suggestion is not kept, so it follows the counter that it came from.
        if answer != typed.get(SUGGESTED + name):
            draft.answers[name] = tidy(answer)
        elif name in draft.answers:
            draft.answers[name] = ""


def _keep_title_and_question(draft: Draft, typed: QueryDict) -> None:
    for key in ("title", "question"):
        if key in typed:
            draft.entered[key] = tidy(typed.get(key, ""))


def new_field_in(typed: QueryDict, form: SentenceForm) -> FieldDefinition:
    """Returns the field that the drawer asks to make for a line, or raises `Refused`."""
    label = clean_name(typed.get("new-label", ""))
    kind = typed.get("new-kind", form.field_kinds[0])
    parts: dict[str, object] = {"label": label, "kind": kind, "per_seat": "new-per-seat" in typed}
    if start := tidy(typed.get("new-start", "")):
        try:
            parts["start"] = whole_number(start, -NO_END, NO_END)
        except Refused:
            raise Refused(_("Enter a whole number for the counter’s value.")) from None
    if kind in ("choice", "checklist"):
        words = map(tidy, typed.get("new-options", "").split(","))
        parts["options"] = [word for word in words if word]
    try:
        field = FieldDefinition.model_validate(parts)
    except ValidationError as error:
        raise Refused(faults_in(error)) from None
    if not form.takes(field):
        raise Refused(_("This line cannot use that kind of field."))
    return field
