"""The GM's corrections: facts set outright, with no passage read."""

from scripts_engine.arguments import Question, not_in_range, tidy_answers
from scripts_engine.effects import Run
from scripts_engine.errors import PackError, Refused
from scripts_engine.expressions import Scope
from scripts_engine.language import _, labelled
from scripts_engine.pack import Pack
from scripts_engine.saves.typed_values import (
    apply_always_rules,
    fact_question,
    fact_title,
    keys_of,
    read_answer,
)
from scripts_engine.saves.validity import check_playable, validation_errors
from scripts_engine.state import Answers, Key, Outcome, State


def correctable(scope: Scope) -> list[str]:
    """Returns the keys that the GM may correct: those in play with a label, and invalid ones."""
    wrong = _invalid_keys(scope.pack, scope.state)
    keys = []
    for name, fact in scope.pack.stored.items():
        if not fact.correctable:
            continue
        for key in keys_of(scope, name):
            if str(key) in wrong or (fact.label and fact.live(scope, key)):
                keys.append(str(key))
    return keys


def correct_facts(
    pack: Pack, state: State, answers: Answers, *, even_if_same: bool = False
) -> Outcome:
    """Sets facts to the values that the GM gave.

    The game stays at its stop. `even_if_same` is for a replay, which takes what was stored.
    """
    run = Run(pack, state)
    if not answers or not set(answers) <= set(correctable(run)):
        raise Refused(_("That value cannot be edited now."))
    typed = tidy_answers(answers)
    run.passage = _("a correction")
    for key, sent in answers.items():
        is_left_empty = key not in typed and (sent or len(answers) == 1)
        if is_left_empty and not even_if_same:
            _refuse_no_number(run, key, fact_question(run, key))
        run.write(key, read_answer(run, key, typed.get(key, [])))
    _apply_always_rules(run, state, list(answers))
    titles = dict.fromkeys(fact_title(run, Key.parse(key)) for key in answers)
    outcome = run.outcome(_("Corrected by hand: **%(facts)s**") % {"facts": ", ".join(titles)})
    if not (outcome.changes or even_if_same):
        raise Refused(_("That is what Loremark already has."))
    _check_no_worse(pack, state, outcome.state)
    return outcome


def _refuse_no_number(scope: Scope, key: str, question: Question) -> None:
    """Refuses an empty answer for a number.

    An empty box is a mistake, unless the fact can hold nothing.
    """
    if question.kind == "number" and read_answer(scope, key, []) is not None:
        problem = str(not_in_range(question.low, question.high))
        raise Refused(labelled(question.label, problem), key)


def _apply_always_rules(run: Run, before: State, given: list[str]) -> None:
    try:
        apply_always_rules(run, given)
    except Refused:
        # A save that broke the rules already is mended in steps.
        if _keeps_the_rules(run.pack, before):
            raise


def _keeps_the_rules(pack: Pack, state: State) -> bool:
    try:
        apply_always_rules(Run(pack, state), [])
    except (PackError, Refused):
        return False
    return True


def _check_no_worse(pack: Pack, before: State, after: State) -> None:
    """Refuses a correction that makes the save less valid.

    A save may hold several things that its pack does not allow. They are mended one by one.
    """
    still_wrong = {key for key in _invalid_keys(pack, before) if after[key] == before[key]}
    try:
        check_playable(pack, after, ignoring=still_wrong)
    except Refused as refusal:
        if refusal.field or not still_wrong:
            raise


def _invalid_keys(pack: Pack, state: State) -> set[str]:
    wrong = set()
    try:
        for key, _problem in validation_errors(pack, state):
            wrong.add(key)
    except PackError:
        return wrong  # The ends of a later fact hang on one of these.
    return wrong
