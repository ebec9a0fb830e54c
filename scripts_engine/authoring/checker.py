"""Checks a pack that loads: first by reading it, then by playing it."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from scripts_engine.authoring.random_play import RandomPlayer, random_marks
from scripts_engine.authoring.start_points import paper_scripts, start_point_faults
from scripts_engine.authoring.walkthrough import run_walkthrough
from scripts_engine.effects import Run, Stick
from scripts_engine.errors import Fault, PackError, Refused
from scripts_engine.expressions import Scope
from scripts_engine.loading import lint_warnings, references, unknown
from scripts_engine.pack import Pack, walk_pack
from scripts_engine.play import public_facts, step
from scripts_engine.saves import (
    apply_always_rules,
    check_declared,
    correctable,
    fact_question,
    lost_names,
)
from scripts_engine.scene import Scene
from scripts_engine.source import read_text, where_of
from scripts_engine.state import STOP, Key, Move, Outcome, State, differences

MOVES = 2_000
GAME_LENGTH = 250
MOVES_BETWEEN_MARKS = 5
MARKS_AT_A_TIME = 6
MOVES_BETWEEN_CORRECTIONS = 20
MAX_FAULTY_GAMES = 10
SHORTEST_BOOK = [
    Move("unlock", {"scenario": ["1"]}),
    Move("play", {"scenario": ["1"]}),
    Move("finish", {"outcome": ["Won"]}),
    Move("apply", {"lines": ['[{"end": "The end"}]']}),
]
HOW_TO_COVER = (
    "If it is only rare, play to it in a file `walkthroughs/NAME.walk`, or raise `--moves`. "
    "Otherwise lead to it, or remove it."
)


@dataclass
class Findings:
    faults: set[Fault] = field(default_factory=set)
    unreached: list[Fault] = field(default_factory=list)  # which may be no more than rare
    reached: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    walkthroughs: int = 0
    games: int = 0
    moves: int = 0


def check_pack(
    pack: Pack,
    folder: Path,
    provided: Mapping[str, Collection[str]],
    moves: int = MOVES,
    progress: Callable[[Findings], None] = lambda findings: None,
) -> Findings:
    """Lints a pack, plays its walkthroughs and random games, and returns the findings.

    `provided` holds the ids that the host offers to packs, by kind: icons and topics.
    """
    findings = Findings({*lint_warnings(pack), *_by_reading(pack, provided), *lost_names(pack)})
    for path in sorted(folder.glob("walkthroughs/*.walk")):
        _guarded(findings, _walk_through, pack, folder, path)
    player = RandomPlayer(pack, Random(0))
    faulty_games = 0
    while findings.moves < moves and faulty_games < MAX_FAULTY_GAMES:
        progress(findings)
        if not _guarded(findings, _random_game, player):
            faulty_games += 1
    if not findings.faults:
        findings.unreached = sorted(_unreached(pack, findings))
    return findings


def _guarded(findings: Findings, play: Callable[..., None], *args: object) -> bool:
    """Plays a game, records any faults, and returns whether there were none."""
    try:
        play(findings, *args)
    except PackError as error:
        findings.faults.update(error.faults)
        return False
    return True


def _by_reading(pack: Pack, provided: Mapping[str, Collection[str]]) -> Iterator[Fault]:
    nodes = [node for node, _ in walk_pack(pack)]
    named = [reference for node in nodes for reference in references(pack, node)]
    for kind, name, where in named:
        if kind in provided and name not in provided[kind]:
            yield unknown(kind, name, where, provided[kind])
    placed = {node.stick.constant for node in nodes if isinstance(node, Stick)}
    if None in placed:
        return  # A `stick` that is worked out may place any of them.
    for kind, code, where in named:
        if kind == "sticker" and code not in placed:
            yield Fault(where, f"Sticker `{code}` is never placed.", "Add a `stick` for it.")


def _walk_through(findings: Findings, pack: Pack, folder: Path, path: Path) -> None:
    findings.walkthroughs += 1
    for result in run_walkthrough(pack, read_text(folder, path), str(path)):
        if isinstance(result, Fault):
            findings.faults.add(result)
        else:
            _inspect(findings, pack, result)


def _random_game(findings: Findings, player: RandomPlayer) -> None:
    findings.games += 1
    pack = player.pack
    marking = Random(findings.games)
    for move, outcome in player.game(GAME_LENGTH):
        if move.name == "start":
            setup = move.answers
            pack.setup.title(Scope(pack, outcome.state))
            _play_a_book(findings, pack, outcome.state)
        findings.moves += 1
        _inspect(findings, pack, outcome)
        findings.faults.update(start_point_faults(pack, setup, outcome))
        if pack.marked_names and findings.moves % MOVES_BETWEEN_MARKS == 0:
            marks = random_marks(pack, outcome.state, marking, MARKS_AT_A_TIME)
            marked = [each for _, each in marks]
            if marked:
                _inspect(findings, pack, marked[-1])


def _play_a_book(findings: Findings, pack: Pack, state: State) -> None:
    """Runs the effects under `book`, by one scenario and a line that ends the campaign."""
    for move in SHORTEST_BOOK if pack.book else []:
        if state[STOP] in pack.endings:
            return
        outcome = step(pack, state, move)
        _inspect(findings, pack, outcome)
        state = outcome.state


def _inspect(findings: Findings, pack: Pack, outcome: Outcome) -> None:
    """Notes what was reached, and works out every page of the state as it comes from a save."""
    state = json.loads(json.dumps(outcome.state))
    try:
        check_declared(pack, state)
    except Refused as refusal:
        raise _out_of_range(pack, state, refusal) from None
    _check_always(pack, state)
    scene = Scene(pack, state)
    scene.work_out()
    public_facts(scene.scope)
    for ruling in outcome.rulings:
        pack.rulings[ruling].text(scene.scope)
    if findings.moves % MOVES_BETWEEN_CORRECTIONS == 0:
        for key in correctable(scene.scope):
            fact_question(scene.scope, key)
    findings.reached["passage"].update(outcome.read)
    findings.reached["script"].update(outcome.scripts)
    findings.reached["stop"].add(state[STOP])
    for section in (*scene.notes, *scene.sheet_notes, *scene.resume_notes):
        findings.reached["note"].update(section.notes)


def _check_always(pack: Pack, state: State) -> None:
    """Raises `PackError` if a state that play made breaks the pack's `always` rules."""
    run = Run(pack, state)
    try:
        apply_always_rules(run, [])
    except Refused as refusal:
        raise PackError.at(run.where, f"Play breaks this rule: {refusal}", "Loosen it.") from None
    if changed := list(differences(state, run.state)):
        problem = f"`always` would change `{changed[0]}` in a state that play made."
        raise PackError.at(
            run.where, problem, "Change the moves so that they keep the rule, or relax the rule."
        )


def _out_of_range(pack: Pack, state: State, refusal: Refused) -> PackError:
    fact = pack.declaration(Key.parse(refusal.field))
    name = next((name for name, each in pack.stored.items() if each is fact), pack.setup.start)
    problem = str(refusal)
    if fact:
        value = state[refusal.field]
        problem = f"A move set `{refusal.field}` to {value!r}, which the pack does not allow."
    return PackError.at(where_of(name), problem, "Allow that value, or keep the fact in range.")


def _unreached(pack: Pack, findings: Findings) -> Iterator[Fault]:
    for_paper = paper_scripts(pack)
    declared: dict[str, Collection[str]] = {
        "note": pack.notes,
        "passage": pack.passages,
        "script": [name for name in pack.routines if name not in for_paper],
        "stop": pack.stops,
    }
    for kind, names in declared.items():
        for name in names:
            if name not in findings.reached[kind]:
                yield Fault(where_of(name), f"No game reached the {kind} `{name}`.", HOW_TO_COVER)
