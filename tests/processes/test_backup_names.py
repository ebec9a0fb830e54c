"""Which backups are kept, over months of play and with any clock."""

from datetime import datetime, timedelta
from pathlib import Path

import pytest

from campaigns.hosting.backup_names import Backup, next_name, surplus

START = datetime(2027, 1, 5, 18)
AN_EVENING = 60  # backups, in five hours


def after(moments, kept=(), occasion="automatic"):
    """What is left when a backup has been made at each moment."""
    kept = list(kept)
    for moment in moments:
        kept.append(Backup.at(Path(next_name(kept, occasion, moment))))
        assert max(kept) == kept[-1]
        kept = sorted(set(kept) - surplus(kept))
    return kept


def evenings(count):
    for week in range(count):
        for number in range(AN_EVENING):
            yield START + timedelta(weeks=week, minutes=5 * number)


def test_the_ends_of_the_last_14_evenings_are_kept():
    kept = after(evenings(30))
    assert {AN_EVENING * week for week in range(17, 31)} <= {backup.serial for backup in kept}
    assert len(kept) < 30


def test_one_evening_pushes_out_only_the_oldest_of_the_first_releases_backups():
    old = [Backup.at(Path(f"2026-02-{day}-120000-000000-daily.sqlite3")) for day in range(10, 24)]
    assert after(evenings(1), old)[:13] == old[1:]


@pytest.mark.parametrize(
    "clock",
    [
        lambda number: START,
        lambda number: START - timedelta(days=number),
        lambda number: START + timedelta(days=300 * (number % 2)),
    ],
    ids=["stopped", "running backwards", "jumping"],
)
def test_a_wrong_clock_loses_neither_the_newest_nor_the_early_weeks(clock):
    made = 10 * AN_EVENING
    serials = [backup.serial for backup in after(map(clock, range(made)))]
    assert serials[-1] == made
    assert serials[0] <= made / 2
    assert len(serials) < 30


def test_only_what_was_made_automatically_is_thinned():
    kept = [Backup.at(Path("mine.sqlite3"))]
    for occasion in ("by-hand", "before-restore", "damaged", *["before-migration"] * 4):
        kept = after([START], kept, occasion)
    assert after(evenings(20), kept)[:7] == kept
    assert [backup.serial for backup in kept] == [0, 1, 2, 3, 5, 6, 7]
