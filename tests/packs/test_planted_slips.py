"""One slip at a time is planted in the example. It changes nothing, or it is found where it is."""

import re
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from campaigns.catalogue import library
from scripts_engine import PackError
from scripts_engine.authoring import RandomPlayer, check_pack
from scripts_engine.loading import parse_pack, read_files
from scripts_engine.scene import Scene, questions

FOLDER = library.find(library.EXAMPLE).folder
FILES = {Path(file).name: text for file, text in read_files(FOLDER).items()}
PLANTED = 120  # of each kind, at most
GAMES = 12
NEAR = 2  # lines


class Slip(NamedTuple):
    file: str
    at: int
    old: str
    new: str

    @property
    def files(self):
        text = FILES[self.file]
        return FILES | {self.file: text[: self.at] + self.new + text[self.at + len(self.old) :]}

    @property
    def line(self):
        return FILES[self.file].count("\n", 0, self.at) + 1


def every(pattern):
    for file, text in FILES.items():
        for found in re.finditer(pattern, text):
            yield file, found.start(found.lastindex or 0), found[found.lastindex or 0]


def letters_dropped():
    for file, at, word in every(r"[A-Za-z]\w+"):
        for n in range(len(word)):
            yield Slip(file, at, word, word[:n] + word[n + 1 :])


def numbers_out_of_range():
    """Past what any pack may hold, and past the range that this one declares for it."""
    for file, at, number in every(r"(?<![a-z]-)\b\d+\b"):
        yield Slip(file, at, number, number + "0" * 10)
    for file, at, number in every(r"default: (\d)|== (\d)|number: \[(\d)|die: (\d)|  1-(\d)"):
        yield Slip(file, at, number, number * 2)


def brackets_left_open():
    for file, at, closing in every(r"[])}]|'(?=[,)])|\*\*(?=\s)"):
        yield Slip(file, at, closing, "")


def behaviour(pack):
    """Seeded games: every state, all that was told, and every page."""
    player = RandomPlayer(pack, Random(7))
    lines = [[*questions(pack.setup.args, Scene(pack, {}).scope)]]
    for _ in range(GAMES):
        for move, outcome in player.game(20):
            scene = Scene(pack, outcome.state)
            lines.append([move, outcome.state, outcome.summary, outcome.readings, outcome.todo])
            lines.append([scene.status, scene.question, scene.offers, scene.notes])
            lines.append(scene.shared.facts)
    return re.sub(r" at 0x\w+", "", repr(lines))


def is_harmless(slip, pack, expected):
    """Play is the same, but that a word is spelled as it was written."""

    def respelled(text):
        return (
            re.sub(rf"(?i)\b{re.escape(slip.new)}\b", slip.old, text).lower() if slip.new else text
        )

    return respelled(behaviour(pack)) == respelled(expected)


def is_near(slip, fault):
    """A misspelled declaration is reported at its uses, and their remedy gives its line."""
    places = [(Path(fault.where.file).name, fault.where.line)]
    places += [(file, int(n)) for file, n in re.findall(r"([\w-]+\.yaml):(\d+)", fault.remedy)]
    return any(file == slip.file and abs(line - slip.line) <= NEAR for file, line in places)


def examine(slip):
    try:
        pack = parse_pack(slip.files)
    except PackError as error:
        return None, error.faults
    return pack, check_pack(pack, FOLDER, {"icon": library.icons()}, moves=0).faults


@pytest.mark.parametrize("kind", [letters_dropped, numbers_out_of_range, brackets_left_open])
def test_a_slip_is_harmless_or_is_reported_where_it_stands(kind):
    expected = behaviour(parse_pack(FILES))
    every_slip = list(kind())
    missed, reported = [], 0
    for slip in Random(12).sample(every_slip, min(PLANTED, len(every_slip))):
        pack, faults = examine(slip)
        reported += bool(faults)
        if faults and any(is_near(slip, fault) for fault in faults):
            continue
        if faults or not is_harmless(slip, pack, expected):
            missed.append(f"{slip.file}:{slip.line} {slip.old} → {slip.new}: {[*map(str, faults)]}")
    assert missed == []
    assert reported


def test_the_comparison_sees_a_change_that_no_checker_could():
    slip = Slip("day-2.yaml", FILES["day-2.yaml"].index("by: 2") + 4, "2", "1")
    pack, faults = examine(slip)
    assert not faults
    assert not is_harmless(slip, pack, behaviour(parse_pack(FILES)))
