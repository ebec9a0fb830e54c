"""The Darkness in German is the same game."""

import pytest

from campaigns import languages
from campaigns.catalogue import library
from scripts_engine import Outcome
from scripts_engine.authoring.walkthrough import run_walkthrough

GAME = library.find("darkness")
WALKTHROUGHS = sorted((GAME.folder / "walkthroughs").glob("*.walk"))


def played(path, language):
    pack = GAME.in_language(language).pack
    assert pack.language == language
    with languages.speaking(language):
        outcomes = list(run_walkthrough(pack, path.read_text(encoding="utf-8"), path.name))
    assert outcomes
    assert [each for each in outcomes if not isinstance(each, Outcome)] == []
    return [(outcome.state, outcome.read, outcome.rulings) for outcome in outcomes]


@pytest.mark.parametrize("path", WALKTHROUGHS, ids=lambda path: path.stem)
def test_a_walkthrough_gives_the_same_facts_in_german(path):
    assert played(path, "de") == played(path, "en")
