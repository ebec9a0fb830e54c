from tests.table import text


def test_a_move_is_stored_and_the_page_says_why(table):
    table.play("won")
    assert table.state["read"] == ["script-14", "script-17"]
    assert "Script 17, because" in text(table.get())
