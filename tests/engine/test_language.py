"""The engine's sentences go through gettext, when they are said and not before."""

import ast
from pathlib import Path

import pytest
from django.utils import translation

import scripts_engine
from scripts_engine import listed, use_translations
from scripts_engine.expressions import Scope
from scripts_engine.language import English
from tests.engine.games import Game, load

ENGINE = Path(scripts_engine.__file__).parent
FOR_PLAYERS = [path for path in ENGINE.rglob("*.py") if "authoring" not in path.parts]


class Bracketed(English):
    def gettext(self, message):
        return f"[{message}]"


@pytest.fixture
def bracketed():
    use_translations(Bracketed())
    yield
    use_translations(translation)


def calls(node, *names):
    found = (each for each in ast.walk(node) if isinstance(each, ast.Call))
    return [call for call in found if getattr(call.func, "id", "") in names]


def test_no_refusal_is_a_bare_or_joined_string():
    bare = [
        f"{path.name}:{call.lineno}"
        for path in FOR_PLAYERS
        for call in calls(ast.parse(path.read_text("utf-8")), "Refused", "Barred", "BrokenLine")
        if isinstance(call.args[0], ast.Constant | ast.JoinedStr)
    ]
    assert bare == []


def test_every_message_is_a_literal_inside_a_function():
    for path in FOR_PLAYERS:
        tree = ast.parse(path.read_text("utf-8"))
        functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        deferred = {call for function in functions for call in calls(function, "_", "ngettext")}
        for call in calls(tree, "_", "ngettext"):
            assert call in deferred, f"{path.name}:{call.lineno}"
            assert isinstance(call.args[0], ast.Constant), f"{path.name}:{call.lineno}"


def test_lists_and_plain_values_are_translated(bracketed):
    assert listed(["a", "b", "c"]) == "[a, b and c]"
    assert listed(["a", "b"], "or") == "[a or b]"
    scope = Scope(load("{}"), {})
    assert [scope.words(value) for value in (True, False, None, 0)] == [
        "[yes]",
        "[no]",
        "[none]",
        "0",
    ]


def test_a_refusal_is_a_whole_sentence_under_its_label(bracketed):
    game = Game("moves: [{name: go, at: all, label: Go, args: {x: {number: [1, 5]}}}]")
    assert game.refusal("go x=9") == "[X: [Enter a whole number from 1 to 5.]]"


def test_a_default_heading_is_translated_when_it_is_read(request):
    about = load("{}").about
    assert about.slip == "On the table"
    request.getfixturevalue("bracketed")
    assert about.slip == "[On the table]"
