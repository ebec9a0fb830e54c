"""A mid-campaign save of each game, in a folder for each version of the formats.

Once released, these files never change: every later Loremark has to open them.
`python -m tests.saves` adds those that a new game or a new version lacks.
"""

from pathlib import Path

SAVES = Path(__file__).parent
