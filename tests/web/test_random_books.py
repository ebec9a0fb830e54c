"""Seeded random books, played through the pages' addresses beside a plain reading of the rules.

`Reading` shares no code with the engine. It holds the whole game in a few dicts.
"""

from copy import deepcopy
from itertools import product
from random import Random

import pytest

from tests.sweeps import sweep
from tests.web.books import BookTable, game_file

NUMBERS = ["1", "2", "19.2", "192"]  # of scenarios, and of sections too
ITEMS = ["Ford held", "FORD HELD", "Oath"]
FIELDS = [
    {"id": "gold", "label": "Gold", "kind": "counter", "low": 0, "high": 9},
    {"id": "week", "label": "Week", "kind": "counter", "low": 0, "high": 999},
    {"id": "deeds", "label": "Deeds", "kind": "list"},
]
HIGHEST = {"gold": 9, "week": 999}


def random_condition(rng):
    tests = [
        {"field": rng.choice(["gold", "week"]), "at_least": rng.randint(1, 6)},
        {"field": "deeds", "has": rng.choice(ITEMS)},
        {rng.choice(["scenario", "section"]): rng.choice(NUMBERS), "is": "done"},
        {"scenario": rng.choice(NUMBERS), "had": rng.choice(["Won", "Lost"])},
    ]
    chosen = [test | {"not": rng.random() < 0.4} for test in rng.sample(tests, rng.randint(1, 2))]
    return {rng.choice(["all", "any"]): chosen}


def random_lines(rng, may_branch=True):
    lines = [
        {"add": "gold", "by": rng.randint(-7, 7)},
        {"add": "week", "by": 1},
        {rng.choice(["add", "remove"]): "deeds", "item": rng.choice(ITEMS)},
        {"unlock": rng.choice(NUMBERS)},
        {rng.choice(["unlock", "unlock", "close"]): rng.choice(NUMBERS)},
        {"read": rng.choice(NUMBERS)},
        {"read": rng.choice(NUMBERS), "in": rng.randint(0, 3), "of": "week"},
    ]
    if may_branch:
        then, otherwise = random_lines(rng, False), random_lines(rng, False)
        lines += [{"if": random_condition(rng), "then": then, "else": otherwise}] * 2
    return rng.sample(lines, rng.randint(0, 4))


def random_book(rng):
    scenarios, sections = [], []
    for number in NUMBERS:
        won = {"label": "Won", "do": random_lines(rng), "skips_after": rng.random() < 0.3}
        lost = {"label": "Lost", "do": random_lines(rng), "stays_open": True}
        scenario = {"number": number, "unlocked": number in "12", "outcomes": [won, lost]}
        section = {"number": number, "outcomes": [{"do": random_lines(rng)}]}
        scenario["start"] = random_lines(rng)[:1]
        if rng.random() < 0.4:
            scenario["needs"] = random_condition(rng)
        if rng.random() < 0.5:
            section["due"] = random_condition(rng)
        scenarios.append(scenario)
        sections.append(section)
    return {"scenarios": scenarios, "sections": sections, "after_scenario": random_lines(rng)}


class Reading:
    def __init__(self, book):
        self.after = book["after_scenario"]
        self.scenarios = {each["number"]: each for each in book["scenarios"]}
        self.sections = {each["number"]: each for each in book["sections"]}
        self.states = {n: "unlocked" for n, each in self.scenarios.items() if each["unlocked"]}
        self.counters = {"gold": 0, "week": 0}
        self.deeds, self.had, self.read = set(), set(), set()
        self.dates = []  # a section, and the week from which it is due
        self.playing = None

    def holds(self, condition):
        [(joiner, tests)] = condition.items()
        results = [self.is_true(test) != test["not"] for test in tests]
        return all(results) if joiner == "all" else any(results)

    def is_true(self, test):
        if "at_least" in test:
            return self.counters[test["field"]] >= test["at_least"]
        if "has" in test:
            return test["has"].lower() in self.deeds
        if "had" in test:
            return (test["scenario"], test["had"]) in self.had
        if "section" in test:
            return test["section"] in self.read
        return self.states.get(test["scenario"]) == "done"

    def run(self, lines):
        for line in lines:
            match line:
                case {"if": condition}:
                    self.run(line["then" if self.holds(condition) else "else"])
                case {"add": "deeds", "item": item}:
                    self.deeds.add(item.lower())
                case {"remove": "deeds", "item": item}:
                    self.deeds.discard(item.lower())
                case {"add": name, "by": amount}:
                    self.counters[name] = max(0, min(HIGHEST[name], self.counters[name] + amount))
                case {"unlock": number}:
                    self.states.setdefault(number, "unlocked")
                case {"close": number} if self.states.get(number) != "done":
                    self.states[number] = "closed"
                case {"read": number, "in": wait}:
                    self.dates.append((number, self.counters["week"] + wait))
                case {"read": number}:
                    self.dates.append((number, 0))

    def status(self, number):
        needs = self.scenarios[number].get("needs")
        if self.states.get(number) != "unlocked":
            return self.states.get(number)
        return "waiting" if needs and not self.holds(needs) else "open"

    def due(self):
        due = {number for number, week in self.dates if week <= self.counters["week"]}
        for number, section in self.sections.items():
            if "due" in section and number not in self.read and self.holds(section["due"]):
                due.add(number)
        return due

    def step(self, name, which):
        """Makes a move or a mark, and returns whether it is allowed."""
        if name == "play":
            if self.playing or self.status(which) != "open":
                return False
            self.playing = which
            self.run(self.scenarios[which]["start"])
        elif name == "finish":
            if not self.playing:
                return False
            self.finish(which)
        elif name == "read":
            week = self.counters["week"]
            self.dates = [(n, at) for n, at in self.dates if n != which or at > week]
            self.run(self.sections[which]["outcomes"][0]["do"])
            self.read.add(which)
        elif name == "end-battle":
            self.playing = None
        else:
            self.run([{"unlock": which} if name == "unlock" else {"add": "week", "by": which}])
        return True

    def finish(self, label):
        outcome = self.scenarios[self.playing]["outcomes"][label == "Lost"]
        self.run(outcome["do"])
        self.had.add((self.playing, label))
        if not outcome.get("stays_open"):
            self.states[self.playing] = "done"
        if not outcome.get("skips_after"):
            self.run(self.after)
        self.playing = None


def played(book, steps):
    """Returns the game after these steps, or none if one of them is not allowed."""
    reading = Reading(book)
    return reading if all(reading.step(*step) for step in steps) else None


def random_step(rng, reading):
    if reading.playing and rng.random() < 0.6:
        return "finish", rng.choice(["Won", "Lost"])
    name = rng.choice(["play"] * 5 + ["read", "read", "unlock", "mark", "end-battle", "finish"])
    which = {"mark": rng.randint(1, 3), "finish": "Won", "end-battle": ""}
    return name, which.get(name, rng.choice(NUMBERS))


def possible_repairs(book, steps):
    """Yields an edited book, its edited section, and an earlier step that can then be dropped."""
    for place, index in product(range(len(steps)), range(len(NUMBERS))):
        edited = deepcopy(book)
        section = edited["sections"][index]
        section["outcomes"] = [{"do": [{"add": "gold", "by": 2}]}]
        reading = "read", section["number"]
        is_replayed = reading not in steps[:place] and reading in steps[place + 1 :]
        if is_replayed and played(edited, steps[:place] + steps[place + 1 :]):
            yield edited, section, place


def send(table, name, which):
    if name == "mark":
        return table.post("mark/", {"key": "track._week", "by": which})
    argument = {"finish": "outcome", "read": "section", "end-battle": "name"}.get(name, "scenario")
    return table.post("move/", {"move": name, argument: which})


def assert_agree(table, reading):
    state = table.state
    assert state["scenarios"] == {number: reading.status(number) for number in reading.states}
    assert sorted(state["due"]) == sorted(reading.due())
    assert {name: state["facts"][f"track._{name}"] for name in HIGHEST} == reading.counters
    assert ("finish" in state["moves"]) == bool(reading.playing)


@pytest.mark.parametrize("seed", sweep(range(6), quick=[0, 1]))
def test_a_random_book_plays_by_the_rules_through_undo_repair_and_export(gm, seed):
    rng = Random(seed)
    book = random_book(rng)
    table = BookTable.imported(gm, game_file(fields=FIELDS, **book))
    steps = []
    for _turn in range(30):
        step = random_step(rng, played(book, steps))
        if steps and rng.random() < 0.1:
            table.play("undo")
            steps.pop()
        elif played(book, [*steps, step]):
            assert send(table, *step).status_code == 302
            steps.append(step)
        else:
            assert send(table, *step).status_code == 422
        assert_agree(table, played(book, steps))

    # A section is rewritten, which changes nothing until a repair plays the steps again.
    edited, section, place = next(possible_repairs(book, steps))
    table.write("section", **section)
    assert_agree(table, played(book, steps))
    table.sent(f"entries/{table.campaign.live_branch[place + 1].number}/drop/?accept", {})
    repaired = played(edited, steps[:place] + steps[place + 1 :])
    assert_agree(table, repaired)

    moved = BookTable.imported(gm, table.get("export/").content)
    assert repaired.step("read", "2")
    assert_agree(moved.play("read section=2"), repaired)
