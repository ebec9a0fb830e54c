"""A pack's words for players, with the expressions that may be inside them."""

import re
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from scripts_engine.errors import PackError, Where
from scripts_engine.expressions.budget import CHARACTERS_PER_STEP
from scripts_engine.expressions.compiler import NO_LOCALS, Expression, Locals
from scripts_engine.expressions.operands import expression, holds
from scripts_engine.expressions.operations import as_whole
from scripts_engine.source import NOWHERE, where_of

if TYPE_CHECKING:
    from scripts_engine.expressions.scope import Scope

Sentence = tuple[str | Expression, ...]  # words, and between them what stood in braces
CASE_KEYS = ("if", "text", "count", "one", "other")


def _one_or_other(count: int) -> int:
    return 0 if count == 1 else 1


@dataclass(frozen=True, slots=True)
class TextCase:
    """One case of a text. With a `count`, it has a sentence for each of its language's plurals."""

    test: Expression | None
    sentences: tuple[Sentence, ...]
    sources: tuple[str, ...]  # the sentences as the pack spells them
    count: Expression | None = None
    form_for: Callable[[int], int] = _one_or_other

    def sentence(self, scope: "Scope", local: Locals) -> Sentence:
        if self.count is None:
            return self.sentences[0]
        return self.sentences[self.form_for(as_whole(scope, self.count(scope, local)))]

    def reworded(self, forms: list[str], form_for: Callable[[int], int]) -> "TextCase":
        """Returns it in other words. They can use its own placeholders, and nothing is compiled."""
        own: dict[str, str | Expression] = {}
        for source, sentence in zip(self.sources, self.sentences, strict=True):
            own |= dict(zip(_split(source)[1::2], sentence[1::2], strict=True))
        sentences = tuple(
            tuple(own[piece] if at % 2 else piece for at, piece in enumerate(_split(form)))
            for form in forms
        )
        return replace(self, sentences=sentences, form_for=form_for)


def _split(words: str) -> list[str]:
    """Returns the pieces of a sentence, with what was in braces at every odd place."""
    return re.split(r"\{([^{}]*)\}", words)


class Text:
    """Words with `{expressions}` in them, or a list of cases, of which the first to fit is said."""

    __slots__ = ("cases", "fixed", "where")

    def __init__(self, raw: object, where: Where) -> None:
        self.where = where
        self.cases = tuple(map(self._case, raw if isinstance(raw, list) else [raw]))
        self.fixed = self._fixed()

    def _case(self, raw: object) -> TextCase:
        case = raw if isinstance(raw, dict) else {"text": raw}
        keys = case.keys() - {"if"}
        if keys == {"text"}:
            written = [case["text"]]
        elif keys == {"count", "one", "other"}:
            written = [case["one"], case["other"]]
        else:
            unknown = [key for key in case if key not in CASE_KEYS]
            raise self._not_text(where_of(unknown[0], self.where) if unknown else self.where)
        test = self._expression(case.get("if"))
        sources = tuple(map(self._source, written))
        sentences = tuple(map(self._sentence, sources, written))
        return TextCase(test, sentences, sources, self._expression(case.get("count")))

    def _source(self, raw: object) -> str:
        if not isinstance(raw, str | int):
            raise self._not_text(self.where)
        return str(raw).strip()

    def _sentence(self, source: str, raw: object) -> Sentence:
        where = where_of(raw, self.where)
        pieces = _split(source)
        return tuple(Expression(each, where) if at % 2 else each for at, each in enumerate(pieces))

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

    def reworded(self, forms: list[list[str] | None], form_for: Callable[[int], int]) -> "Text":
        """Returns a copy in which each case has its translation, if it has one."""
        text = copy(self)
        text.cases = tuple(
            case.reworded(each, form_for) if each else case
            for case, each in zip(self.cases, forms, strict=True)
        )
        text.fixed = text._fixed()
        return text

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
        was_in_braces, scope.is_in_braces = scope.is_in_braces, False
        case = next((case for case in self.cases if holds(case.test, scope, local)), None)
        text = self._said(case.sentence(scope, local), scope, local) if case else ""
        scope.is_in_braces = was_in_braces
        return text

    def _said(self, sentence: Sentence, scope: "Scope", local: Locals) -> str:
        outer, scope.where = scope.where, self.where
        scope.is_in_braces = True
        words = []
        for piece in sentence:
            words.append(piece if isinstance(piece, str) else scope.words(piece(scope, local)))
        text = scope.weigh("".join(words))
        scope.where = outer
        return text


NO_TEXT = Text([], NOWHERE)
