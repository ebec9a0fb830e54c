"""Checks the counters from which other counters take their starts and their tops."""

from collections.abc import Mapping

from scripts_engine.errors import Refused
from scripts_engine.expressions import escape_bold
from scripts_engine.facts.own import FieldDefinition
from scripts_engine.facts.own_counters import MAX_CHAIN
from scripts_engine.language import _

Fields = Mapping[str, FieldDefinition]  # by name


def check_sources_exist(field: FieldDefinition, fields: Fields) -> None:
    if not all(name in fields for name in field.sources):
        problem = _("**%(field)s** takes a number from a counter that does not exist.")
        raise Refused(problem % {"field": escape_bold(field.label)})


def check_sources(fields: Fields) -> None:
    """Refuses a source that is not a character's counter, a cycle, and a chain that is too long."""
    for name in fields:
        _check_chain([name], fields)


def _check_chain(chain: list[str], fields: Fields) -> None:
    field = fields[chain[-1]]
    for name in field.sources:
        if name not in fields:
            continue
        parts = {
            "field": escape_bold(field.label),
            "source": escape_bold(fields[name].label),
            "limit": MAX_CHAIN,
        }
        if not fields[name].can_be_a_source:
            problem = _(
                "**%(field)s** cannot take a number from **%(source)s**, "
                "which is not a counter that each character has."
            )
        elif name == chain[-1]:
            problem = _("**%(field)s** cannot take a number from itself.")
        elif name in chain:
            problem = _("**%(field)s** and **%(source)s** cannot take numbers from each other.")
        elif len(chain) == MAX_CHAIN:
            problem = _(
                "**%(field)s** cannot take a number from **%(source)s**. "
                "A number can pass through %(limit)s counters at most."
            )
        else:
            _check_chain([*chain, name], fields)
            continue
        raise Refused(problem % parts)
