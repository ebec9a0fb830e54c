"""Expressions: a small subset of Python's syntax, compiled to closures. Nothing is `eval`ed."""

import ast
import operator
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from scripts_engine.errors import PackError, Where

if TYPE_CHECKING:
    from scripts_engine.expressions.scope import Scope

Locals = Mapping[str, Any]
Code = Callable[["Scope", Locals], Any]

NO_LOCALS: Locals = {}
MAX_LENGTH = 1_000
MAX_DEPTH = 30
MAX_NUMBER = 10**9

CONSTANTS = {"true": True, "false": False, "none": None}
_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}


class Expression:
    """A compiled expression, with the names and calls that it uses, for the checker."""

    __slots__ = ("calls", "code", "cost", "names", "source", "where")

    def __init__(self, source: str, where: Where) -> None:
        self.source, self.where = source.strip(), where
        self.names: set[str] = set()
        self.calls: list[Call] = []
        tree = _parse(source, where)
        self.code = _Compiler(self).compile(tree, frozenset(), 0)
        self.cost = _cost(tree)

    def __call__(self, scope: "Scope", local: Locals = NO_LOCALS) -> Any:
        outer = scope.where
        if self.where.line:  # A bare number or flag does not know its line.
            scope.where = self.where
        try:
            scope.spend(self.cost)
            value = self.code(scope, local)
        except RecursionError:
            raise scope.fault("names and scripts are nested too deep") from None
        except KeyError as error:
            raise scope.fault(f"the table has no row {error}") from None
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            raise scope.fault(error) from None
        scope.where = outer
        return value


# A function's name, and its arguments where they are plain words (else None).
Call = tuple[str, list[str | None]]


def as_id(name: str) -> str:
    """Expressions write `military_power` for the id `military-power`."""
    return name.replace("_", "-")


def _parse(source: str, where: Where) -> ast.expr:
    if len(source) > MAX_LENGTH:
        problem = f"This expression is over {MAX_LENGTH:,} characters."
        raise PackError.at(where, problem, "Name its parts under `derived`.")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(" ".join(source.split()), mode="eval").body
    except (MemoryError, RecursionError, SyntaxError, ValueError):
        remedy = "Check its brackets and quotes; inside YAML's { } an expression splits at commas."
        raise PackError.at(where, f"`{source}` is not an expression.", remedy) from None


def _cost(node: ast.expr) -> int:
    """The steps that working it out once is charged."""
    return 1 + sum(isinstance(each, ast.expr) for each in ast.walk(node)) // 4


class _Compiler:
    def __init__(self, expression: Expression) -> None:
        self.expression = expression

    def compile(self, node: ast.expr, bound: frozenset[str], depth: int) -> Code:
        if depth > MAX_DEPTH:
            raise self.error("This expression is nested too deep.", "Name its parts.")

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
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                return _arithmetic(_ARITHMETIC[type(op)], part(left), part(right))
            case ast.BoolOp(op=op, values=operands):
                return _logic(isinstance(op, ast.Or), [part(operand) for operand in operands])
            case ast.Compare(ops=ops) if all(type(op) in _COMPARISONS for op in ops):
                tests = [_COMPARISONS[type(op)] for op in ops]
                return _comparison(tests, [part(side) for side in (node.left, *node.comparators)])
            case ast.IfExp(test=test, body=body, orelse=orelse):
                return _choice(part(test), part(body), part(orelse))
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
                self.expression.calls.append((as_id(name), [_word(arg) for arg in args]))
                return _call(as_id(name), [part(arg) for arg in args])
            case ast.ListComp() | ast.GeneratorExp():
                return self.comprehension(node, bound, depth + 1)
        raise self.not_allowed(node)

    def constant(self, value: Any) -> Code:
        if isinstance(value, int) and abs(value) > MAX_NUMBER:
            raise self.error("This number is too big.", f"Keep within {MAX_NUMBER:,}.")
        if isinstance(value, str) and not value.isprintable():
            raise self.error("This holds a control code.", "Remove it.")
        return lambda scope, local: value

    def name(self, name: str, bound: frozenset[str]) -> Code:
        if name in CONSTANTS:
            return self.constant(CONSTANTS[name])
        if name not in bound:
            self.expression.names.add(name)
        return lambda scope, local: local[name] if name in local else scope.look_up(name)

    def comprehension(
        self, node: ast.ListComp | ast.GeneratorExp, bound: frozenset[str], depth: int
    ) -> Code:
        loops = []
        for loop in node.generators:
            if loop.is_async or not isinstance(loop.target, ast.Name):
                raise self.not_allowed(node)
            items, name = self.compile(loop.iter, bound, depth), as_id(loop.target.id)
            bound |= {name}
            loops.append((name, items, [self.compile(test, bound, depth) for test in loop.ifs]))
        result, cost = self.compile(node.elt, bound, depth), _cost(node)
        return lambda scope, local: scope.weigh(
            [result(scope, inner) for inner in _rounds(loops, cost, scope, local)]
        )

    def not_allowed(self, node: ast.expr) -> PackError:
        problem = f"An expression cannot use this syntax ({type(node).__name__})."
        return self.error(problem, "See Expressions in docs/packs.md.")

    def error(self, problem: str, remedy: str) -> PackError:
        return PackError.at(self.expression.where, problem, remedy)


def _word(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _rounds(
    loops: list[tuple[str, Code, list[Code]]], cost: int, scope: "Scope", local: Locals
) -> Iterator[Locals]:
    (name, items, tests), *rest = loops
    for item in as_list(items(scope, local)):
        scope.spend(cost)
        inner = {**local, name: item}
        if all(test(scope, inner) for test in tests):
            yield from _rounds(rest, cost, scope, inner) if rest else (inner,)


def as_list(items: Any) -> list[Any]:
    """A list's items, or a table's keys."""
    if not isinstance(items, list | dict):
        raise TypeError("a list is needed")
    return list(items)


def _list(items: list[Code]) -> Code:
    return lambda scope, local: scope.weigh([item(scope, local) for item in items])


def _column(table: Code, name: str) -> Code:
    def column(scope: "Scope", local: Locals) -> Any:
        row = table(scope, local)
        if not isinstance(row, dict):
            raise TypeError(f"`.{name}` needs a table")
        return row.get(name)

    return column


def _item(items: Code, index: Code) -> Code:
    return lambda scope, local: items(scope, local)[index(scope, local)]


def _slice(items: Code, low: Code, high: Code) -> Code:
    return lambda scope, local: scope.weigh(
        items(scope, local)[low(scope, local) : high(scope, local)]
    )


def _negation(operand: Code) -> Code:
    return lambda scope, local: not operand(scope, local)


def _arithmetic(operation: Callable[[Any, Any], Any], left: Code, right: Code) -> Code:
    def arithmetic(scope: "Scope", local: Locals) -> Any:
        a, b = left(scope, local), right(scope, local)
        if isinstance(a, int) and isinstance(b, int):
            return scope.weigh(operation(a, b))
        if operation is not operator.add:
            raise TypeError("whole numbers are needed")
        return scope.weigh(a + b)

    return arithmetic


def _logic(stop_at: bool, operands: list[Code]) -> Code:
    def logic(scope: "Scope", local: Locals) -> Any:
        for operand in operands:
            if bool(value := operand(scope, local)) is stop_at:
                break
        return value

    return logic


def _comparison(tests: list[Callable[[Any, Any], bool]], sides: list[Code]) -> Code:
    first, pairs = sides[0], list(zip(tests, sides[1:], strict=True))

    def comparison(scope: "Scope", local: Locals) -> bool:
        left = first(scope, local)
        for test, side in pairs:
            right = scope.weigh(side(scope, local))
            if not test(left, right):
                return False
            left = right
        return True

    return comparison


def _choice(test: Code, yes: Code, no: Code) -> Code:
    return lambda scope, local: yes(scope, local) if test(scope, local) else no(scope, local)


def _call(name: str, args: list[Code]) -> Code:
    return lambda scope, local: scope.call(name, [arg(scope, local) for arg in args])
