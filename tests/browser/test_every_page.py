"""axe finds nothing, dark or light. At 320 px nothing sticks out and every button is 44 px."""

import pytest
from playwright.sync_api import expect

from campaigns import limits
from campaigns.catalogue import library
from tests import pages
from tests.browser import games
from tests.browser.device import IN_THE_HAND, REFUSED
from tests.browser.looks import UNFOLD, double_the_text, faults, misfits
from tests.server import Server, command, free_port
from tests.web.zips import FERRY, under, zipped

SITE = [*pages.SITE, "/new/time-twist/sheet/"]
FULLEST = ["", "?view=briefing", "?view=campaign", "pack-up/", "resume/", "sheet/"]


def faults_at(device, paths):
    found = {}
    for path in paths:
        assert device.page.goto(path if path[:1] == "/" else device.table + path).ok, path
        found[path] = faults(device.page)
    return {path: each for path, each in found.items() if each}


def test_the_checks_find_what_they_look_for(gm):
    gm.visit("/import/").find("button", "Import").evaluate(
        "(button) => button.style = 'width: 400px; min-height: 0; padding: 0; color: #888'"
    )
    found = " ".join(faults(gm.page))
    for fault in (
        "sideways",
        "sticks out",
        "400 x",
        "dark: color-contrast",
        "light: color-contrast",
    ):
        assert fault in found


def test_the_pages_around_the_campaigns(lone_gm):
    assert faults_at(lone_gm, ["/"]) == {}
    lone_gm.start(games.TERRITORY).visit("/").post(f"{lone_gm.table}delete/", {})
    lone_gm.start(games.DARKNESS)
    assert faults_at(lone_gm, [*SITE, f"/rules/{next(iter(library.topics()))}/"]) == {}


def test_the_pages_of_a_campaign_with_the_longest_title_and_names(gm, device):
    gm.start(f"{games.DARKNESS} title={'W' * limits.TITLE}; won; attack")
    guest = device().join(gm.invite("player"), "W" * limits.NAME).play("lost")
    guest.post(f"{gm.table}entries/2/note/", {"text": "W" * 100})
    guest.post(f"{gm.table}notes/", {"pinned": "W" * 100, "seen:pinned": ""})
    assert faults_at(gm, ["/", "", *pages.CAMPAIGN]) == {}
    assert faults(gm.visit("history/").follow("Edit").page) == []


def test_with_text_at_twice_its_size_nothing_sticks_out(device):
    gm = device(**IN_THE_HAND).sign_in().start(f"{games.DARKNESS}; won; attack")
    paths = [*SITE, "/new/darkness/", *(gm.table + path for path in pages.CAMPAIGN)]
    paths.append(f"{gm.start(games.QUEST_104).table}boards/vault/")
    gm.start(games.fullest("dark-star").moves[:1])  # its box has the longest word on the shelf
    double_the_text(gm.page)
    found = {}
    for path in paths:
        gm.visit(path).page.evaluate(UNFOLD, True)
        found[path] = misfits(gm.page)
    assert {path: each for path, each in found.items() if each} == {}


def test_the_pages_about_a_guest_a_rule_and_a_repair(gm, device):
    device().join(gm.start(f"{games.DARKNESS}; won; attack").invite("player"), "Pat")
    gm.visit("entries/3/drop/").tap("Accept the repair").visit("share/")
    links = [gm.find("link", name).get_attribute("href") for name in ("Let back in", "Remove Pat")]
    paths = [*links, f"rules/{next(iter(library.topics()))}/", "take-back/", "history/branches/"]
    assert faults_at(gm, paths) == {}

    gm.page.set_viewport_size(IN_THE_HAND["viewport"])
    double_the_text(gm.page)
    assert [misfit for path in paths for misfit in misfits(gm.visit(path).page)] == []


def send_zip(device, files, button):
    chosen = {"name": "raft.zip", "mimeType": "application/zip", "buffer": zipped(files)}
    device.page.set_input_files("[name=file]", chosen)
    return device.tap(button)


def test_a_pack_is_imported_and_a_faulty_one_does_not_replace_it(lone_gm):
    lone_gm.expect_errors(REFUSED)
    assert faults(send_zip(lone_gm.visit("/import/"), under("raft/", FERRY), "Import").page) == []
    lone_gm.visit("/packs/").summary("Replace").click()
    send_zip(lone_gm, {"raft/pack.yaml": b"about: ["}, "Replace")
    expect(lone_gm.find("alert")).to_contain_text("pack.yaml")
    expect(lone_gm.find("button", "Replace")).to_be_visible()
    assert faults(lone_gm.page) == []


def test_a_viewers_pages(gm, device):
    viewer, link = device(), gm.start(games.QUEST_104).invite("viewer")
    viewer.page.goto(link)
    assert faults(viewer.page) == []
    assert faults_at(viewer.join(link, "Viewer"), ["", "boards/vault/"]) == {}


@pytest.mark.parametrize("game", games.GAMES)
def test_the_set_up_the_fullest_table_and_an_ending_of(gm, game):
    pack = library.find(game).pack
    from_paper = [f"/new/{game}/from/{start_point}/" for start_point in list(pack.entries)[-1:]]
    assert faults_at(gm, [f"/new/{game}/", *from_paper]) == {}
    assert faults_at(gm.start(games.fullest(game).moves), FULLEST) == {}
    # Any game ends only by a line of a group's book, which test_book_pages.py has.
    if game != "any-game" and any(stop.ending for stop in pack.stops.values()):
        assert faults(gm.start(games.ended(game).moves).page) == []


@pytest.mark.parametrize("game", [games.TERRITORY, games.RIDDLE], ids=["territory", "riddle"])
def test_the_tables_that_are_drawn_differently(gm, game):
    assert faults(gm.start(game).page) == []


def test_a_grid_and_each_step_of_editing_it(gm):
    gm.start(games.with_both_logs_full())
    steps = ["vault/", "vault/?square=D-1&adding", "super-portal/?square=E-9"]
    assert faults_at(gm, [f"boards/{step}" for step in steps]) == {}


def test_the_pages_that_say_no(gm, device):
    gm.start(games.DARKNESS).expect_errors(REFUSED)
    stranger = device()
    stranger.expect_errors(REFUSED)
    assert faults(gm.visit("/import/").tap("Import").page) == []
    assert faults(gm.visit("/campaigns/0/").page) == []
    for path in ("/", "/join/", gm.table):
        assert faults(stranger.visit(path).page) == []
    expect(stranger.join(gm.invite("viewer"), "Sofa").visit("share/").main).to_contain_text(
        "viewer"
    )
    assert faults(stranger.page) == []


def test_the_line_that_says_loremark_is_out_of_reach(gm):
    expect(gm.start(games.DARKNESS).go_offline().trouble).to_contain_text("out of reach")
    assert faults(gm.page) == []


def test_the_pages_for_a_faulty_pack_a_bad_request_and_a_server_error(lone_gm):
    gm = lone_gm.start(games.DARKNESS)
    gm.expect_errors(REFUSED, "status of 500")
    folder = gm.server.data_dir / "packs" / "torn"
    folder.mkdir(parents=True)
    (folder / "pack.yaml").write_text("about: [")
    gm.sql("UPDATE campaigns_campaign SET pack = 'torn'")
    assert faults_at(gm, ["/", ""]) == {}
    expect(gm.main).to_contain_text("pack.yaml")

    gm.sql("DROP TABLE campaigns_fact")
    for path, status in {"/new/torn/": 422, f"/rules/?{'q&' * 2001}": 400, gm.table: 500}.items():
        assert gm.page.goto(path).status == status
        assert faults(gm.page) == []


def choose_password(device, password):
    for field in device.page.get_by_label("New password").all():
        field.fill(password)
    return device.tap("Save")


def test_a_hosts_account_pages(device, tmp_path, settings):
    port = free_port()
    hosted = {"URL": f"http://127.0.0.1:{port}", "SECRET_KEY": "0123456789" * 6, "SIGN_UP": "yes"}
    assert command(tmp_path, "migrate", **hosted).returncode == 0
    with Server(tmp_path, port=port, **hosted) as server:
        keeper, stranger = device(server), device(server)
        assert faults_at(keeper, ["/sign-in/", "/sign-up/"]) == {}

        link = command(tmp_path, "account", "keeper", **hosted).stdout.split()[-1]
        keeper.page.goto(link)
        assert faults(keeper.page) == []
        expect(choose_password(keeper, "short").main).to_contain_text("too short")
        assert faults(keeper.page) == []
        assert faults_at(choose_password(keeper, "a long ferry 1908"), ["/", "/password/"]) == {}

        stranger.expect_errors(REFUSED)
        stranger.visit("/sign-in/").find("textbox", "name").fill("keeper")
        for _ in range(settings.AXES_FAILURE_LIMIT):
            stranger.page.get_by_label("Password").fill("a wrong guess")
            assert faults(stranger.tap("Sign in").page) == []
        expect(stranger.title).to_have_text("Too many tries")
