"""A mark: one fact edited directly, with no reason and no branch."""

from dataclasses import replace

from scripts_engine.arguments import quoted, tidy_answers
from scripts_engine.effects import Run
from scripts_engine.errors import Refused
from scripts_engine.expressions import Scope
from scripts_engine.facts import VERSION_2_RULES, DeclaredFact, tidy_lines
from scripts_engine.language import _, labelled
from scripts_engine.pack import Pack
from scripts_engine.play.moves import check_not_over
from scripts_engine.state import Answers, Key, Move, Outcome, State

AS_TYPED = "as-typed"  # stored beside `add` since version 3, which reads no range into a name


def make_mark(pack: Pack, state: State, mark: Move) -> Outcome:
    """Edits the fact whose key is the mark's name. The outcome may have no `changes`."""
    return _mark(pack, state, mark, {})


def replay_mark(pack: Pack, state: State, stored: Move) -> Outcome:
    """Makes a mark of the journal again. One that version 2 stored keeps the meaning it had."""
    rules: Answers = {} if AS_TYPED in stored.answers else {VERSION_2_RULES: ["yes"]}
    return _mark(pack, state, stored, rules)


def answers_to_store(mark: Move) -> Answers:
    """Returns a mark's answers as the journal keeps them for `replay_mark`."""
    answers = _tidied(mark.answers)
    if "add" in answers:
        answers[AS_TYPED] = ["yes"]
    return answers


def _mark(pack: Pack, state: State, mark: Move, rules: Answers) -> Outcome:
    run = Run(pack, state, mark.id)
    key = Key.parse(mark.name)
    fact = _markable(run, key)
    try:
        answers = _answers_for(fact, mark.answers)
        marked = fact.marked(run, key, {**answers, **rules}, run.new_id)
    except Refused as refusal:
        raise Refused(labelled(fact.title(run, key), str(refusal)), mark.name) from None
    run.write_all(marked.writes)
    return replace(run.outcome(marked.summary), value_change=marked.value_change)


def _markable(scope: Scope, key: Key) -> DeclaredFact:
    """Returns the fact, if players may mark it now.

    A refusal does not name it: that might spoil it.
    """
    fact = scope.declaration(key)
    if not fact:
        raise Refused(_("This game has no such thing to mark."))
    if not fact.mark:
        raise Refused(_("That cannot be marked. Only moves and the GM’s corrections change it."))
    check_not_over(scope)
    if not fact.live(scope, key):
        raise Refused(_("That is not in play now."))
    return fact


def _answers_for(fact: DeclaredFact, sent: Answers) -> Answers:
    answers = _tidied(sent)
    for name, typed in answers.items():
        if typed and name not in fact.mark_answers:
            raise Refused(_("This does not ask for %(answer)s.") % {"answer": quoted(name)})
    return answers


def _tidied(sent: Answers) -> dict[str, list[str]]:
    """Returns a mark's answers tidied.

    An empty answer counts as left out, except for a lone `to` or `note`, which clears a text.
    """
    answers = tidy_answers({name: typed for name, typed in sent.items() if name != AS_TYPED})
    if "add" in answers:
        answers["add"] = tidy_lines(sent["add"])
    return answers or {name: [] for name in ("to", "note") if name in sent}
