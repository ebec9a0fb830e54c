"""Plays an entry again on other facts, for a repair. Raises `Refused` if it no longer fits."""

from django.utils.translation import gettext as _

from campaigns.models import Entry
from campaigns.saves import books
from campaigns.saves.physical_table import battle_of
from campaigns.saves.position import Position
from scripts_engine import AT, STOP, TO_ACT, Answers, Key, Move, Outcome, Refused
from scripts_engine.facts import FIELD
from scripts_engine.pack import Pack
from scripts_engine.play import edit_fields, replay_mark, step
from scripts_engine.saves import (
    correct_facts,
    correctable,
    current_key,
    current_name,
    current_value,
)


def name_today(pack: Pack, entry: Entry) -> str:
    """Returns the present name of its move, or of the key that it marked."""
    if entry.kind == Entry.Kind.MARK:
        return current_key(pack, entry.move)
    return entry.move and current_name(pack, entry.move, pack.move_names)


def replay(position: Position, entry: Entry) -> Outcome:
    """Plays a stored entry again at another position, and returns its outcome."""
    if entry.kind == Entry.Kind.MARK:
        outcome = _mark_again(position, entry)
        if not outcome.changes:
            raise Refused(_("That step now changes nothing."))
        return outcome
    if difference := _how_the_point_differs(position, entry):
        raise Refused(difference)
    pack, state = position.pack, position.state
    if entry.kind == Entry.Kind.CORRECTION:
        facts = under_todays_keys(pack, entry.answers)
        return correct_facts(pack, state, facts, even_if_same=True)
    answers = {}
    for name, typed in entry.answers.items():
        answers[name] = [_renamed(pack, answer) for answer in typed]
    move = Move(name_today(pack, entry), answers, entry.uid)
    return step(pack, state, move, books.for_move(position, move))


def may_be_passed_over(position: Position, entry: Entry) -> bool:
    """Returns whether the later moves can go on without an entry that has been refused.

    A pack may have come to work out a fact that was once corrected by hand. Nobody could enter that
    correction again, so it halts nothing.
    """
    if entry.kind == Entry.Kind.MARK:
        return True
    if entry.kind != Entry.Kind.CORRECTION or _how_the_point_differs(position, entry):
        return False
    corrected = under_todays_keys(position.pack, entry.answers)
    return corrected.keys().isdisjoint(correctable(position.scene.scope))


def _how_the_point_differs(position: Position, entry: Entry) -> str:
    """Returns why the game is not where an entry was made, or "" if it is."""
    for key, made_at in ((STOP, entry.stop), (AT, entry.part)):
        if position.state[key] != current_value(position.pack, key, made_at):
            return _("The game is now at another point.")
    if (position.state.get(TO_ACT) or "") != entry.seat:
        return _("It is now another player's turn to answer.")
    return ""


def _mark_again(position: Position, entry: Entry) -> Outcome:
    pack, state = position.pack, position.state
    key = name_today(pack, entry)
    mark = Move(key, entry.answers, entry.uid)
    if Key.parse(key).family == FIELD:
        return edit_fields(pack, state, mark)
    fact = pack.declaration(Key.parse(key), state)
    # A move that took another's place gives its battle the same id, but may lead to another part.
    made_in = entry.battle, current_value(pack, AT, entry.part)
    if fact and fact.lasts == "battle" and made_in != (battle_of(state), state[AT]):
        raise Refused(_("That step belongs to a battle that is over."))
    return replay_mark(pack, state, mark)


def under_todays_keys(pack: Pack, facts: Answers) -> Answers:
    return {current_key(pack, key): typed for key, typed in facts.items()}


def _renamed(pack: Pack, answer: str) -> str:
    """Returns an answer with today's name for the board, piece or sticker that it names."""
    for declared in (pack.boards, pack.pieces, pack.stickers):
        if (name := current_name(pack, answer, declared)) in declared:
            return str(name)
    return answer
