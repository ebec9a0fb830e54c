"""What the models' docstring promises a reader."""

from tests.table import Table


def keys(facts):
    return dict(facts.values_list("key", "value"))


def test_stickers_and_tracks_are_found_among_the_facts(gate):
    campaign = gate.play("find", "dig", "break").campaign
    assert keys(campaign.facts.stickers()) == {"sticker.K1": 0, "cancelled.K1": 1}
    assert keys(campaign.facts.tracks()) == {"track.gold": 1, "track.turn": 1}
    assert [entry.move for entry in campaign.live_branch.changing("sticker.K1")] == [
        "find",
        "break",
    ]


def test_the_vaults_log_is_a_board(gm):
    vault = keys(Table.start(gm, "time-twist").campaign.facts.board("vault"))
    assert vault["piece.vault.wall"] == ["F-7", "K-7"]
    assert all(key.startswith("piece.vault.") for key in vault)
