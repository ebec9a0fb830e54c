"""A group teaches Loremark an invented game as they play it, and another group is guided by it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.device import IN_THE_HAND
from tests.browser.looks import double_the_text, faults, misfits

CHARACTERS = ("Mara", "Tobin", "Wren", "Osk")
ASKS_FOR_LINES = "What does your book say?"


class Hand:
    """Works a phone by the words on it, and counts the taps. Typing is not counted."""

    def __init__(self, phone):
        self.phone, self.page, self.count = phone, phone.page, 0

    def tap(self, *names):
        """Each name is how a button or a link begins. An open drawer hides the page behind it."""
        for name in names:
            drawer = self.page.locator("#line-drawer")
            within = drawer if drawer.count() else self.page
            begins = re.compile(rf"^{re.escape(name)}(?![\w/])")
            targets = within.get_by_role("button", name=begins)
            self.phone.tap(targets.or_(within.get_by_role("link", name=begins)).first)
            self.count += 1
        return self

    def fill(self, label, text):
        box = self.page.get_by_label(label).last
        self.count += not box.evaluate("(box) => box === document.activeElement")
        box.fill(text)
        return self

    def enter(self, text):
        """Types in the box that has the focus, and taps the button beside it."""
        expect(self.page.locator("[name=typed]")).to_be_focused()
        self.page.keyboard.type(text)
        self.phone.tap(self.page.locator(".typing button"))
        self.count += 1
        return self

    def create(self, name, *, per_seat=False):
        self.fill("ame a new one", name)
        self.page.get_by_label("Each character has their own").set_checked(per_seat)
        return self.tap("Create it")

    def add_under(self, place):
        self.phone.tap(self.page.locator(f'[value$=".{place}"][value^="add:"]'))
        return self

    def experience(self, *numbers):
        for character, number in zip(CHARACTERS, numbers, strict=True):
            self.fill(character, str(number))
        return self

    def start(self, number):
        self.phone.visit()
        return self.tap(f"Scenario {number}", "Start")

    def sees(self, words):
        expect(self.page.locator("main")).to_contain_text(words)
        return self

    def is_not_asked(self):
        expect(self.page.locator("main")).not_to_contain_text(ASKS_FOR_LINES)
        return self

    def number(self, label):
        """Returns what the party's counter of this name holds."""
        fields = self.phone.context.request.get(f"{self.phone.table}layout/").json()["fields"]
        [field_id] = [field["id"] for field in fields if field["label"] == label]
        return self.phone.facts[f"track._{field_id}"]


@pytest.fixture
def gm(device):
    """The GM's phone, in the first scenario of a game with no fields."""
    gm = Hand(device(**IN_THE_HAND).sign_in().visit("/new/any-game/"))
    gm.fill("What is your campaign called?", "The Salt Road")
    gm.page.get_by_label("None of these").check()
    gm.fill("Who are the characters?", ", ".join(CHARACTERS))
    gm.page.get_by_label("Number", exact=True).fill("1")
    gm.tap("Start playing").phone.stay().visit("book/after-scenario/")
    gm.tap("Add a line", "New counter").create("Week").tap("1")
    gm.tap("Add a line", "New counter").create("Experience", per_seat=True).tap("Ask each time")
    gm.tap("Save").phone.visit()
    return gm


def first_evening(gm, player):
    """A loss, and then a win that sets a date. The player enters 1 Gold where the book says 10."""
    gm.tap("End scenario 1", "Lost", "Nothing").experience(1, 1, 1, 1).tap("Save").start(1)
    player.phone.visit()
    player.tap("End scenario 1", "Won", "Add a line", "New counter").create("Gold").tap("1")
    player.tap("Add a line", "Read a section").enter("41")
    gm.phone.mark("track.mara." + experience_field(gm), by=1)
    player.page.reload()
    player.tap("2 later", "Add a line", "Read a section").enter("7").tap("Now")
    player.tap("Add a line", "Unlock a scenario").enter("2").experience(6, 4, 7, 5)
    gm.phone.mark("track.mara." + experience_field(gm), by=1)
    player.phone.in_step()
    player.tap("Save")
    assert gm.phone.facts["track.mara." + experience_field(gm)] == 9
    assert (gm.phone.state["scenarios"], gm.phone.state["due"]) == (
        {"1": "done", "2": "open"},
        ["7"],
    )


def experience_field(gm):
    return next(key for key in gm.phone.facts if key.startswith("track.mara._")).split(".")[-1]


def second_evening(gm, player):
    """The mistake is mended and played again. Then a choice, and a threshold."""
    gm.phone.visit("book/edit/?kind=scenario&number=1")
    gm.tap("Won", "Add 1 to Gold", "10", "Save", "Play it again", "Accept the repair")
    assert gm.number("Gold") == 10
    player.phone.visit()
    player.tap("Read section 7", "This section asks a question")
    player.fill("What is the question?", "Do you pay the toll?").fill(
        "What is the answer?", "Refuse"
    )
    player.tap("Add the answer", "Another answer").fill("What is the answer?", "Pay")
    player.tap("Add the answer", "Add a line", "Gold", "Add", "Subtract", "2", "Save")
    gm.phone.visit("book/edit/?kind=section&number=17")
    gm.tap("Add a condition", "Gold", "15", "Save")
    assert (gm.number("Gold"), gm.phone.state["due"]) == (8, [])


def third_evening(gm, player):
    """An If reaches the threshold, and the date comes."""
    gm.start(2).tap("End scenario 2", "Lost", "Nothing").experience(0, 0, 0, 0).tap("Save")
    player.start(2).tap("End scenario 2", "Won", "Add a line", "If", "Gold", "5")
    player.add_under("then").tap("Gold", "7").add_under("else").tap("Unlock a scenario").enter("3")
    player.sees("Gold goes from 8 to 15.").sees("Section 17 will be ready to read.")
    player.experience(2, 2, 2, 2).tap("Save")
    expect(gm.page.locator("#due")).to_contain_text("Read section 17")
    assert gm.phone.state["due"] == ["17", "41"]
    gm.tap("Read section 41", "Add a line", "End the campaign").enter("The road is open").tap(
        "Save"
    )
    gm.sees("The road is open")


def test_three_evenings_on_two_phones_guide_a_second_group(gm, device):
    player = Hand(device(**IN_THE_HAND).join(gm.phone.invite("player"), "Pat"))
    for evening in (first_evening, second_evening, third_evening):
        evening(gm, player)
    game_file = gm.phone.context.request.get(f"{gm.phone.table}layout/").body()

    second = Hand(device(**IN_THE_HAND).sign_in().visit("/import/"))
    chosen = {"name": "salt-road.json", "mimeType": "application/json", "buffer": game_file}
    second.page.set_input_files("[name=file]", chosen)
    second.tap("Import").phone.stay().play("join name=Ida")
    second.start(1).tap("End scenario 1", "Won").is_not_asked().sees("Gold goes from 0 to 10.")
    second.fill("Ida", "3").tap("Save", "Read section 7").sees("Do you pay the toll?")
    second.tap("Refuse").sees(ASKS_FOR_LINES)
    second.tap("Add a line", "Gold", "Add", "Subtract", "9", "Save")
    second.start(2).tap("End scenario 2", "Won").is_not_asked().fill("Ida", "3").tap("Save")
    assert second.phone.state["scenarios"] == {"1": "done", "2": "done", "3": "open"}


def test_five_new_lines_take_thirty_taps_and_a_known_outcome_four(gm):
    for label, kind in (("Gold", "counter"), ("Deeds", "list"), ("Loot", "list")):
        fields = {"label": label, "kind": kind, "revision": gm.phone.state["revision"]}
        gm.phone.post(f"{gm.phone.table}fields/", fields)
    gm.phone.visit()
    gm.count = 0
    gm.tap("End scenario 1", "Won", "Add a line", "Gold", "10")
    gm.tap("Add a line", "Unlock a scenario").enter("5")
    gm.tap("Add a line", "Close a scenario").enter("3")
    gm.tap("Add a line", "Add to a list", "Deeds").enter("Aldous owes us")
    gm.tap("Add a line", "Read a section").enter("41").tap("2 later")
    gm.experience(6, 4, 7, 5).tap("Save")
    assert gm.count <= 30
    assert (gm.number("Gold"), gm.phone.facts[f"track.wren.{experience_field(gm)}"]) == (10, 7)

    gm.tap("Undo").phone.visit("book/after-scenario/")
    gm.tap("Add a number that you enter", "Remove", "Save").phone.visit()
    gm.count = 0
    gm.tap("End scenario 1", "Won", "Save")
    assert gm.count <= 4
    assert gm.phone.state["scenarios"] == {"1": "done", "3": "closed", "5": "open"}


def test_the_builders_pages_fit_a_small_phone_and_large_text(gm):
    found = faults(gm.tap("End scenario 1", "Won", "Add a line").page)
    found += faults(gm.tap("If", "Week").page)
    found += faults(gm.tap("5").page)
    double_the_text(gm.page)
    found += misfits(gm.add_under("then").tap("Experience").page)
    found += misfits(gm.tap("2").page)
    gm.phone.visit("book/edit/?kind=scenario&number=1")
    found += faults(gm.tap("Won").page)
    assert found == []


def test_typing_outlasts_a_reload_and_save_waits_for_the_network(gm):
    gm.tap("End scenario 1", "Won", "Add a line", "Unlock a scenario")
    gm.page.keyboard.type("17")
    gm.page.reload()
    expect(gm.page.locator("[name=typed]")).to_have_value("17")
    gm.tap("Done").experience(6, 4, 7, 5).page.reload()
    gm.phone.go_offline()
    gm.page.get_by_role("button", name="Save").click()
    expect(gm.page.locator("#trouble")).to_contain_text("Kept to send: Scenario 1")
    gm.phone.go_online()
    expect(gm.page.locator("#open-scenarios")).to_contain_text("Scenario 17")
    assert gm.phone.facts[f"track.wren.{experience_field(gm)}"] == 7
