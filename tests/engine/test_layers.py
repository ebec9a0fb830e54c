"""The engine knows no web and no game, and the pages know no game."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from campaigns import library

ROOT = Path(__file__).parents[2]


def test_the_engine_imports_neither_django_nor_the_app():
    modules = ", ".join(f"scripts_engine.{path.stem}" for path in ROOT.glob("scripts_engine/*.py"))
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert {"scripts_engine", "django", "campaigns"}.intersection(loaded) == {"scripts_engine"}


@pytest.mark.parametrize(
    "folder", ["scripts_engine", "templates", "static", "campaigns/views", "campaigns/display"]
)
def test_no_game_is_named_outside_its_pack(folder):
    names = [game.name.replace("-", "[-_ ]?") for game in library.shipped_folders()]
    game = re.compile(rf"(?i)\b({'|'.join(names)}|nightfall|archivist|tanares)")
    kinds = (".py", ".html", ".js", ".css", ".svg")
    paths = [path for path in (ROOT / folder).rglob("*") if path.suffix in kinds]
    assert paths
    assert {
        path.name: found for path in paths if (found := game.findall(path.read_text("utf-8")))
    } == {}
