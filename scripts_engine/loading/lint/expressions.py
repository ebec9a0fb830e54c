"""Lint warnings for what is inside an expression, or in the braces and bold of a text."""

import ast
from collections.abc import Iterator

from scripts_engine.errors import Fault, Where
from scripts_engine.expressions import FUNCTIONS, Expression, Sentence, Text, as_id
from scripts_engine.loading.links import dashed_names, suggestion, unknown
from scripts_engine.loading.lint.ranges import seat_range
from scripts_engine.pack import Pack, walk_pack

Columns = dict[str, None]  # a set that keeps the pack's order
ANY_TABLE = ""  # stands for the table of a row whose own is not known


def expression_warnings(pack: Pack) -> Iterator[Fault]:
    columns = {name: _keys(table) for name, table in pack.data.items()}
    columns[ANY_TABLE] = _keys(list(pack.data.values()))
    for node, bound in walk_pack(pack):
        if isinstance(node, Text):
            yield from _text_warnings(node)
        elif isinstance(node, Expression):
            tree = node.tree()
            local = bound | loop_names(tree)
            dashed = dashed_names(pack, node, local)
            dotted = [name[1:] for name in node.dashed if name.startswith(".")]
            dashed += [name for name in dotted if name in columns[ANY_TABLE]]
            if dashed:
                yield node.misdashed(dashed[0])
                continue
            yield from _call_warnings(pack, node)
            yield from _column_warnings(pack, node, tree, local, columns)
            yield from _seat_warnings(pack, node, tree, local)


def loop_names(tree: ast.expr) -> set[str]:
    """Returns the names that an expression's own comprehensions give."""
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {as_id(name.id) for name in names if isinstance(name.ctx, ast.Store)}


def _text_warnings(text: Text) -> Iterator[Fault]:
    for case in text.cases:
        where = case.test.where if case.test and case.test.where.line else text.where
        for sentence in case.sentences:
            yield from _sentence_warnings(sentence, where)


def _sentence_warnings(sentence: Sentence, where: Where) -> Iterator[Fault]:
    words = "".join(piece for piece in sentence if isinstance(piece, str))
    worked_out = [piece for piece in sentence if isinstance(piece, Expression)]
    if "{" in words or "}" in words:
        problem = "This text has a `{` or a `}` without its other half."
        yield Fault(where, problem, "Write an expression as `{expression}`.")
    if words.count("**") % 2 and not any("**" in each.source for each in worked_out):
        yield Fault(where, "This text has a `**` that is not closed.", "Write `**bold**`.")


def _call_warnings(pack: Pack, expression: Expression) -> Iterator[Fault]:
    for name, words in expression.calls:
        if name in pack.functions:  # which hides a built-in one of its name
            continue
        if not FUNCTIONS[name].takes(len(words)):
            yield FUNCTIONS[name].miscounted(len(words), expression.where)
        elif name in ("active", "cancelled") and len(words) == 2 and words[0]:
            if not pack.stickers[words[0]].per:
                problem = f"`{words[0]}` is not a sticker that each seat has."
                yield Fault(expression.where, problem, "Leave out the seat, or add `per: seat`.")
            elif seats := seat_range(pack):
                yield from seats.lint_warnings("seat", words[1:], expression.where)
        elif name in ("places", "far-end") and words[1] and (seats := seat_range(pack)):
            kinds = [*pack.pieces, *(seats.options or [])]
            if words[1] not in kinds:
                yield unknown("piece", words[1], expression.where, kinds)


def _keys(data: object) -> Columns:
    """Returns every word that is a key in a table, at any depth."""
    keys: Columns = {}
    if isinstance(data, dict):
        keys |= dict.fromkeys(key for key in data if isinstance(key, str))
        data = list(data.values())
    if isinstance(data, list):
        for inner in data:
            keys |= _keys(inner)
    return keys


def _table_of(node: ast.expr, local: frozenset[str]) -> str:
    """Returns the name that a row is reached from: `foes` in `foes[name].loot`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    if isinstance(node, ast.Name) and as_id(node.id) not in local:
        return as_id(node.id)
    return ANY_TABLE


def _column_warnings(
    pack: Pack,
    expression: Expression,
    tree: ast.expr,
    local: frozenset[str],
    columns: dict[str, Columns],
) -> Iterator[Fault]:
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=column) if _table_of(node, local) not in pack.lists:
                name = as_id(column)
                known = columns.get(_table_of(node, local), columns[ANY_TABLE])
            case ast.Subscript(slice=ast.Constant(value=str(name))):
                table = _table_of(node, local)
                if table == ANY_TABLE or table not in columns:
                    continue
                known = columns[table]
            case _:
                continue
        if name not in known:
            remedy = suggestion(name, known) or "Add it to a row, or correct the name."
            if name.replace("-", "_") in known:
                remedy = f"Write `{name}` under `data`."
            yield Fault(expression.where, f"No row of the table has `{name}`.", remedy)


def _seat_warnings(
    pack: Pack, expression: Expression, tree: ast.expr, local: frozenset[str]
) -> Iterator[Fault]:
    indexes = _indexes(pack, tree)
    for node in ast.walk(tree):
        if not isinstance(node, ast.Name) or (name := as_id(node.id)) not in expression.names:
            continue
        fact = pack.readable.get(name)
        if not fact or name in local:
            continue
        index = indexes.get(node)
        if fact.per and node not in indexes:
            problem = f"Each seat has its own `{name}`, and this does not say whose."
            yield Fault(expression.where, problem, f"Write `{node.id}[seat]`.")
        elif fact.per and isinstance(index, ast.Constant) and (seats := seat_range(pack)):
            yield from seats.lint_warnings("seat", [index.value], expression.where)
        elif index and not fact.per and name in pack.tracks:
            problem = f"`{name}` is not a track that each seat has."
            yield Fault(expression.where, problem, "Leave out the seat, or add `per: seat`.")


def _indexes(pack: Pack, tree: ast.expr) -> dict[ast.expr, ast.expr | None]:
    """Returns the parts that are given an index, or go to a `derived` that may give them one."""
    indexes: dict[ast.expr, ast.expr | None] = {}
    for node in ast.walk(tree):  # outer parts come first
        match node:
            case ast.Subscript(value=items, slice=index):
                indexes[items] = index
            case ast.IfExp(body=body, orelse=orelse) if node in indexes:
                indexes[body] = indexes[orelse] = indexes[node]
            case ast.Call(func=ast.Name(id=name), args=args) if as_id(name) in pack.functions:
                indexes |= dict.fromkeys(args)
    return indexes
