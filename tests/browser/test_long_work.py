"""A GM sees that long work is running."""

from playwright.sync_api import expect


def test_an_import_says_that_it_is_running_until_its_answer_comes(gm):
    gm.page.goto("/import/")
    # An empty answer leaves the page as it is while the server works.
    gm.page.route("**/import/", lambda route: route.fulfill(status=204))
    gm.page.get_by_label("Or paste a save code").fill("LOREMARK-1-")
    gm.page.get_by_role("button", name="Import").click()
    expect(gm.page.locator("form .notice")).to_contain_text("Importing…")
