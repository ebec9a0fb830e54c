"""The saves in tests/saves/ open to the facts that they were made with."""

import json

import pytest

from campaigns.saves.position import Position
from campaigns.transfer.export_format import VERSION
from scripts_engine import when_absent
from scripts_engine.saves import current_key, current_value
from tests.saves import SAVES
from tests.table import GAMES
from tests.web.files import from_code, from_file

KEPT = sorted(
    f"{path.parent.name}/{path.name.partition('.')[0]}" for path in SAVES.glob("*/*.facts.json")
)


def test_every_game_has_a_save_in_todays_format():
    assert {f"{VERSION}/{game}" for game in GAMES} <= set(KEPT)


@pytest.mark.parametrize("save", KEPT)
def test_a_kept_save_opens_unchanged(gm, save):
    by_file = from_file(gm, (SAVES / f"{save}.loremark.json").read_bytes())
    by_code = from_code(gm, (SAVES / f"{save}.code.txt").read_text())
    kept = json.loads((SAVES / f"{save}.facts.json").read_bytes())
    for table in (by_file, by_code):
        position = Position.load(table.campaign)
        pack, state = position.pack, position.state
        expected = {current_key(pack, k): current_value(pack, k, v) for k, v in kept.items()}
        assert {key: state.get(key, when_absent(key)) for key in expected} == expected
        assert table.state["moves"]
    assert "Zoë has the map." in by_file.get("history/print/").content.decode()
    assert by_file.play("undo").state["moves"]


def test_a_kept_game_file_starts_a_campaign_with_its_book(gm):
    table = from_file(gm, (SAVES / "3" / "own-game.layout.json").read_bytes())
    assert "open" in table.state["scenarios"].values()
