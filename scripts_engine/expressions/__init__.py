"""The expression language, the scope that it reads, and the fields that packs are made of."""

from scripts_engine.expressions.budget import CHARACTERS_PER_STEP, MAX_ITEMS
from scripts_engine.expressions.compiler import (
    CONSTANTS,
    MAX_NUMBER,
    NO_LOCALS,
    Expression,
    Locals,
    as_id,
)
from scripts_engine.expressions.declarations import (
    ANYTHING,
    ONE_OR_MORE,
    STRING,
    Amount,
    AmountOrNone,
    Declaration,
    DottedId,
    Formula,
    Icon,
    Id,
    Label,
    Listing,
    PackText,
    Reference,
    Rulings,
    Signature,
    Stops,
    Topics,
    Value,
    Whole,
    constant,
    default_to,
    keyed_union,
    names,
    refers,
    split_signature,
)
from scripts_engine.expressions.definitions import Definition, Derived
from scripts_engine.expressions.functions import FUNCTIONS, NAMED_FIRST
from scripts_engine.expressions.markup import JOINER, Typed, escape_bold, plain
from scripts_engine.expressions.operands import (
    NOTHING,
    NamingOperand,
    Operand,
    holds,
    storable,
)
from scripts_engine.expressions.scope import BUILT_IN, BySeat, Scope
from scripts_engine.expressions.text import NO_TEXT, Sentence, Text

__all__ = [
    "ANYTHING",
    "BUILT_IN",
    "CHARACTERS_PER_STEP",
    "CONSTANTS",
    "FUNCTIONS",
    "JOINER",
    "MAX_ITEMS",
    "MAX_NUMBER",
    "NAMED_FIRST",
    "NOTHING",
    "NO_LOCALS",
    "NO_TEXT",
    "ONE_OR_MORE",
    "STRING",
    "Amount",
    "AmountOrNone",
    "BySeat",
    "Declaration",
    "Definition",
    "Derived",
    "DottedId",
    "Expression",
    "Formula",
    "Icon",
    "Id",
    "Label",
    "Listing",
    "Locals",
    "NamingOperand",
    "Operand",
    "PackText",
    "Reference",
    "Rulings",
    "Scope",
    "Sentence",
    "Signature",
    "Stops",
    "Text",
    "Topics",
    "Typed",
    "Value",
    "Whole",
    "as_id",
    "constant",
    "default_to",
    "escape_bold",
    "holds",
    "keyed_union",
    "names",
    "plain",
    "refers",
    "split_signature",
    "storable",
]

# Former names, until every caller has the new ones.
Words = PackText
given = default_to
SILENT = NO_TEXT
