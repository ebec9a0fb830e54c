"""The engine's load, choose and save, against inkjs on the same story and the same choices."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.devices import WrongAnswer
from benchmarks.ink import story
from benchmarks.results import NotRun, Result, against
from benchmarks.timing import medians
from scripts_engine import STOP, Move
from scripts_engine.expressions import Scope
from scripts_engine.pack import Pack
from scripts_engine.play import on_offer, start, step
from scripts_engine.saves import upgrade

INKJS = "inkjs@2.4.0"


def run(quick: bool) -> Iterator[Result]:
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node):
        raise NotRun("Node and npm are not installed.")
    choices, pack, tallies = 300 if quick else 5_000, story.as_pack(), set[tuple[int, ...]]()

    def checked(seconds: float, *tally: int) -> float:
        tallies.add(tally)
        return seconds

    with TemporaryDirectory(prefix="loremark-benchmark-") as folder:
        _install(npm, Path(folder))

        def inkjs() -> float:
            argv = [node, "play.mjs", str(choices)]
            return checked(*json.loads(subprocess.check_output(argv, cwd=folder, timeout=300)))

        ours, theirs = medians(
            lambda: checked(*play(pack, choices)), inkjs, rounds=1 if quick else 7
        )
    if len(tallies) != 1:
        raise WrongAnswer(f"The pack and the ink story did not play alike: {tallies}")
    yield Result("The engine: load, choose and save", f"Aim for 1 × {INKJS}", against(ours, theirs))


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
    for _ in range(choices):
        seed = seed * 48271 % 2147483647
        began = perf_counter()
        state = upgrade(pack, json.loads(saved))
        offered = list(on_offer(Scope(pack, state)))
        outcome = step(pack, state, Move(offered[seed % len(offered)]))
        saved = json.dumps(outcome.state)
        seconds += perf_counter() - began
        gold += outcome.state["track.gold"]
        words += sum(len(reading.title.split()) for reading in outcome.readings)
        if outcome.state[STOP] in pack.endings:
            saved = opening
    return seconds / choices, gold, words
