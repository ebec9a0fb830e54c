"""Names backups, and chooses which ones to keep.

A clock can be wrong, so the order is that of a serial number. The date is only a label.
"""

import re
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Literal

Occasion = Literal["automatic", "before-migration", "by-hand", "before-restore", "damaged"]

LATEST_KEPT = 4
DAYS_KEPT = 14
MIGRATIONS_KEPT = 3

# The names that 1.0.0 gave have no serial number, and call an automatic backup "daily".
NAME = re.compile(
    r"(?:backup-(?P<serial>\d+)-)?(?P<day>\d{4}-\d\d-\d\d)-[\d-]+(?P<occasion>[a-z-]+)"
)


@dataclass(frozen=True, order=True)
class Backup:
    serial: int
    path: Path
    day: str
    occasion: str

    @classmethod
    def at(cls, path: Path) -> "Backup":
        """Returns what a file's name says. Any other name counts as the oldest, made by hand."""
        if not (named := NAME.fullmatch(path.stem)):
            return cls(0, path, "", "by-hand")
        occasion = "automatic" if named["occasion"] == "daily" else named["occasion"]
        return cls(int(named["serial"] or 0), path, named["day"], occasion)


def next_name(earlier: list[Backup], occasion: Occasion, now: datetime) -> str:
    """Returns the next backup's name, without its suffix."""
    serial = max((backup.serial for backup in earlier), default=0) + 1
    return f"backup-{serial:06}-{now:%Y-%m-%d-%H%M}-{occasion}"


def surplus(backups: list[Backup]) -> set[Backup]:
    """Returns the backups that may be deleted. Those that a person asked for always stay."""
    automatic = [backup for backup in backups if backup.occasion == "automatic"]
    migrations = [backup for backup in backups if backup.occasion == "before-migration"]
    kept = {
        *automatic[-LATEST_KEPT:],
        *_ends_of_days(automatic)[-DAYS_KEPT:],
        *_ever_sparser(automatic),
        *migrations[-MIGRATIONS_KEPT:],
    }
    return {*automatic, *migrations} - kept


def _ends_of_days(backups: list[Backup]) -> list[Backup]:
    """Returns the last backup before each change of date, in whichever direction that went."""
    return [max(of_a_day) for _, of_a_day in groupby(backups, lambda backup: backup.day)]


def _ever_sparser(backups: list[Backup]) -> list[Backup]:
    """Returns the latest backup with an odd serial number, with twice an odd one, and so on.

    These reach back through at least half of all the backups ever made, whatever their dates.
    """
    latest = {}
    for backup in backups:
        power_of_two = backup.serial & -backup.serial
        if power_of_two:
            latest[power_of_two] = backup
    return list(latest.values())
