"""A layout: a campaign's own fields, with none of their values. docs/formats.md has the file."""

import json
import re
from functools import cache
from typing import Final, Literal

from django.conf import settings
from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from campaigns import limits
from campaigns.catalogue import library
from campaigns.forms.problems import first_problem
from scripts_engine import Refused
from scripts_engine.expressions import Scope
from scripts_engine.facts import MAX_FIELDS, FieldDefinition, ItemList, definitions, is_added_item

FORMAT: Final = "loremark-layout"
VERSION: Final = 2

_SAYS_SO = re.compile(r'"format"\s*:\s*"loremark-layout"')


class Layout(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    format: Literal["loremark-layout"]
    version: Literal[1, 2]
    title: str = Field("", max_length=limits.TITLE)
    # Only a shipped starter has these two, for its button.
    blurb: str = ""
    icon: str = ""
    fields: list[FieldDefinition] = Field(min_length=1, max_length=MAX_FIELDS, fail_fast=True)


def of(scope: Scope, title: str) -> Layout:
    fields = []
    for name, field in definitions(scope.state).items():
        changes = {"order": 0, **_starting_items(scope, name, field)}
        fields.append(field.model_copy(update=changes))
    if not fields:
        raise Refused(_("This campaign has no fields of its own yet."))
    return Layout(format=FORMAT, version=VERSION, title=title, fields=fields)


def _starting_items(scope: Scope, name: str, field: FieldDefinition) -> dict[str, object]:
    """Returns a list's `items` and `counts` as the group has since renamed and removed them.

    Only a checklist passes on the items that were added: in a log or an inventory they are play,
    and may be spoilers. A list for each character changes only where all have it alike.
    """
    fact = field.fact()
    if not (field.items and isinstance(fact, ItemList)):
        return {}
    versions = set()
    for key in fact.keys_for(name, scope.pack, scope.playing):
        starting = fact.starting_items(scope, key)
        kept = []
        for item in fact.present_items(scope, key):
            if field.kind == "checklist" or not is_added_item(str(item.key)):
                count = starting.get(item.key, item).value if field.counts else None
                kept.append((str(item.name), count))
        versions.add(tuple(kept))
    if len(versions) != 1:
        return {}
    [items] = versions
    return {
        "items": [item_name for item_name, count in items],
        "counts": [count for item_name, count in items if count is not None],
    }


def as_file(layout: Layout) -> bytes:
    """Returns the layout as JSON, a field on each line. Refuses what Import would refuse."""
    heading = layout.model_dump_json(exclude={"fields"}, exclude_defaults=True).removesuffix("}")
    fields = ",\n".join(field.model_dump_json(exclude_defaults=True) for field in layout.fields)
    content = f'{heading},"fields":[\n{fields}\n]}}\n'.encode()
    _check_size(content)
    return content


def is_file(content: bytes) -> bool:
    """An export that quotes these words has its quotation marks escaped."""
    start = content[: limits.LAYOUT_BYTES].decode(json.detect_encoding(content), "ignore")
    return bool(_SAYS_SO.search(start))


def _check_size(content: bytes) -> None:
    if len(content) > limits.LAYOUT_BYTES:
        limit = limits.LAYOUT_BYTES // 10**6
        raise Refused(_("A layout’s file can be %(limit)s MB at most.") % {"limit": limit})


def from_file(content: bytes) -> Layout:
    _check_size(content)
    try:
        return Layout.model_validate_json(content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError:
        raise Refused(_("That file’s text cannot be read. Save it as UTF-8.")) from None
    except ValidationError as error:
        place, problem = first_problem(error)
        if place:
            message = _("That layout has an error at %(place)s. %(problem)s")
        else:
            message = _("That file is not a layout. %(problem)s")
        raise Refused(message % {"place": ".".join(place)[:80], "problem": problem}) from None


@cache
def starters() -> dict[str, Layout]:
    folder = settings.ASSETS_DIR / "fixtures" / "packs" / library.ANY_GAME / "layouts"
    return {path.stem: from_file(path.read_bytes()) for path in sorted(folder.glob("*.json"))}
