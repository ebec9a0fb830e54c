"""Loremark, started on the database that each release since the first has left in tests/saves/."""

import json
import re
import shutil

import pytest

from tests.processes.visitor import signed_in
from tests.saves import SAVES
from tests.server import Server

KEPT = sorted(path.parent.name for path in SAVES.glob("database-*/states.json"))


def test_the_second_release_left_one():
    assert "database-0004" in KEPT


@pytest.mark.parametrize("name", KEPT)
def test_it_opens_with_its_facts_notes_photos_and_packs(name, tmp_path):
    shutil.copyfile(SAVES / name / "loremark.sqlite3", tmp_path / "loremark.sqlite3")
    states = json.loads((SAVES / name / "states.json").read_bytes())
    with Server(tmp_path) as server:
        gm = signed_in(server)
        for number, was in states.items():
            table = f"/campaigns/{number}/"
            now = gm.state(table)
            assert now["at"] == was["at"]
            assert {key: now["facts"][key] for key in was["facts"]} == was["facts"]
            assert "Zoë has the map." in gm.get(f"{table}chronicle/print/").text
            assert re.search(f'src="{table}photos/', gm.get(f"{table}resume/").text)
        assert "/packs/marsh/" in gm.get("/packs/").text
