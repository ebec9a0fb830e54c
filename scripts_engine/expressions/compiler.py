"""Expressions: a small subset of Python's syntax, compiled to closures. Nothing is `eval`ed."""

import ast
import operator
import re
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from scripts_engine.errors import Fault, PackError, Where
from scripts_engine.expressions import operations
from scripts_engine.expressions.operations import ARITHMETIC, COMPARISONS
from scripts_engine.source import NOWHERE

if TYPE_CHECKING:
    from scripts_engine.expressions.scope import Scope

Locals = Mapping[str, Any]
Code = Callable[["Scope", Locals], Any]

NO_LOCALS: Locals = {}
MAX_LENGTH = 1_000
MAX_DEPTH = 30
MAX_NUMBER = 10**9
MAX_DASHES = 5  # on either side of a `-`, in looking for a name that was written with them

CONSTANTS = {"true": True, "false": False, "none": None}

# A function's name, and its arguments where they are plain words (else None).
Invocation = tuple[str, tuple[str | None, ...]]


class Expression:
    """A compiled expression, with the names and calls that it uses, for the checker."""

    __slots__ = ("calls", "code", "cost", "dashed", "names", "source", "where")

    def __init__(self, source: str, where: Where) -> None:
        self.source = source.strip()
        self.where = where
        try:
            self.code, self.cost, self.names, self.calls, self.dashed = _compiled(self.source)
        except PackError as error:
            raise PackError(replace(error.faults[0], where=where)) from None

    def __call__(self, scope: "Scope", local: Locals = NO_LOCALS) -> object:
        outer = scope.where
        if self.where.line:  # A bare number or flag does not know its line.
            scope.where = self.where
        scope.spend(self.cost)
        try:
            value = self.code(scope, local)
        except RecursionError:
            raise scope.fault("names and scripts are nested too deep") from None
        scope.where = outer
        return value

    def tree(self) -> ast.expr:
        """Returns its syntax. That is large, and play does not need it, so it is not kept."""
        return _parse(self.source)

    def misdashed(self, name: str) -> Fault:
        return _misdashed(name, self.where)


class _Compiled(NamedTuple):
    code: Code
    cost: int
    names: frozenset[str]
    calls: tuple[Invocation, ...]
    dashed: tuple[str, ...]  # the ids that its subtractions might be meant as


@lru_cache(maxsize=4096)
def _compiled(source: str) -> _Compiled:
    """Compiles a source once, however often packs repeat it. The caller gives a fault its line."""
    tree = _parse(source)
    compiler = _Compiler(source)
    code = compiler.compile(tree, frozenset(), 0)
    names, calls = frozenset(compiler.names), tuple(compiler.calls)
    return _Compiled(code, _cost(tree), names, calls, compiler.dashed)


def _misdashed(name: str, where: Where) -> Fault:
    problem = f"`{name}` is read as a subtraction here."
    remedy = f"Write `{name.replace('-', '_')}`, or put spaces round the `-` to subtract."
    return Fault(where, problem, remedy)


def as_id(name: str) -> str:
    """Returns the id for a name in an expression: `military-power` for `military_power`."""
    return name.replace("_", "-")


def _one_line(source: str) -> str:
    return " ".join(source.split())


def _parse(source: str) -> ast.expr:
    if len(source) > MAX_LENGTH:
        problem = f"This expression is over {MAX_LENGTH:,} characters."
        raise PackError.at(NOWHERE, problem, "Split it into names under `derived`.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(_one_line(source), mode="eval").body
    except (MemoryError, RecursionError, SyntaxError, ValueError):
        remedy = "Check its brackets and quotes; inside YAML's { } an expression splits at commas."
        raise PackError.at(NOWHERE, f"`{source}` is not an expression.", remedy) from None


def _cost(node: ast.expr) -> int:
    """Returns the steps that working it out once is charged."""
    return 1 + sum(isinstance(each, ast.expr) for each in ast.walk(node)) // 4


class _Compiler:
    def __init__(self, source: str) -> None:
        self.source = source
        self.names: set[str] = set()
        self.calls: list[Invocation] = []
        self.dashed: tuple[str, ...] = ()

    def compile(self, node: ast.expr, bound: frozenset[str], depth: int) -> Code:
        if depth > MAX_DEPTH:
            raise self.error(
                "This expression is nested too deep.", "Split it into names under `derived`."
            )

        def part(child: ast.expr) -> Code:
            return self.compile(child, bound, depth + 1)

        match node:
            case ast.Constant(value=str() | int() | None as value):
                return self.constant(value)
            case ast.Name(id=name):
                return self.name(as_id(name), bound)
            case ast.List(elts=items):
                return _list([part(item) for item in items])
            case ast.Attribute(value=table, attr=name):
                return _column(part(table), as_id(name))
            case ast.Subscript(value=items, slice=ast.Slice(lower=low, upper=high, step=None)):
                ends = [part(end or ast.Constant(None)) for end in (low, high)]
                return _slice(part(items), *ends)
            case ast.Subscript(value=items, slice=index):
                return _item(part(items), part(index))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return _negation(part(operand))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return _arithmetic(operator.sub, self.constant(0), part(operand))
            case ast.BinOp(left=left, op=ast.Sub(), right=right):
                return self.subtraction(node, _arithmetic(operator.sub, part(left), part(right)))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in ARITHMETIC:
                return _arithmetic(ARITHMETIC[type(op)], part(left), part(right))
            case ast.BoolOp(op=op, values=operands):
                return _logic(isinstance(op, ast.Or), [part(operand) for operand in operands])
            case ast.Compare(ops=ops) if all(type(op) in COMPARISONS for op in ops):
                tests = [COMPARISONS[type(op)] for op in ops]
                return _comparison(tests, [part(side) for side in (node.left, *node.comparators)])
            case ast.IfExp(test=test, body=body, orelse=orelse):
                return _choice(part(test), part(body), part(orelse))
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
                self.calls.append((as_id(name), tuple(map(_word, args))))
                return _call(as_id(name), [part(arg) for arg in args])
            case ast.ListComp() | ast.GeneratorExp():
                return self.comprehension(node, bound, depth + 1)
        raise self.not_allowed(node)

    def constant(self, value: object) -> Code:
        if isinstance(value, int) and abs(value) > MAX_NUMBER:
            raise self.error("This number is too big.", f"Keep within {MAX_NUMBER:,}.")
        if isinstance(value, str) and not value.isprintable():
            raise self.error("This contains a control character.", "Remove it.")
        return _constant(value)

    def name(self, name: str, bound: frozenset[str]) -> Code:
        if name in CONSTANTS:
            return self.constant(CONSTANTS[name])
        if name not in bound:
            self.names.add(name)
        return _name(name)

    def subtraction(self, node: ast.BinOp, subtract: Code) -> Code:
        """Refuses to work out `time-limit` as `time` less `limit`, if it is a name as well."""
        names = _dashed_names(_one_line(self.source), node)
        if not names:
            return subtract
        self.dashed += names

        def guarded(scope: "Scope", local: Locals) -> object:
            for name in names:
                if name in local or name in scope.pack.readers or name in scope.pack.functions:
                    raise PackError(_misdashed(name, scope.where))
            return subtract(scope, local)

        return guarded

    def comprehension(
        self, node: ast.ListComp | ast.GeneratorExp, bound: frozenset[str], depth: int
    ) -> Code:
        loops = []
        for loop in node.generators:
            if loop.is_async or not isinstance(loop.target, ast.Name):
                raise self.not_allowed(node)
            items = self.compile(loop.iter, bound, depth)
            name = as_id(loop.target.id)
            bound |= {name}
            loops.append((name, items, [self.compile(test, bound, depth) for test in loop.ifs]))
        result = self.compile(node.elt, bound, depth)
        cost = _cost(node)
        return lambda scope, local: scope.weigh(
            [result(scope, inner) for inner in _rounds(loops, cost, scope, local)]
        )

    def not_allowed(self, node: ast.expr) -> PackError:
        problem = f"An expression cannot use this syntax ({type(node).__name__})."
        return self.error(problem, "See Expressions in docs/packs.md.")

    def error(self, problem: str, remedy: str) -> PackError:
        return PackError.at(NOWHERE, problem, remedy)


def _dashed_names(source: str, subtraction: ast.BinOp) -> tuple[str, ...]:
    """Returns each id that the words round a `-` spell, if no space parts them.

    A column's has a dot.
    """
    encoded, dash = source.encode(), subtraction.left.end_col_offset  # which counts bytes
    backwards = re.match(r"\w[\w-]*\.?", encoded[:dash].decode()[::-1])
    forwards = re.match(r"(-\w+)+", encoded[dash:].decode())
    if not (backwards and forwards):
        return ()
    before = backwards[0][::-1].split("-")[-MAX_DASHES:]
    after = forwards[0].split("-")[1 : MAX_DASHES + 1]
    names = []
    for first in range(len(before)):
        for last in range(len(after), 0, -1):
            names.append(as_id("-".join(before[first:] + after[:last])))
    return tuple(name for name in names if not name[0].isdigit())


def _word(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _rounds(
    loops: list[tuple[str, Code, list[Code]]], cost: int, scope: "Scope", local: Locals
) -> Iterator[Locals]:
    (name, items, tests), *rest = loops
    for item in operations.as_list(scope, items(scope, local)):
        scope.spend(cost)
        inner = {**local, name: item}
        for test in tests:
            if not test(scope, inner):
                break
        else:
            yield from _rounds(rest, cost, scope, inner) if rest else (inner,)


# Packs use the same few names and constants thousands of times, so those share their code.


@lru_cache(maxsize=4096, typed=True)
def _constant(value: object) -> Code:
    return lambda scope, local: value


@lru_cache(maxsize=4096)
def _name(name: str) -> Code:
    return lambda scope, local: local[name] if name in local else scope.look_up(name)


def _list(items: list[Code]) -> Code:
    return lambda scope, local: scope.weigh([item(scope, local) for item in items])


def _column(row: Code, name: str) -> Code:
    return lambda scope, local: operations.column(scope, row(scope, local), name)


def _item(items: Code, index: Code) -> Code:
    return lambda scope, local: operations.item(scope, items(scope, local), index(scope, local))


def _slice(items: Code, low: Code, high: Code) -> Code:
    return lambda scope, local: scope.weigh(
        operations.portion(scope, items(scope, local), low(scope, local), high(scope, local))
    )


def _negation(operand: Code) -> Code:
    return lambda scope, local: not operand(scope, local)


def _arithmetic(operation: Callable[[object, object], object], left: Code, right: Code) -> Code:
    return lambda scope, local: scope.weigh(
        operations.calculate(scope, operation, left(scope, local), right(scope, local))
    )


def _logic(stop_at: bool, operands: list[Code]) -> Code:
    def logic(scope: "Scope", local: Locals) -> object:
        for operand in operands:
            if bool(value := operand(scope, local)) is stop_at:
                break
        return value

    return logic


def _comparison(tests: list[Callable[[object, object], bool]], sides: list[Code]) -> Code:
    first, pairs = sides[0], list(zip(tests, sides[1:], strict=True))

    def comparison(scope: "Scope", local: Locals) -> bool:
        left = first(scope, local)
        for test, side in pairs:
            right = scope.weigh(side(scope, local))
            if not operations.compare(scope, test, left, right):
                return False
            left = right
        return True

    return comparison


def _choice(test: Code, yes: Code, no: Code) -> Code:
    return lambda scope, local: yes(scope, local) if test(scope, local) else no(scope, local)


def _call(name: str, args: list[Code]) -> Code:
    return lambda scope, local: scope.call(name, [arg(scope, local) for arg in args])
