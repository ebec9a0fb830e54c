"""A sweep runs one costly test over many games or seeds. The quick tests take only a few."""

import pytest


def sweep(cases, *, quick):
    """Returns cases for `parametrize`, with all but the quick ones marked `exhaustive`."""
    assert all(case in cases for case in quick), "A quick case is not among the cases."
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=[] if case in quick else pytest.mark.exhaustive,
        )
        for case in cases
    ]
