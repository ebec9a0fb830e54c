"""The engine's load, choose and save, against inkjs on the same story and the same choices."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.devices import WrongAnswer
from benchmarks.ink import story
from benchmarks.results import NotRun, Result, ratio
from benchmarks.timing import medians
from scripts_engine import STOP, Move, stored_number
from scripts_engine.pack import Pack
from scripts_engine.play import roll_dice, start, step
from scripts_engine.saves import upgrade
from scripts_engine.scene import Scene

INKJS = "inkjs@2.4.0"


def run(quick: bool) -> Iterator[Result]:
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node):
        raise NotRun("Node and npm are not installed.")
    choices, pack, tallies = 300 if quick else 3_000, story.as_pack(), set[tuple[int, ...]]()

    def checked(seconds: float, *tally: int) -> float:
        tallies.add(tally)
        return seconds

    with TemporaryDirectory(prefix="loremark-benchmark-") as folder:
        _install(npm, Path(folder))

        def inkjs() -> float:
            argv = [node, "play.mjs", str(choices)]
            return checked(*json.loads(subprocess.check_output(argv, cwd=folder, timeout=300)))

        ours, theirs = medians(
            lambda: checked(*play(pack, choices)), inkjs, rounds=1 if quick else 5
        )
    if len(tallies) != 1:
        raise WrongAnswer(f"The pack and the ink story did not play alike: {tallies}")
    yield ratio("The engine: load, label the choices, roll, move and save", ours, theirs, 1, INKJS)


def _install(npm: str, folder: Path) -> None:
    argv = [npm, "install", INKJS, "--prefix", str(folder), "--ignore-scripts", "--no-audit"]
    if subprocess.run(argv, cwd=folder, capture_output=True, timeout=300).returncode:
        raise NotRun(f"npm could not install {INKJS}.")
    shutil.copy(Path(__file__).with_name("play.mjs"), folder)
    (folder / "story.ink").write_text(story.as_ink(), encoding="utf-8")


def play(pack: Pack, choices: int) -> tuple[float, int, int]:
    """The seconds for each choice; and the gold and words met on the way. See play.mjs."""
    opening = saved = json.dumps(start(pack, {}).state)
    seed, seconds, gold, words = 1, 0.0, 0, 0
    dice = Random(0)
    for _ in range(choices):
        seed = seed * 48271 % 2147483647
        began = perf_counter()
        state = upgrade(pack, json.loads(saved))
        offers = Scene(pack, state).offers
        move = roll_dice(pack, state, Move(offers[seed % len(offers)].move), dice)
        outcome = step(pack, state, move)
        saved = json.dumps(outcome.state)
        seconds += perf_counter() - began
        gold += stored_number(outcome.state["track.gold"])
        words += sum(len(reading.title.split()) for reading in outcome.readings)
        words += sum(len(offer.label.split()) for offer in offers)
        if outcome.state[STOP] in pack.endings:
            saved = opening
    return seconds / choices, gold, words
