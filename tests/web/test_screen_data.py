"""Templates get plain data, and each kind of fact names its own drawing."""

from dataclasses import is_dataclass, replace
from typing import get_args

import pytest
from django.template.loader import get_template

from campaigns.display.kinds import KINDS
from campaigns.display.screen import ScreenBuilder
from campaigns.display.screen.facts import sorted_facts
from campaigns.saves.position import Position
from scripts_engine.expressions import Scope
from scripts_engine.facts.fact import Control
from scripts_engine.scene import Notes, Panel, Scene

LAZY = (Notes, Panel, Position, Scene, Scope, ScreenBuilder)


def reachable(value):
    yield value
    if isinstance(value, dict):
        parts = value.values()
    elif isinstance(value, list | tuple):
        parts = value
    elif is_dataclass(value) and type(value).__module__.startswith("campaigns.display"):
        parts = vars(value).values()
    else:
        parts = []
    for part in parts:
        yield from reachable(part)


@pytest.mark.parametrize("path", ["", "?open=end", "?open=news", "sheet/", "resume/", "pack-up/"])
def test_no_template_is_given_anything_that_runs_the_engine(table, path):
    context = table.get(path).context[0].flatten()
    assert "campaign" in context
    assert [type(each) for each in reachable(context) if isinstance(each, LAZY)] == []


def test_a_phone_has_only_its_own_view_worked_out(table):
    screen = table.get("?view=briefing", headers={"User-Agent": "Mobile"}).context["screen"]
    assert screen.briefing.sections
    assert (screen.now, screen.campaign) == (None, None)


def test_every_kind_that_the_engine_shows_has_a_drawing():
    assert KINDS.keys() == set(get_args(Control))
    for kind in KINDS.values():
        if hasattr(kind, "editor"):
            assert get_template(kind.editor)


def test_an_unknown_kind_fails_loudly(table):
    fact = Position.load(table.campaign).scene.shared.facts[0]
    with pytest.raises(KeyError, match="dial"):
        sorted_facts([replace(fact, control="dial")])
