import re

from playwright.sync_api import expect

from tests.browser import games
from tests.browser.device import REFUSED


def to_the_rules(gm):
    gm.start(games.DARKNESS).summary("Menu").click()
    return gm.follow("Search").follow("Browse the rules")


def test_this_games_topics_come_first(gm):
    expect(to_the_rules(gm).main.get_by_role("heading").first).to_contain_text("this game")


def test_topics_are_found_as_one_types(gm):
    box = gm.visit("/rules/").find("searchbox")
    box.press_sequentially("CAVÁLRY")
    expect(gm.announced).to_have_text(re.compile(r"found \d results?"))
    expect(gm.main.get_by_role("link").first).to_contain_text("cavalry", ignore_case=True)
    expect(box).to_be_focused()

    box.press_sequentially(" zzz")
    expect(gm.announced).to_contain_text("CAVÁLRY zzz")
    expect(gm.main.get_by_role("link")).to_have_count(0)
    expect(gm.trouble).to_be_empty()


def test_a_search_without_javascript_leads_to_a_topic_and_back_to_the_game(device):
    gm = to_the_rules(device(java_script_enabled=False).sign_in())
    gm.find("searchbox").fill("cavalry")
    gm.press("Enter").follow("cavalry").follow("Back to the game")
    expect(gm.find("button", "Next turn")).to_be_visible()


def test_a_search_says_when_it_cannot_be_made(gm):
    gm.visit("/rules/").expect_errors("^htmx:")
    gm.go_offline()
    gm.find("searchbox").fill("banner")
    expect(gm.trouble).to_contain_text("out of reach")
    gm.go_online()
    gm.find("searchbox").fill("banners")
    expect(gm.trouble).to_be_empty()


def test_a_search_after_the_session_has_ended_leads_to_a_whole_sign_in_page(gm):
    gm.visit("/rules/").expect_errors(REFUSED)
    gm.context.clear_cookies()
    gm.find("searchbox").fill("banner")
    expect(gm.page).to_have_url(re.compile("/sign-in/"))


def test_back_from_a_topic_keeps_the_search(gm):
    gm.visit("/rules/").find("searchbox").fill("cavalry")
    expect(gm.page).to_have_url(re.compile(r"\?q=cavalry$"))
    results = gm.main.get_by_role("link").all_inner_texts()
    gm.follow("cavalry").page.go_back()
    expect(gm.find("searchbox")).to_have_value("cavalry")
    assert gm.main.get_by_role("link").all_inner_texts() == results
