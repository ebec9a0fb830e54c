"""Finds the scenarios that a book, as it stands, gives no way to play.

Players can mark any field, so a test of one is impossible only if no value would pass it.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from scripts_engine.book.conditions import Condition, CounterTest, PassageTest, Test
from scripts_engine.book.contents import BookScenario
from scripts_engine.book.lines import parts_of
from scripts_engine.book.reader import BookReader
from scripts_engine.book.story_lines import Unlock
from scripts_engine.facts import IN_PLAY, NO_END, ScenarioRecord, definitions
from scripts_engine.json_types import stored_text
from scripts_engine.spelling import name_key


def never_open(reader: BookReader) -> list[BookScenario]:
    """Returns the scenarios still to play whose needs can never hold, even once unlocked."""
    left = _by_key(_in_states(reader, "locked", "unlocked"))
    needed_by = defaultdict(list)
    for key, scenario in left.items():
        for test in scenario.needs.tests if scenario.needs else []:
            if isinstance(test, PassageTest) and test.scenario:
                needed_by[name_key(test.scenario)].append(key)
    playable = {name_key(stored_text(reader.scope.state.get(IN_PLAY)))}
    to_try = list(left)
    while to_try:
        key = to_try.pop()
        if key not in playable and _can_hold(reader, left[key].needs, playable):
            playable.add(key)
            to_try += needed_by[key]
    return [scenario for key, scenario in left.items() if key not in playable]


def never_unlocked(reader: BookReader) -> list[BookScenario]:
    """Returns the locked scenarios that no line can unlock. Any section can be read at any time."""
    book, locked = reader.book, _by_key(_in_states(reader, "locked"))
    stuck = _by_key(never_open(reader))
    playing = stored_text(reader.scope.state.get(IN_PLAY))
    ahead = [each for each in _in_states(reader, "unlocked") if name_key(each.number) not in stuck]
    ahead += [book.scenario(playing)] if playing else []
    parts = list(parts_of(book.after_scenario))
    for passage in (*book.sections, *ahead):
        parts += passage.parts()
    while parts:
        part = parts.pop()
        key = name_key(part.unlock) if isinstance(part, Unlock) else ""
        if (scenario := locked.pop(key, None)) and key not in stuck:
            parts += scenario.parts()
    return [scenario for key, scenario in locked.items() if key not in stuck]


def _in_states(reader: BookReader, *states: str) -> list[BookScenario]:
    scenarios = reader.book.scenarios
    return [one for one in scenarios if ScenarioRecord.of(reader.scope, one.number).state in states]


def _by_key(scenarios: Iterable[BookScenario]) -> dict[str, BookScenario]:
    return {name_key(scenario.number): scenario for scenario in scenarios}


def _can_hold(reader: BookReader, needs: Condition | None, playable: set[str]) -> bool:
    if not needs or needs.holds(reader):
        return True
    if needs.any_of:
        return any(_can_all_hold(reader, [test], playable) for test in needs.any_of)
    return _can_all_hold(reader, needs.all_of, playable)


def _can_all_hold(reader: BookReader, tests: list[Test], playable: set[str]) -> bool:
    if any(test.problem(reader) for test in tests):
        return False
    for one, other in combinations(tests, 2):
        if one == other.model_copy(update={"negated": not other.negated}):
            return False
    by_counter = defaultdict(list)
    for test in tests:
        if isinstance(test, CounterTest):
            by_counter[test.field].append(test)
        elif isinstance(test, PassageTest) and not _can_come_true(reader, test, playable):
            return False
    return all(_has_a_number(reader, *each) for each in by_counter.items())


def _can_come_true(reader: BookReader, test: PassageTest, playable: set[str]) -> bool:
    if test.holds(reader):
        return True
    if test.negated:  # what has happened stays so
        return False
    return not test.scenario or name_key(test.scenario) in playable


def _has_a_number(reader: BookReader, field_id: str, tests: list[CounterTest]) -> bool:
    """Returns whether a counter can pass all these tests. Each character's may pass another."""
    counter = definitions(reader.scope.state)[f"_{field_id}"]
    if counter.per_seat:
        return True
    low = -NO_END if counter.low is None else counter.low
    high = NO_END if counter.high is None else counter.high
    limits = [test.at_least or test.at_most or test.exactly or 0 for test in tests]
    near = [max(low, min(high, limit + step)) for limit in limits for step in (-1, 0, 1)]
    numbers = [reader.number(field_id), *near]
    return any(all(test.fits(number) != test.negated for test in tests) for number in numbers)
