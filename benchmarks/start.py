"""A later start, against `django.setup()` in an empty project. Both begin with a new Python."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.results import Result, ratio
from benchmarks.servers import signed_in
from benchmarks.timing import medians
from tests.server import Server, environment

LIMIT = 8


def run(quick: bool) -> Iterator[Result]:
    with TemporaryDirectory(prefix="loremark-benchmark-") as folder:
        data = Path(folder, "data")
        seconds_to_serve(data)  # the first start, which migrates and collects the static files
        link, shelf, floor = medians(
            lambda: seconds_to_serve(data),
            lambda: seconds_to_serve(data, "/"),
            django_setup(Path(folder)),
            rounds=1 if quick else 5,
        )
    yield ratio("A later start, until it signs the GM in", link, floor, LIMIT, "`django.setup()`")
    yield ratio(
        "A later start, until it shows My campaigns", shelf, floor, LIMIT, "`django.setup()`"
    )


def django_setup(folder: Path) -> Callable[[], float]:
    """Makes an empty project in `folder`, and gives a way to time its start."""
    variables = environment(folder)

    def python(*words: str) -> float:
        began = perf_counter()
        subprocess.run([sys.executable, *words], cwd=folder, env=variables, check=True)
        return perf_counter() - began

    python("-m", "django", "startproject", "empty", ".")
    variables["DJANGO_SETTINGS_MODULE"] = "empty.settings"
    return lambda: python("-c", "import django; django.setup()")


def seconds_to_serve(data: Path, *pages: str) -> float:
    began = perf_counter()
    with Server(data) as running:
        gm = signed_in(running)
        for page in pages:
            gm.get(page)
        return perf_counter() - began
