"""Finds lint warnings: mistakes that show without playing, but do not keep a pack from loading."""

from itertools import chain, islice

from scripts_engine.errors import Fault
from scripts_engine.loading.lint.comparisons import comparison_warnings
from scripts_engine.loading.lint.effects import effect_warnings
from scripts_engine.loading.lint.expressions import expression_warnings
from scripts_engine.loading.lint.facts import fact_warnings
from scripts_engine.loading.lint.moves import move_warnings
from scripts_engine.loading.lint.notes import note_warnings
from scripts_engine.loading.loader import MAX_FAULTS
from scripts_engine.pack import Pack

_CHECKS = (
    fact_warnings,
    expression_warnings,
    comparison_warnings,
    effect_warnings,
    move_warnings,
    note_warnings,
)


def lint_warnings(pack: Pack) -> list[Fault]:
    """Returns a pack's lint warnings. Finding them is slow, so loading does not."""
    found = chain.from_iterable(check(pack) for check in _CHECKS)
    return sorted(set(islice(found, MAX_FAULTS)))
