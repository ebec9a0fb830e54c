"""A database of 1.0.0, once migrated, and an export that it made come to the same campaign."""

import json
import shutil

from tests.saves import SAVES
from tests.server import command

KEPT = SAVES / "database-0001"


def test_the_migration_and_the_import_give_the_same_uids_and_anchors(tmp_path):
    shutil.copyfile(KEPT / "loremark.sqlite3", tmp_path / "loremark.sqlite3")
    said = command(tmp_path, "import", KEPT / "tuesdays.loremark.json").stdout
    new = said.split()[-1].rstrip(".")
    migrated, imported = (
        json.loads(command(tmp_path, "export", number).stdout) for number in (1, new)
    )
    assert migrated == imported
    made_at = {entry["uid"]: entry["made_at"] for entry in migrated["journal"]}
    assert len(made_at) == len(migrated["journal"])
    assert [made_at[note["entry"]] for note in migrated["notes"]] == [
        note["moment"] for note in migrated["notes"]
    ]
