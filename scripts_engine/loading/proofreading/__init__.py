"""Finds slips: mistakes that show without playing, but do not keep a pack from loading."""

from itertools import chain, islice

from scripts_engine.errors import Fault
from scripts_engine.loading.loader import MAX_FAULTS
from scripts_engine.loading.proofreading.comparisons import comparison_slips
from scripts_engine.loading.proofreading.effects import effect_slips
from scripts_engine.loading.proofreading.expressions import expression_slips
from scripts_engine.loading.proofreading.facts import fact_slips
from scripts_engine.loading.proofreading.moves import move_slips
from scripts_engine.loading.proofreading.notes import note_slips
from scripts_engine.pack import Pack

_CHECKS = (fact_slips, expression_slips, comparison_slips, effect_slips, move_slips, note_slips)


def slips(pack: Pack) -> list[Fault]:
    """Reads the whole pack several times, so loading leaves this to whoever will show them."""
    found = chain.from_iterable(check(pack) for check in _CHECKS)
    return sorted(set(islice(found, MAX_FAULTS)))
