"""A mid-campaign save of each game, in a folder for each version of the formats, and databases.

Once released, these files never change: every later Loremark has to open them.
`python -m tests.saves` writes those of a new version, and the database that held them.
"""

from pathlib import Path

SAVES = Path(__file__).parent
