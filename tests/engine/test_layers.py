"""One word has one meaning, and only packs know games. import-linter keeps the packages apart."""

import re
from collections import Counter
from pathlib import Path

import pytest

from campaigns.catalogue import library

ROOT = Path(__file__).parents[2]


def test_no_name_stands_for_two_classes():
    paths = [*ROOT.glob("scripts_engine/**/*.py"), *ROOT.glob("campaigns/**/*.py")]
    source = "".join(path.read_text("utf-8") for path in paths)
    names = Counter(re.findall(r"(?m)^class (\w+)", source))
    del names["Command"], names["Migration"], names["SessionStore"]  # Django asks for these names
    assert [name for name, count in names.items() if count > 1] == []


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
