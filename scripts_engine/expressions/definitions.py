"""Named expressions and texts: what `derived` holds, and a value's `is`."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from scripts_engine.expressions.compiler import NO_LOCALS, Locals
from scripts_engine.expressions.declarations import ANYTHING, Declaration, Formula, PackText
from scripts_engine.expressions.operands import holds
from scripts_engine.expressions.scope import Scope


class Case(Declaration):
    condition: Formula | None = Field(None, alias="if")
    then: Formula | None = None
    text: PackText | None = None

    @model_validator(mode="after")
    def _gives_one_thing(self) -> Self:
        if (self.then is None) == (self.text is None):
            raise ValueError("a case has either `then`, an expression, or `text`")
        return self


class Definition(Declaration):
    """An expression or a text, or a list of cases of which the first to fit gives the value."""

    cases: list[Case]

    def __call__(self, scope: Scope, local: Locals = NO_LOCALS) -> object:
        for case in self.cases:
            if holds(case.condition, scope, local) and (result := case.then or case.text):
                return result(scope, local)
        return "" if any(case.text for case in self.cases) else None


def _cases(raw: object) -> object:
    if isinstance(raw, list):
        return {"cases": raw}
    return {"cases": [raw if isinstance(raw, dict) else {"then": raw}]}


Derived = Annotated[Definition, BeforeValidator(_cases), ANYTHING]
