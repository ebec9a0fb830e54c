"""A repair, and the browser's Back button."""

from playwright.sync_api import expect


def test_back_after_accepting_a_repair_shows_a_page(siege):
    siege.play("next-turn").visit("entries/2/replace/")
    siege.tap("Ring the bell").tap("Accept")
    revision = siege.state["revision"]
    siege.page.go_back()
    expect(siege.main).to_contain_text("Set aside")
    assert siege.state["revision"] == revision
