"""Finds a fact or an answer that is compared with something that it can never be."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from scripts_engine.errors import Fault
from scripts_engine.expressions import Expression, as_id
from scripts_engine.loading.lint.expressions import loop_names
from scripts_engine.loading.lint.ranges import (
    Range,
    answer_range,
    constants,
    fact_range,
    seat_range,
    starts,
)
from scripts_engine.pack import HasArguments, Pack, walk, walk_pack


class Subject(NamedTuple):
    """What a name in an expression can be."""

    allowed: Range
    besides: list[object]  # its start or its default, which is reported where it is declared
    per_seat: bool = False


class Sides(NamedTuple):
    subject: ast.expr
    other: ast.expr
    several: bool = False  # `other` is looked for in the subject


def comparison_warnings(pack: Pack) -> Iterator[Fault]:
    yield from _warnings_in(walk_pack(pack), _facts(pack))
    for declaration in (pack.setup, *pack.moves):
        if answers := _answers(pack, declaration):
            yield from _warnings_in(
                walk([declaration.do, getattr(declaration, "told", None)]), answers
            )


def _facts(pack: Pack) -> dict[str, Subject]:
    facts = {"at": Subject(Range([*pack.parts]), []), "stop": Subject(Range([*pack.stops]), [])}
    if seats := seat_range(pack):
        facts["to-act"] = Subject(seats, [])
    for name, fact in (*pack.tracks.items(), *pack.values.items()):
        if allowed := fact_range(pack, name):
            facts[name] = Subject(allowed, starts(pack, name), bool(fact.per))
    return facts


def _answers(pack: Pack, declaration: HasArguments) -> dict[str, Subject]:
    answers = {}
    for name, argument in declaration.args.items():
        defaults = constants(argument.default)
        is_worked_out = len(defaults) < len(argument.default.parts)
        if not is_worked_out and (allowed := answer_range(pack, argument)):
            answers[argument.variable(name)] = Subject(allowed, defaults)
    return answers


def _warnings_in(
    found: Iterator[tuple[object, frozenset[str]]], subjects: dict[str, Subject]
) -> Iterator[Fault]:
    for expression, bound in found:
        if not isinstance(expression, Expression) or expression.names.isdisjoint(subjects):
            continue
        tree = expression.tree()
        hidden = bound | loop_names(tree)
        for side, other, several in _comparisons(tree):
            named = side.value if isinstance(side, ast.Subscript) else side
            name = as_id(named.id) if isinstance(named, ast.Name) else ""
            if name in hidden or name not in subjects or not isinstance(other, ast.Constant):
                continue
            allowed, besides, per_seat = subjects[name]
            is_whole_fact = per_seat == (named is not side) and several == allowed.several
            if is_whole_fact and other.value not in besides:
                yield from allowed.lint_warnings(name, [other.value], expression.where)


def _comparisons(tree: ast.expr) -> Iterator[Sides]:
    for node in ast.walk(tree):
        if not isinstance(node, ast.Compare):
            continue
        sides = pairwise([node.left, *node.comparators])
        for operator, (left, right) in zip(node.ops, sides, strict=True):
            if isinstance(operator, ast.Eq | ast.NotEq):
                yield Sides(left, right)
                yield Sides(right, left)
            elif isinstance(operator, ast.In | ast.NotIn) and isinstance(right, ast.List):
                yield from (Sides(left, item) for item in right.elts)
            elif isinstance(operator, ast.In | ast.NotIn):
                yield Sides(right, left, several=True)
