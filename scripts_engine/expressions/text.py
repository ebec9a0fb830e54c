"""A pack's words for players, with the expressions that may be inside them."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scripts_engine.errors import PackError, Where
from scripts_engine.expressions.budget import CHARACTERS_PER_STEP
from scripts_engine.expressions.compiler import NO_LOCALS, Expression, Locals
from scripts_engine.expressions.operands import expression, holds
from scripts_engine.expressions.operations import as_whole
from scripts_engine.source import NOWHERE, where_of

if TYPE_CHECKING:
    from scripts_engine.expressions.scope import Scope

Sentence = list[str | Expression]  # words, and the expressions that stood in braces between them
CASE_KEYS = ("if", "text", "count", "one", "other")


@dataclass(frozen=True, slots=True)
class TextCase:
    """One case of a text. With a `count`, it has a sentence for one and a sentence for the rest."""

    test: Expression | None
    sentences: list[Sentence]
    count: Expression | None = None

    def sentence(self, scope: "Scope", local: Locals) -> Sentence:
        if self.count is None:
            return self.sentences[0]
        one, other = self.sentences
        return one if as_whole(scope, self.count(scope, local)) == 1 else other


class Text:
    """Words with `{expressions}` in them, or a list of cases, of which the first to fit is said."""

    __slots__ = ("cases", "fixed", "where")

    def __init__(self, raw: object, where: Where) -> None:
        self.where = where
        self.cases = [self._case(case) for case in (raw if isinstance(raw, list) else [raw])]
        self.fixed = self._fixed()

    def _case(self, raw: object) -> TextCase:
        case = raw if isinstance(raw, dict) else {"text": raw}
        keys = case.keys() - {"if"}
        if keys == {"text"}:
            sentences = [self._sentence(case["text"])]
        elif keys == {"count", "one", "other"}:
            sentences = [self._sentence(case["one"]), self._sentence(case["other"])]
        else:
            unknown = [key for key in case if key not in CASE_KEYS]
            raise self._not_text(where_of(unknown[0], self.where) if unknown else self.where)
        test = self._expression(case.get("if"))
        return TextCase(test, sentences, self._expression(case.get("count")))

    def _sentence(self, raw: object) -> Sentence:
        if not isinstance(raw, str | int):
            raise self._not_text(self.where)
        where = where_of(raw, self.where)
        pieces = re.split(r"\{([^{}]*)\}", str(raw).strip())
        # The split leaves what was in braces at every odd place.
        return [Expression(each, where) if at % 2 else each for at, each in enumerate(pieces)]

    def _expression(self, raw: object) -> Expression | None:
        return None if raw is None else expression(raw, where_of(raw, self.where))

    def _not_text(self, where: Where) -> PackError:
        remedy = (
            "Quote text that starts with { or holds ': '. A case has `if` and `text`, "
            "or `count`, `one` and `other` in place of `text`."
        )
        return PackError.at(where, "This is not text.", remedy)

    def _fixed(self) -> str | None:
        """Returns its words, if nothing in it is worked out, as in most."""
        match self.cases:
            case []:
                return ""
            case [TextCase(test=None, sentences=[[str() as words]])]:
                return words
        return None

    @property
    def parts(self) -> list[Expression]:
        """Returns every expression in it: the cases' tests and counts, and those in braces."""
        found: list[str | Expression | None] = []
        for case in self.cases:
            found += [case.test, case.count]
            for sentence in case.sentences:
                found += sentence
        return [part for part in found if isinstance(part, Expression)]

    def __call__(self, scope: "Scope", local: Locals = NO_LOCALS) -> str:
        if self.fixed is not None:
            scope.spend(2 + len(self.fixed) // CHARACTERS_PER_STEP)
            return self.fixed
        scope.spend(2)
        for case in self.cases:
            if holds(case.test, scope, local):
                return self._said(case, scope, local)
        return ""

    def _said(self, case: TextCase, scope: "Scope", local: Locals) -> str:
        outer, scope.where = scope.where, self.where
        words = []
        for piece in case.sentence(scope, local):
            words.append(piece if isinstance(piece, str) else scope.words(piece(scope, local)))
        text = scope.weigh("".join(words))
        scope.where = outer
        return text


NO_TEXT = Text([], NOWHERE)
