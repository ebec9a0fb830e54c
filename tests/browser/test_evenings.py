"""Dark Star and Arena in mid-battle, on what a phone's browser really shows."""

from playwright.sync_api import expect

from tests.browser.looks import assert_tray_in_sight

ROUNDS = "next-turn; next-turn; next-turn"
STAR = "dark-star heroes=Zyla,Mok,Ash,Bo act-rounds=1"
TO_THE_COMBAT = f"{ROUNDS}; {ROUNDS}; next-turn; next-turn"


def test_in_an_act_the_first_step_and_the_acting_heros_counter_need_no_scrolling(in_mid_battle):
    page = in_mid_battle(STAR, "next-turn").page
    expect(page.locator("#steps li").first).to_be_in_viewport(ratio=1)
    assert_tray_in_sight(page, ["Mok", "Visions"])


def test_where_nobody_is_acting_a_phone_has_the_first_step_and_its_own_heros_counter(in_mid_battle):
    phone = in_mid_battle(STAR, f"{TO_THE_COMBAT}; initiative seats=mok")
    expect(phone.page.locator("#steps li").first).to_be_in_viewport(ratio=1)
    expect(phone.page.locator(".dock")).to_be_in_viewport(ratio=1)
    phone.post(f"{phone.table}seat/", {"seat": "ash"})
    assert_tray_in_sight(phone.visit().page, ["Ash", "Damage"])


def test_all_six_heroes_and_the_dock_need_no_scrolling(in_mid_battle):
    page = in_mid_battle("arena-match", "hp a1=40").page
    last = page.locator(".fighter").nth(5).bounding_box()
    assert last["y"] + last["height"] <= page.locator(".dock").bounding_box()["y"]
    expect(page.locator(".dock")).to_be_in_viewport(ratio=1)


def test_a_group_that_counts_no_hp_taps_a_heros_name_and_then_a_slot(in_mid_battle):
    phone = in_mid_battle("arena-match", "hp a1=40").follow("Hero 5")
    phone.tap(phone.find("dialog").get_by_role("button", name="20"))
    hero = phone.page.locator("#now .fighter", has_text="Hero 5")
    expect(hero).to_contain_text("3 Chi")
    expect(hero).to_be_in_viewport()
