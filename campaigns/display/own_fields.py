"""The GM's list of a campaign's own fields, and the form for one of them."""

from collections import defaultdict

from campaigns.display.book.search import uses_of
from campaigns.forms.field_form import KINDS
from campaigns.saves.position import Position
from scripts_engine import in_quotes, listed
from scripts_engine.facts import FieldDefinition, definitions


def list_context(position: Position) -> dict[str, object]:
    """Returns the fields in groups: the party's before the characters', and Now's first."""
    groups = defaultdict(list)
    for name, field in definitions(position.state).items():
        groups[field.group].append((name, field))
    in_order = sorted(groups, key=lambda group: (group.per_seat, group.view != "now"))
    return {
        "groups": [(group, groups[group]) for group in in_order],
        "kind_names": {kind: words.name for kind, words in KINDS.items()},
    }


def form_context(position: Position, name: str = "") -> dict[str, object]:
    """Returns the template context of the form for the field with this name, or for a new one."""
    fields = definitions(position.state)
    edited = fields.get(name)
    is_homemade = bool(position.game and position.game.is_homemade)
    context: dict[str, object] = {
        "kinds": [(kind, words.name, words.example) for kind, words in KINDS.items()],
        "sources": _sources(fields, edited),
        "may_have_a_book": bool(position.pack.book),
        "has_seats": is_homemade or bool(position.scene.scope.seats),
    }
    if edited:
        takers = [in_quotes(each.label) for each in fields.values() if name in each.sources]
        context |= {
            "field": edited,
            "field_id": name.removeprefix("_"),
            "uses": places_of_use(position, name),
            "takers": listed(takers) if takers else "",
        }
    return context


def places_of_use(position: Position, name: str) -> str:
    """Returns where the book names a field, as a list in words, or "" if it does not."""
    places = uses_of(position, name)
    return listed(places) if places else ""


def _sources(
    fields: dict[str, FieldDefinition], edited: FieldDefinition | None
) -> list[tuple[str, str]]:
    """Returns the id and the label of each counter from which a field could take a number."""
    if edited and not edited.can_be_a_source:
        return []
    return [
        (name.removeprefix("_"), each.label)
        for name, each in fields.items()
        if each.can_be_a_source and each != edited
    ]
