"""States that play did not make: old saves, corrections and starts from paper."""

from scripts_engine.saves.by_hand import (
    carried,
    correct_facts,
    correctable,
    enter,
    fact_question,
    fact_title,
    has_met,
    read_answer,
    settle,
)
from scripts_engine.saves.upgrades import (
    current_key,
    current_name,
    current_value,
    lost_names,
    public_names,
    upgrade,
)
from scripts_engine.saves.validity import check_declared, check_playable

__all__ = [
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
    "has_met",
    "lost_names",
    "public_names",
    "read_answer",
    "settle",
    "upgrade",
]
