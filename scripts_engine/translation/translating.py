"""Makes a copy of a pack that has another language's words, and the same rules."""

from functools import cached_property
from typing import Any

from scripts_engine.expressions import Declaration, PlainWords, Text
from scripts_engine.pack import Pack
from scripts_engine.translation.catalogue import Catalogue
from scripts_engine.translation.messages import Message, values_in_words


class TranslatedPack(Pack):
    source: Pack
    code: str
    shown_values: dict[str, str]

    @property
    def original(self) -> Pack:
        return self.source

    @property
    def language(self) -> str:
        return self.code

    @cached_property
    def vocabulary(self) -> dict[str, str]:
        return self.shown_values | super().vocabulary


def translated(pack: Pack, language: str, catalogue: Catalogue) -> Pack:
    shown_values = {value: catalogue.words(value) for value in values_in_words(pack)}
    return TranslatedPack.model_construct(
        pack.model_fields_set,
        source=pack,
        code=language,
        shown_values=shown_values,
        **_translated_fields(pack, catalogue),
    )


def _translated_fields(node: Declaration, catalogue: Catalogue) -> dict[str, Any]:
    return {name: _copy(getattr(node, name), catalogue) for name in type(node).model_fields}


def _copy(node: object, catalogue: Catalogue) -> object:
    """Returns a part of a pack with its labels and texts translated. All else is shared."""
    match node:
        case PlainWords():
            return catalogue.words(node)
        case Text() if node.cases:
            forms = [catalogue.translations.get(Message.of(case)) for case in node.cases]
            return node.reworded(forms, catalogue.form_for)
        case Declaration():
            # Built afresh, since a copy would keep the cached properties of the original.
            fields = _translated_fields(node, catalogue)
            return type(node).model_construct(node.model_fields_set, **fields)
        case dict():
            return {key: _copy(child, catalogue) for key, child in node.items()}
        case list():
            return [_copy(child, catalogue) for child in node]
    return node
