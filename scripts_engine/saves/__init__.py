"""States that play did not make: old saves, corrections and starts from paper."""

from scripts_engine.saves.corrections import correct_facts, correctable
from scripts_engine.saves.paper import carried, enter
from scripts_engine.saves.typed_values import (
    apply_always_rules,
    fact_question,
    fact_title,
    fact_words,
    read_answer,
)
from scripts_engine.saves.upgrades import (
    current_key,
    current_name,
    current_value,
    lost_names,
    public_names,
    upgrade,
)
from scripts_engine.saves.validity import check_declared, check_playable, has_shape

__all__ = [
    "apply_always_rules",
    "carried",
    "check_declared",
    "check_playable",
    "correct_facts",
    "correctable",
    "current_key",
    "current_name",
    "current_value",
    "enter",
    "fact_question",
    "fact_title",
    "fact_words",
    "has_shape",
    "lost_names",
    "public_names",
    "read_answer",
    "upgrade",
]
