"""Plays a pack as text, so that its author can try it out."""

import shlex
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random

from scripts_engine.arguments import Question
from scripts_engine.authoring.walkthrough import Session
from scripts_engine.errors import Refused
from scripts_engine.expressions import Scope, plain
from scripts_engine.pack import Pack
from scripts_engine.scene import NoteGroup, Offer, Panel, Scene, ShownKind, forms, questions
from scripts_engine.squares import UNPLACED
from scripts_engine.state import Outcome

MAX_FORMS = 12  # of one move
HELP = "Type a move and its answers, as in `move name=value`. Also: look, undo, quit."


def play_in_terminal(pack: Pack, lines: Iterable[str], write: Callable[[str], None]) -> None:
    session = Session(lambda name: pack, Random())
    asked = " ".join(map(_asked, questions(pack.setup.args, Scope(pack, {}))))
    write(f"{pack.about.title}\n{HELP}\n\n  start {asked}")
    for line in lines:
        try:
            words = _words(line)
            command = words[0].lower() if words else "look"
            if command == "quit":
                return
            if command != "look":
                session.obey(["start", "pack", *words[1:]] if command == "start" else words)
        except Refused as refusal:
            write(f"Refused. {plain(str(refusal))}")
            continue
        if session.history:
            write(plain("\n".join(_page(pack, session.history[-1]))))


def _words(line: str) -> list[str]:
    """Splits a line into words.

    Double quotes keep spaces in an answer. An apostrophe is part of a name.
    """
    words = shlex.shlex(line.replace("\ufeff", ""), posix=True)
    words.quotes = '"'
    words.escape = ""
    words.whitespace_split = True
    try:
        return list(words)
    except ValueError as error:  # a quote that is not closed
        raise Refused(str(error)) from None


def _page(pack: Pack, outcome: Outcome) -> Iterator[str]:
    scene = Scene(pack, outcome.state)
    yield f"\n== {scene.part.label}: {scene.part.title} ({scene.status}) ==\n> {outcome.summary}"
    for reading in outcome.readings:
        yield f"{reading.label or '•'} {reading.title}. {reading.text}"
        tested = ", ".join(f"{each.key} = {each.value}" for each in reading.tested)
        if reading.because or tested:
            yield f"    because {reading.because} [{tested}]"
    yield from (f"[ ] {line}" for line in outcome.todo)
    for section in scene.notes:
        yield from _section(section)
    yield from (f"Ruling: {ruling.title}. {ruling.text}" for ruling in scene.rulings)
    yield from filter(None, map(_panel, scene.panels))
    for board in scene.boards:
        yield f"{board.board.label}: {'; '.join(map(_kind, board.kinds))}"
    prompt = scene.question or ("The end." if scene.stop.ending else "Moves:")
    yield f"\n{prompt} {scene.hint}"
    for declared in scene.moves.values():
        yield from map(_offer, islice(forms(declared, scene.scope), MAX_FORMS))


def _section(section: NoteGroup) -> Iterator[str]:
    yield f"\n-- {section.heading or section.style} -- {section.text}"
    for line in section.lines:
        buttons = [f"<{button.barred or button.label}>" for button in line.buttons]
        parts = [line.label, line.title, line.text, line.badge, *buttons]
        yield "  " + " · ".join(filter(None, parts))


def _kind(kind: ShownKind) -> str:
    places = kind.places + [UNPLACED] * kind.waiting
    return f"{kind.label} {', '.join(places)}"


def _panel(panel: Panel) -> str:
    facts = [f"{track.label} {track.text}" for track in panel.tracks]
    facts += [f"{value.label}: {value.text}" for value in panel.values]
    for sticker in panel.stickers:
        name = f"{sticker.code} {sticker.label}".strip()
        facts.append(f"{name} (cancelled)" if sticker.cancelled else name)
    return f"{panel.name or 'Facts'}: {'; '.join(facts)}" if facts else ""


def _offer(offer: Offer) -> str:
    words = [offer.move, *map("=".join, offer.settled), *map(_asked, offer.questions)]
    comment = f"{offer.label} {offer.hint} {offer.warning}".strip()
    return f"  {' '.join(words)}    # {comment}"


def _asked(question: Question) -> str:
    options = "|".join(option.value for option in question.options if not option.barred)
    numbers = f"{question.low}..{question.high}" if question.kind in ("number", "die") else ""
    text = f"{question.name}={options or numbers or question.kind.upper()}"
    return text if question.required else f"[{text}]"
