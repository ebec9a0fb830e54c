"""The book's moves: play, finish, read, draw, unlock, and two for changes by hand."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import get_args

from scripts_engine.arguments import Question, quoted, single_answer, tidy_answers
from scripts_engine.book.contents import Book, BookOutcome, BookPassage
from scripts_engine.book.field_lines import AddItem
from scripts_engine.book.lines import read_lines
from scripts_engine.book.reader import BookReader
from scripts_engine.book.run import ASKED, BookRun
from scripts_engine.book.status import scenario_statuses, status_of, wait_for
from scripts_engine.book.story_lines import MakeDue, Unlock
from scripts_engine.book.typed import MAX_NUMBER_LENGTH
from scripts_engine.errors import Refused
from scripts_engine.expressions import TypedText, escape_bold
from scripts_engine.facts import (
    IN_PLAY,
    OwnDeck,
    PassageKind,
    ScenarioRecord,
    ScenarioState,
    SectionRecord,
    own_facts,
)
from scripts_engine.facts.item_text import NewItem, summary_of_adding
from scripts_engine.json_types import stored_text
from scripts_engine.language import _, ngettext
from scripts_engine.pack import Pack
from scripts_engine.spelling import listed, name_key
from scripts_engine.state import Move, Outcome, State

ONCE = "lines"  # JSON: lines for this time only
INSTEAD = "instead"  # those lines stand in place of the outcome's own
OUTCOME_ID = "outcome-id"  # what a replay goes by, since a label may be renamed


@dataclass(frozen=True)
class MovePreview:
    """What a move would do, with the questions that its lines ask."""

    outcome: Outcome
    questions: list[Question]
    move: Move  # with every default and draw filled in, so that it replays the same
    path: str  # which way each If went. A move that would now take another is stale.

    def settled(self) -> Outcome:
        """Returns the outcome, or refuses it while a question has no answer."""
        for question in self.questions:
            if not question.answer:
                problem = _("%(question)s This needs an answer.") % {"question": question.label}
                raise Refused(problem, question.name)
        return self.outcome


def preview(
    pack: Pack, state: State, move: Move, book: Book, rng: Random | None = None
) -> MovePreview:
    """Makes one of the book's moves as far as its answers allow. `rng` draws any card."""
    make, arguments = BOOK_MOVES[move.name]
    run = BookRun(pack, state, book, move.id, tidy_answers(move.answers))
    for name in run.submitted:
        if name not in arguments and not name.startswith(ASKED):
            raise Refused(_("This move does not ask for %(answer)s.") % {"answer": quoted(name)})
    if rng and move.name == "draw" and "card" not in run.submitted:
        deck_id, deck = _deck(run)
        run.submitted["card"] = [deck.random_card(run, f"_{deck_id}", rng)]
    summary = make(run)
    if run.ending:
        assert pack.book
        run.play(pack.book.end, {"name": TypedText(run.ending)})
    run.check_writes()
    path = "".join("y" if holds else "n" for holds in run.branches)
    return MovePreview(
        run.outcome(summary), run.questions, Move(move.name, run.answers, move.id), path
    )


def _play(run: BookRun) -> str:
    scenario = run.reader.book.scenario(_number(run, "scenario"))
    name = {"scenario": run.reader.name("scenario", scenario.number)}
    if playing := stored_text(run.state.get(IN_PLAY)):
        problem = _("You are still playing %(scenario)s. End it first.")
        raise Refused(problem % {"scenario": run.reader.name("scenario", playing)})
    record = ScenarioRecord.of(run, scenario.number)
    if status_of(run.reader, record) != "open":
        raise Refused(_("You cannot play %(scenario)s, because it is not open.") % name, "scenario")
    run.write(IN_PLAY, record.number)
    run.source = "scenario", record.number
    run.block(scenario.start, {})
    return _("You began **%(scenario)s**") % name


def _finish(run: BookRun) -> str:
    number = stored_text(run.state.get(IN_PLAY))
    if not number:
        raise Refused(_("No scenario is being played."))
    if name_key(single_answer(run.submitted.get("scenario", [number]))) != name_key(number):
        raise Refused(_("Another scenario is being played now."))
    run.answers["scenario"] = [number]
    outcome = _outcome(run, run.reader.book.scenario(number))
    run.source = "scenario", number
    _run_lines_of(outcome, run)
    record = ScenarioRecord.of(run, number)
    done = {} if outcome.stays_open else {"state": "done", "move": run.move_id}
    run.write_all(record.changed(met=True, outcomes=record.outcomes_with(outcome.id), **done))
    if not outcome.skips_after:
        run.block(run.reader.book.after_scenario, {})
    assert run.pack.book
    run.play(run.pack.book.finish, {})
    parts = {
        "scenario": run.reader.heading("scenario", number),
        "outcome": escape_bold(outcome.label),
    }
    return _("**%(scenario)s** ended: %(outcome)s") % parts


def _read(run: BookRun) -> str:
    section = run.reader.book.section(_number(run, "section"))
    outcome = _outcome(run, section)
    if outcome.needs and not outcome.needs.holds(run.reader):
        problem = _("You cannot choose that answer, because %(reason)s.")
        raise Refused(problem % {"reason": outcome.needs.because(run.reader)}, "outcome")
    record = SectionRecord.of(run, section.number)
    later = [date for date in record.dates if wait_for(run.reader, date) != 0]
    run.write_all(record.changed(dates=later))
    heading = run.reader.heading("section", section.number)
    passage_id = section.number.replace(" ", "-")
    run.tell(passage_id, heading, escape_bold(section.title), escape_bold(outcome.label))
    run.source = "section", section.number
    _run_lines_of(outcome, run)
    record = SectionRecord.of(run, section.number)
    run.write_all(record.changed(outcomes=record.outcomes_with(outcome.id)))
    parts = {"section": run.reader.name("section", section.number)}
    if outcome.label:
        parts["answer"] = escape_bold(outcome.label)
        return _("You read **%(section)s**: %(answer)s") % parts
    return _("You read **%(section)s**") % parts


def _draw(run: BookRun) -> str:
    deck_id, deck = _deck(run)
    card, writes = deck.drawn(run, f"_{deck_id}", single_answer(run.submitted.get("card", [])))
    run.write_all(writes)
    run.answers |= {"deck": [deck_id], "card": [card]}
    if deck.sections and len(card) <= MAX_NUMBER_LENGTH:
        run.source = "deck", deck_id
        run.block([MakeDue(read=card)], {})
    parts = {"card": escape_bold(card), "deck": escape_bold(deck.label)}
    return _("You drew **%(card)s** from %(deck)s") % parts


def _unlock(run: BookRun) -> str:
    number = _number(run, "scenario")
    name = {"scenario": run.reader.name("scenario", number)}
    if ScenarioRecord.of(run, number).state != "locked":
        return _("Nothing changed, because **%(scenario)s** was not locked") % name
    run.block([Unlock(unlock=number)], {})
    run.readings.clear()  # the move's own words say it
    return _("You unlocked **%(scenario)s**") % name


def _set_scenario(run: BookRun) -> str:
    number = _number(run, "scenario")
    state = name_key(single_answer(run.submitted.get("state", [])))
    if state not in get_args(ScenarioState):
        raise Refused(_("Choose locked, unlocked, closed or done."), "state")
    run.answers["state"] = [state]
    record = ScenarioRecord.of(run, number)
    run.write_all(record.changed(state=state, met=state != "locked", move=run.move_id))
    summary = {
        "locked": _("You locked **%(scenario)s**"),
        "unlocked": _("You unlocked **%(scenario)s**"),
        "closed": _("You closed **%(scenario)s**"),
        "done": _("You marked **%(scenario)s** as done"),
    }
    return summary[state] % {"scenario": run.reader.name("scenario", number)}


def _apply(run: BookRun) -> str:
    """Runs lines that belong to no outcome, such as a date for the calendar."""
    _run_lines_of(BookOutcome(), run)
    if not (run.readings or run.todo):
        raise Refused(_("That would change nothing."))
    if len(run.readings) == 1:
        return _("By hand: %(line)s") % {"line": run.readings[0].title.removesuffix(".")}
    return _sum_up_new_cards(run) or _("You made a change by hand")


def _sum_up_new_cards(run: BookRun) -> str:
    """Returns one sentence in place of the lines', if each adds a card to one deck, or else ""."""
    lines = read_lines(single_answer(run.submitted[ONCE]))
    adding = [line for line in lines if isinstance(line, AddItem) and line.count == 1]
    if len(adding) < len(lines) or len({line.field for line in adding}) > 1:
        return ""
    deck = own_facts(run.state).get(f"_{adding[0].field}")
    if not isinstance(deck, OwnDeck):
        return ""
    run.readings.clear()
    return summary_of_adding(escape_bold(deck.label), [NewItem(line.item[0]) for line in adding])


def _number(run: BookRun, kind: PassageKind) -> str:
    typed = single_answer(run.submitted.get(kind, []))
    if not 0 < len(typed) <= MAX_NUMBER_LENGTH:
        problem = ngettext(
            "Enter its number, in %(limit)s character at most.",
            "Enter its number, in %(limit)s characters at most.",
            MAX_NUMBER_LENGTH,
        )
        raise Refused(problem % {"limit": MAX_NUMBER_LENGTH}, kind)
    number = run.reader.book.spelled(kind, typed)
    run.answers[kind] = [number]
    return number


def _outcome(run: BookRun, passage: BookPassage) -> BookOutcome:
    if OUTCOME_ID in run.submitted:
        outcome = passage.outcome_with_id(single_answer(run.submitted[OUTCOME_ID]))
    elif "outcome" in run.submitted:
        outcome = passage.outcome_called(single_answer(run.submitted["outcome"]))
    else:
        asks_nothing = passage.kind == "section" and len(passage.outcomes) == 1
        outcome = passage.outcomes[0] if asks_nothing else None
    if not outcome:
        labels = [escape_bold(each.label) for each in passage.outcomes if each.label]
        if not labels:
            raise Refused(_("This section asks no question."), "outcome")
        raise Refused(_("Choose %(outcomes)s.") % {"outcomes": listed(labels, "or")}, "outcome")
    run.answers[OUTCOME_ID] = [outcome.id]
    return outcome


def _run_lines_of(outcome: BookOutcome, run: BookRun) -> None:
    run.answers |= {name: run.submitted[name] for name in (ONCE, INSTEAD) if name in run.submitted}
    if INSTEAD not in run.submitted:
        run.block(outcome.lines or [], {})
    if ONCE in run.submitted:
        run.block(read_lines(single_answer(run.submitted[ONCE])), {})


def _deck(run: BookRun) -> tuple[str, OwnDeck]:
    """Returns the id of the deck that the move names, and the deck."""
    wanted = name_key(single_answer(run.submitted.get("deck", []))).removeprefix("_")
    for name, fact in own_facts(run.state).items():
        if isinstance(fact, OwnDeck) and name_key(name) == f"_{wanted}":
            return name.removeprefix("_"), fact
    raise Refused(_("This campaign has no such deck."), "deck")


_OUTCOME = ("outcome", OUTCOME_ID, ONCE, INSTEAD)

# What makes each move, and its arguments.
BOOK_MOVES: dict[str, tuple[Callable[[BookRun], str], tuple[str, ...]]] = {
    "play": (_play, ("scenario",)),
    "finish": (_finish, ("scenario", *_OUTCOME)),
    "read": (_read, ("section", *_OUTCOME)),
    "draw": (_draw, ("deck", "card")),
    "unlock": (_unlock, ("scenario",)),
    "set-scenario": (_set_scenario, ("scenario", "state")),
    "apply": (_apply, (ONCE,)),
}


def book_moves_on_offer(reader: BookReader) -> list[str]:
    """Returns the moves that a page would offer. A campaign with no book or deck has none."""
    state = reader.scope.state
    statuses = scenario_statuses(reader)
    has_begun = statuses or reader.book.sections or SectionRecord.all_in(reader.scope)
    is_offered = {
        "play": not state.get(IN_PLAY) and any(each.status == "open" for each in statuses),
        "finish": state.get(IN_PLAY),
        "read": has_begun,
        "unlock": has_begun,
        "draw": any(isinstance(fact, OwnDeck) for fact in own_facts(state).values()),
    }
    return [name for name, offered in is_offered.items() if offered]
