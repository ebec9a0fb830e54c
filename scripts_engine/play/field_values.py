"""Keeps what a field holds through a change to its definition."""

from scripts_engine.errors import Refused
from scripts_engine.expressions import Scope, escape_bold
from scripts_engine.facts import FieldDefinition, ItemList
from scripts_engine.json_types import Json, stored_text
from scripts_engine.language import _
from scripts_engine.spelling import name_key
from scripts_engine.state import Key

Renames = dict[str, str]


def renamed_words(scope: Scope, name: str, old: FieldDefinition, new: FieldDefinition) -> Renames:
    """Returns the new spelling of each of a choice's words, or a checklist's states, that has one.

    A word is renamed where another takes its place. If it is unclear which new word stands for
    one that is in use, the change is refused.
    """
    new_words = {name_key(word): word for word in new.options}
    kept = {word: new_words[name_key(word)] for word in old.options if name_key(word) in new_words}
    gone = [word for word in old.options if word not in kept]
    added = [word for word in new.options if word not in kept.values()]
    renames = {word: spelling for word, spelling in kept.items() if word != spelling}
    if _take_the_same_places(gone, old.options, added, new.options):
        return renames | dict(zip(gone, added, strict=True))
    in_use = [word for word in gone if word in _words_in_use(scope, name, old)]
    if added and in_use:
        problem = _(
            "It is not clear what becomes of “%(word)s”, which is in use. "
            "Rename it and save, and then add, remove or move the other words."
        )
        raise Refused(problem % {"word": escape_bold(in_use[0])}, "options")
    return renames


def _take_the_same_places(
    gone: list[str], old: list[str], added: list[str], new: list[str]
) -> bool:
    if len(gone) == len(added) == 1:
        return True
    return len(old) == len(new) and list(map(old.index, gone)) == list(map(new.index, added))


def _words_in_use(scope: Scope, name: str, field: FieldDefinition) -> set[Json]:
    fact = field.fact()
    words = set()
    for key in fact.keys_for(name, scope.pack, scope.seats):
        if isinstance(fact, ItemList):
            words |= {item.value for item in fact.present_items(scope, key)}
        else:
            words.add(fact.value(scope, key))
    return words


def values_to_keep(
    scope: Scope, name: str, old: FieldDefinition, new: FieldDefinition, renames: Renames
) -> dict[str, Json]:
    """Returns what must be stored for the field to hold under `new` what it holds under `old`."""
    writes: dict[str, Json] = {}
    for key in old.fact().keys_for(name, scope.pack, scope.seats):
        if old.kind == "checklist":
            writes |= _states_to_keep(scope, key, old, new, renames)
        elif old.kind == "choice" and scope.state.get(str(key)) in renames:
            writes[str(key)] = renames[stored_text(scope.state[str(key)])]
        elif old.kind == "counter" and scope.state.get(str(key)) is None:
            number = old.fact().value(scope, key)
            if _would_lose_its_start(old, new) or number != new.fact().value(scope, key):
                writes[str(key)] = number
    return writes


def _would_lose_its_start(old: FieldDefinition, new: FieldDefinition) -> bool:
    """Returns whether the change would alter an unmarked counter.

    A counter that lasts for one battle reports no number until one is stored.
    """
    is_shortened = (old.lasts, new.lasts) == ("campaign", "battle")
    return is_shortened or (old.start != new.start and not new.start_from)


def _states_to_keep(
    scope: Scope, key: Key, old: FieldDefinition, new: FieldDefinition, renames: Renames
) -> dict[str, Json]:
    checklist = old.fact()
    assert isinstance(checklist, ItemList)
    writes: dict[str, Json] = {}
    for item in checklist.present_items(scope, key):
        state = renames.get(item.value, item.value)
        is_stored = bool(scope.state.get(str(item.key)))
        if state != (item.value if is_stored else new.options[0]):
            writes[str(item.key)] = item.holding(state)
    return writes
