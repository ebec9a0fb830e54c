"""Named expressions: what `derived` holds, and a value's `is`."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from scripts_engine.expressions.compiler import NO_LOCALS, Locals
from scripts_engine.expressions.fields import ANYTHING, Declaration, Formula
from scripts_engine.expressions.operands import holds
from scripts_engine.expressions.scope import Scope


class Case(Declaration):
    condition: Formula | None = Field(None, alias="if")
    then: Formula


class Definition(Declaration):
    """An expression, or a list of cases of which the first to fit gives the value."""

    cases: list[Case]

    def __call__(self, scope: Scope, local: Locals = NO_LOCALS) -> Any:
        for case in self.cases:
            if holds(case.condition, scope, local):
                return case.then(scope, local)
        return None


def _cases(raw: Any) -> Any:
    return {"cases": raw if isinstance(raw, list) else [{"then": raw}]}


Derived = Annotated[Definition, BeforeValidator(_cases), ANYTHING]
