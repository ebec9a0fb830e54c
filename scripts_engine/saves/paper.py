"""Starting from paper: a new game that begins part of the way through."""

from contextlib import suppress

from scripts_engine.arguments import quoted, tidy_answers
from scripts_engine.effects import Effect, Jump, Run
from scripts_engine.errors import Refused
from scripts_engine.expressions import Scope
from scripts_engine.language import _
from scripts_engine.pack import Pack
from scripts_engine.play import open_at, set_up
from scripts_engine.saves.typed_values import apply_always_rules, keys_of, read_answer
from scripts_engine.saves.validity import check_playable, values_first
from scripts_engine.state import Answers, Key, Outcome, State


def carried(scope: Scope, start_point: str) -> list[str]:
    """Returns the keys that a start point asks for."""
    keys: list[str] = []
    for name in scope.pack.entries[start_point].carries:
        keys += map(str, keys_of(scope, name))
    return keys


def enter(pack: Pack, start_point: str, setup: Answers, facts: Answers) -> Outcome:
    """Starts a game at a start point, with the facts typed in from a paper save."""
    if start_point not in pack.entries:
        raise Refused(_("This game cannot be started there."))
    run = set_up(pack, setup)
    typed = tidy_answers(facts)
    keys = carried(run, start_point)
    if extra := [key for key in typed if key not in keys]:
        raise Refused(_("%(fact)s does not carry over.") % {"fact": quoted(extra[0])})
    run.passage = _("your paper save")
    for key in values_first(keys):
        if (value := read_answer(run, key, typed.get(key, []))) != run.fact(key):
            run.write(key, value)
    run.passage = ""
    start = pack.entries[start_point]
    on_paper = _physical_table(run, start.do, keys)
    open_at(run, start.do, start.script)
    apply_always_rules(run, keys)
    outcome = run.outcome(_("Started from paper, at **%(point)s**") % {"point": start.label})
    outcome.on_paper = on_paper
    check_playable(pack, outcome.state)
    return outcome


def _physical_table(run: Run, preparation: list[Effect], given: list[str]) -> State:
    """Returns the facts that the group's table shows as they fill in the form.

    A sticker or piece that the form does not ask for is where the entry's `do` works it out to be.
    Nobody knows where such a track's marker is.
    """
    prepared = Run(run.pack, run.state)
    with suppress(Jump):
        prepared.block(preparation, {})
    table = {key: held for key, held in prepared.state.items() if Key.parse(key).family != "track"}
    return table | {key: run.fact(key) for key in given}
