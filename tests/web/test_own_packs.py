"""A GM's own packs, in the data folder. One may be a stranger's."""

import os
import re
import shutil
from typing import get_args

import pytest

from campaigns.models import Campaign
from scripts_engine.pack import Style
from tests.table import Table, text
from tests.web.own_packs import install_ferry, rewrite

MARKUP = "<script>alert(1)</script><x-pack onload=x>"
FACES = [
    "label",
    "title",
    "text",
    "blurb",
    "box",
    "players",
    "status",
    "question",
    "hint",
    "told",
    "glance",
]


@pytest.fixture
def ferry(settings, tmp_path):
    return install_ferry(settings, tmp_path)


def test_a_folder_in_the_data_folder_is_on_the_shelf_and_plays(gm, ferry):
    assert "/new/my-ferry/" in gm.get("/").content.decode()
    assert Table.start(gm, "my-ferry", "buy", "wade roll=6").state["ending"] == "across"


def test_a_changed_file_is_read_again(gm, ferry):
    table = Table.start(gm, "my-ferry")
    rewrite(ferry / "day-1.yaml", "Buy one", "Haggle for one")
    assert "Haggle for one" in text(table.get())


def test_a_faulty_pack_is_listed_with_file_line_and_remedy_and_harms_nothing(gm, table, ferry):
    rewrite(ferry / "day-1.yaml", "read: scene-1", "read: scene1")
    shelf = gm.get("/")
    fault = "My Ferry/day-1.yaml:17: There is no passage `scene1`. Did you mean `scene-1`?"
    assert fault in text(shelf)
    assert str(ferry.parent) not in text(shelf)
    assert "/new/darkness/" in shelf.content.decode()
    assert table.play("lost").state["read"] == ["script-11"]


def test_a_slip_is_listed_until_it_is_mended_and_the_pack_plays_meanwhile(gm, ferry):
    rewrite(ferry / "day-2.yaml", "tide == 4", "tide == 44")
    shelf = gm.get("/")
    assert "My Ferry can be played, but it has mistakes." in text(shelf)
    assert "My Ferry/day-2.yaml:9: `tide` can never be 44. It is at most 4." in text(shelf)
    assert "/new/my-ferry/" in shelf.content.decode()
    assert Table.start(gm, "my-ferry", "buy", "wade roll=6").state["ending"] == "across"
    rewrite(ferry / "day-2.yaml", "tide == 44", "tide == 4")
    assert "Packs with errors" not in text(gm.get("/"))


def test_a_campaign_waits_unchanged_while_its_pack_is_faulty(gm, ferry):
    table = Table.start(gm, "my-ferry", "buy")
    before = table.state
    (ferry / "slip.yaml").write_text("trakcs: {}")
    assert "slip.yaml:1" in text(table.get())
    assert table.send("wade roll=6").status_code == 422
    (ferry / "slip.yaml").unlink()
    assert table.state == before


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"#" * 1_000_001, "over 1,000,000 bytes"),
        (b"data: {a: " + b"[" * 50 + b"]" * 50 + b"}", "nested over 30 deep"),
        ("names: {a: é}".encode("utf-16"), "Save it as UTF-8"),
        (b"tracks: {tide: {}}", "also declared at more.yaml:1"),
    ],
    ids=["huge", "deep", "UTF-16", "twice"],
)
def test_a_file_that_cannot_be_used_is_named_on_the_shelf(gm, ferry, content, problem):
    (ferry / "more.yaml").write_bytes(content)
    assert problem in text(gm.get("/"))


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("Darkness", "Another pack has this folder's name."),
        ("my-ferry", "Another pack has this folder's name."),
        ("!!!", "This folder's name has no letter or digit."),
    ],
)
def test_a_folder_cannot_take_another_games_place(gm, ferry, name, problem):
    shutil.copytree(ferry, ferry.with_name(name))
    assert f"{name}/pack.yaml:1: {problem}" in text(gm.get("/"))
    assert Table.start(gm).state["at"] == "scenario-1"


def test_a_folder_whose_name_is_not_utf_8_does_not_break_the_shelf(gm, ferry):
    (ferry.parent / os.fsdecode(b"caf\xe9")).mkdir()
    assert "caf/pack.yaml:1: A pack has 1 to 100 YAML files" in text(gm.get("/"))


def test_a_move_that_loops_is_not_saved_and_the_game_goes_on(gm, ferry):
    rewrite(ferry / "day-2.yaml", "    - goto: marsh", "    - goto: check-tide")
    table = Table.start(gm, "my-ferry")
    before, response = table.state, table.send("buy")
    assert response.status_code == 422
    assert re.search(r"day-2.yaml:\d+: The pack takes too many steps here", text(response))
    assert table.state == before


def test_a_set_up_that_loops_starts_no_campaign(gm, ferry):
    rewrite(ferry / "day-2.yaml", "    - goto: marsh", "    - goto: check-tide")
    rewrite(ferry / "pack.yaml", "start: market", "start: check-tide")
    response = gm.post("/new/my-ferry/")
    assert (response.status_code, Campaign.objects.count()) == (422, 0)
    assert "may be looping" in text(response)


def test_a_page_that_runs_away_names_its_line_and_spares_the_shelf(gm, ferry):
    table = Table.start(gm, "my-ferry")
    rewrite(ferry / "day-1.yaml", "Shopping", "'{[1 for a in range(999) for b in range(999)]}'")
    for page in (table.get(), gm.get("/")):
        assert "day-1.yaml:4: The pack takes too many steps here" in text(page)


def test_nothing_outside_the_folder_is_read_or_served(gm, ferry, tmp_path):
    (secret := tmp_path / "secret").write_text("hunter2: 1")
    (ferry / "cover.svg").symlink_to(secret)
    assert gm.get("/covers/my-ferry/").status_code == 404
    (ferry / "more.yaml").symlink_to(secret)
    shelf = text(gm.get("/"))
    assert "more.yaml:1: This is not a file in the pack." in shelf
    assert "hunter2" not in shelf


def test_markup_in_any_text_stays_text_on_every_page(gm, ferry):
    for path in ferry.glob("*.yaml"):
        marked = re.sub(rf"\b({'|'.join(FACES)}): ", rf"\1: {MARKUP}", path.read_text("utf-8"))
        path.write_text(marked, "utf-8")
    table = Table.start(gm, "my-ferry", "buy", "wade roll=1")
    own = [
        "",
        "resume/",
        "history/",
        "history/print/",
        "map/",
        "sheet/",
        "facts/",
        "entries/2/",
    ]
    new = ["/new/my-ferry/", "/new/my-ferry/sheet/", "/new/my-ferry/from/day-2/?title=A"]
    for url in ["/", *new, *(table.url + path for path in own)]:
        page = gm.get(url).content.decode()
        assert "&lt;x-pack" in page, url
        assert "<x-pack" not in page, url


def test_markup_in_a_fault_stays_text(gm, ferry):
    (ferry / "more.yaml").write_text(f"{MARKUP}: 1")
    shelf = gm.get("/").content.decode()
    assert "&lt;x-pack" in shelf
    assert "<x-pack" not in shelf


def test_an_icon_or_topic_that_loremark_lacks_breaks_no_page(gm, ferry):
    rewrite(ferry / "pack.yaml", "icon: wave", "icon: kraken\n  topics: [tides]")
    rewrite(ferry / "day-2.yaml", "style: goals", "style: rules\n    topics: [tides]")
    table = Table.start(gm, "my-ferry", "leave")
    assert [table.get(path).status_code for path in ("", "rules/")] == [200, 200]


PURSE = """\
about: {title: Purse}
setup: {start: play}
tracks: {gold: {}}
parts: {all-day: {label: All day}}
moves: [{name: earn, at: all, label: Earn, do: [add: gold]}]
stops: {play: {at: all-day, PART: '{10 // gold}'}}
"""
FAULTY = "'{1 // 0}'"
FAULTY_PARTS = {
    **{
        style: f"notes: {{odd: {{at: all, style: {style}, items: [{FAULTY}]}}}}"
        for style in get_args(Style)
    },
    "a drawer": f"notes: {{odd: {{at: all, drawer: More, text: {FAULTY}}}}}",
    "a counter": f"tracks: {{odd: {{label: Odd, mark: true, lasts: battle, hint: {FAULTY}}}}}",
    "a track": f"tracks: {{odd: {{label: Odd, hint: {FAULTY}}}}}",
    "a seat's track": f"tracks: {{odd: {{label: Odd, per: seat, hint: {FAULTY}}}}}",
}


@pytest.mark.parametrize("part", FAULTY_PARTS)
def test_a_fault_in_a_part_of_the_table_is_named_and_not_passed_over(gm, ferry, part):
    """Parts are worked out as they are drawn, and a template's `and` or `not` hides any error."""
    rewrite(ferry / "pack.yaml", "  start: market", "  start: market\n  seats: [red, blue]")
    table = Table.start(gm, "my-ferry")
    (ferry / "odd.yaml").write_text(FAULTY_PARTS[part])
    assert "odd.yaml:1: This cannot be evaluated" in text(table.get())


@pytest.mark.parametrize("part", ["status", "question", "hint"])
def test_a_fault_in_a_stops_own_words_is_named_on_the_table(gm, settings, tmp_path, part):
    settings.DATA_DIR = tmp_path
    folder = tmp_path / "packs" / "purse"
    folder.mkdir(parents=True)
    (folder / "pack.yaml").write_text(PURSE.replace("PART", part))
    page = Table.start(gm, "purse").get(headers={"User-Agent": "Mobi"})
    assert "pack.yaml:6: This cannot be evaluated" in text(page)
