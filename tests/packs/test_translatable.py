"""A shipped pack keeps its English in text, where a translator can reach it."""

import ast
import re
from pathlib import Path

import pytest

from scripts_engine.expressions import Expression, Text
from scripts_engine.loading import load_pack, read_files
from scripts_engine.pack import walk_pack
from tests.engine.games import load

FIXTURES = Path(__file__).parents[2] / "fixtures"
PACKS = sorted(path.parent for path in FIXTURES.glob("**/pack.yaml"))
ID = re.compile(r"[a-z0-9.:-]+|[A-Z0-9-]+")  # or part of a key, a sticker's code, or a square


def printed_strings(node):
    """Yields the strings that an expression can give as its value, or as part of it."""
    match node:
        case ast.Constant(value=str(text)):
            yield text
        case ast.IfExp(body=left, orelse=right) | ast.BinOp(left=left, right=right):
            yield from printed_strings(left)
            yield from printed_strings(right)
        case ast.BoolOp(values=parts) | ast.List(elts=parts):
            for part in parts:
                yield from printed_strings(part)
        case ast.ListComp(elt=item) | ast.GeneratorExp(elt=item):
            yield from printed_strings(item)
        case ast.Call(func=ast.Name(id="join" | "words"), args=parts):
            for part in parts:
                yield from printed_strings(part)


def has_letters(text):
    return any(map(str.isalpha, text))


def english_in(pack):
    """Yields each expression that calls `plural`, holds a phrase, or prints a word of its own."""
    for node, _ in walk_pack(pack):
        if isinstance(node, Expression):
            constants = [
                each.value for each in ast.walk(node.tree()) if isinstance(each, ast.Constant)
            ]
            words = [each for each in constants if isinstance(each, str) and has_letters(each)]
            if "plural" in dict(node.calls) or not all(map(ID.fullmatch, words)):
                yield f"{node.where}: {node.source}"
        elif isinstance(node, Text):
            sentences = [sentence for case in node.cases for sentence in case.sentences]
            for part in (part for sentence in sentences for part in sentence[1::2]):
                printed = filter(has_letters, printed_strings(part.tree()))
                if any(word not in pack.vocabulary for word in printed):
                    yield f"{part.where}: {part.source}"


def test_the_shipped_packs_are_found():
    assert len(PACKS) >= 9


@pytest.mark.parametrize("folder", PACKS, ids=lambda folder: folder.name)
def test_a_shipped_pack_has_no_english_in_its_expressions(folder):
    pack = load_pack(folder, read_files(FIXTURES / "shared"))
    assert list(english_in(pack)) == []


@pytest.mark.parametrize(
    "inside", ["plural(2, 'card')", "'odd' if seats else 'even'", "join(seats, ' then ')"]
)
def test_english_in_an_expression_is_found(inside):
    assert list(english_in(load(f'derived: {{x: {{text: "Take {{{inside}}}."}}}}')))
