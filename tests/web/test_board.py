import re

import pytest

from tests.table import Table, text
from tests.web.playing import (
    Forms,
    press,
    stored,
)


@pytest.fixture
def table(gm):
    return Table.start(gm, "time-twist")


def vault(table):
    return table.get("boards/vault/")


def tap(page, *buttons):
    for words in buttons:
        page = press(page, f"{words}," if re.fullmatch(r"[A-Z]-\d+", words) else words)
    return page


def place(table, kind, square, **more):
    fields = {"move": "place", "board": "vault", "kind": kind, "square": square, **more}
    return table.post("move/?board=vault", fields)


def test_a_piece_is_added_by_tapping_an_empty_square(table):
    page = tap(vault(table), "E-2", "Altar")
    assert page.wsgi_request.path == f"{table.url}boards/vault/"
    assert 'aria-label="E-2, Altar"' in page.content.decode()
    assert table.facts["piece.vault.altar"] == ["E-2"]


def test_a_piece_is_moved_by_tapping_it_and_then_a_square(table):
    tap(vault(table), "H-1", "E-2")
    assert table.facts["piece.vault.tome"] == ["E-2"]


def test_a_piece_is_removed_and_undo_stays_on_the_board(table):
    page = tap(vault(table), "H-1", "Remove")
    assert "piece.vault.tome" not in table.facts
    assert 'aria-label="H-1, Tome"' in tap(page, "Undo").content.decode()


def test_two_pieces_share_a_square_and_either_can_be_taken(table):
    page = tap(vault(table), "H-1", "Add a piece here", "Altar")
    tap(page, "H-1", "Select Altar instead", "E-2")
    assert (table.facts["piece.vault.tome"], table.facts["piece.vault.altar"]) == (["H-1"], ["E-2"])


@pytest.mark.parametrize("typed", ["unplaced", " ? ", "\N{FULLWIDTH QUESTION MARK}"])
def test_a_piece_with_no_square_asks_for_one(table, typed):
    place(table, "altar", typed)
    assert "Pieces with no square yet" in text(vault(table))
    tap(vault(table), "Altar", "E-2")
    assert table.facts["piece.vault.altar"] == ["E-2"]


def test_a_long_tile_is_drawn_whole_and_keeps_its_shape_when_moved(table):
    page = tap(vault(table), "E-2", "Lava", "E-2", "Choose where it ends", "E-4")
    assert re.findall(r'"(\S+), Lava"', page.content.decode()) == ["E-2", "E-3", "E-4"]
    page = tap(page, "E-3", "G-5")
    assert re.findall(r'"(\S+), Lava"', page.content.decode()) == ["G-5", "G-6", "G-7"]
    assert table.facts["piece.vault.lava"] == ["G-5"]


@pytest.mark.parametrize("to", ["A-5", "E-20"])
def test_a_long_tile_is_not_moved_over_the_edge(table, to):
    place(table, "lava", "E-2", far="D-4")
    before = stored(table)
    response = press(tap(vault(table), "E-2"), "Save", {"to": to})
    assert f"From {to}, the piece’s far end would be off the board" in text(response)
    assert stored(table) == before


@pytest.mark.parametrize("typed", ["h1", "H 1", "h-1", " Ｈ–01\r\n"])
def test_a_square_is_taken_as_people_type_it(table, typed):
    press(vault(table), "Save", {"kind": "altar", "square": typed})
    assert table.facts["piece.vault.altar"] == ["H-1"]


@pytest.mark.parametrize(
    ("kind", "square", "reason"),
    [
        ("altar", "H-21", "H-21 is off the board, which runs from A-1 to Z-20"),
        ("altar", "middle", "“middle” is not a square"),
        ("altar", "", "This needs an answer"),
        ("lava", "J-5", "already holds its limit of 4: Lava"),
        ("wall", "F-7", "F-7 already has that piece"),
    ],
)
def test_a_piece_that_cannot_go_there_is_refused_on_the_board(table, kind, square, reason):
    for column in range(1, 5):
        place(table, "lava", f"J-{column}")
    before = stored(table)
    response = place(table, kind, square)
    assert response.status_code == 422
    assert reason in text(response)
    assert "Key to the pieces" in text(response)
    assert stored(table) == before


def test_a_refused_tap_leaves_the_piece_in_hand(table):
    refused = tap(vault(table), "F-7", "K-7")
    assert refused.status_code == 422
    tap(refused, "E-2")
    assert table.facts["piece.vault.wall"] == ["E-2", "K-7"]


def test_a_tap_on_a_board_that_has_changed_is_shown_the_present_one(table):
    holding = tap(vault(table), "H-1")
    place(table, "altar", "E-2")
    response = tap(holding, "E-3")
    assert response.status_code == 409
    assert 'aria-label="E-2, Altar"' in response.content.decode()
    assert table.facts["piece.vault.tome"] == ["H-1"]


def test_the_palette_has_common_pieces_first_and_no_second_of_a_unique_one(table):
    kinds = [kind for kind, _ in tap(vault(table), "E-2").context["pieces"]]
    assert "tome" not in kinds
    assert kinds.index("lava") < kinds.index("banner-b1")


@pytest.mark.parametrize("query", ["square=Z-99", "square=%00", "square=unplaced&kind=ghost"])
def test_an_address_that_picks_nothing_leaves_the_hand_empty(table, query):
    assert "Done" in text(table.get(f"boards/vault/?{query}"))


def test_a_viewer_sees_the_board_with_nothing_to_tap(table, viewer):
    page = table.seen_by(viewer).get("boards/vault/?square=H-1")
    assert 'aria-label="H-1, Tome"' in page.content.decode()
    assert not [button for form in Forms(page).forms for button in form.buttons]


def test_a_board_that_is_not_yet_in_play_is_not_found(table):
    assert table.get("boards/super-portal/").status_code == 404


def test_a_price_that_cannot_be_paid_is_refused(gm):
    table = Table.start(gm, "world-eater factions=reborn,faceless")
    table.play("choose option=whole-army", "choose option=rush", "hero-killed seat=faceless")
    table.play(*["won seat=reborn"] * 2, "pass", "attack location=7", "pass", "attack location=9")
    before = stored(table.play("pass"))
    response = table.send("attack location=3")
    assert response.status_code == 422
    assert "Not saved. You need 1 Military Power." in text(response)
    assert stored(table) == before
