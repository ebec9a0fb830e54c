"""The shelf: its cards and pages, and renaming, copying and deleting."""

import json
import re
import shutil
from dataclasses import replace

import pytest

from campaigns.catalogue import library
from campaigns.catalogue.summaries import GameSummary, shipped_summary
from campaigns.display.shelf import PAGE_SIZE
from campaigns.languages import LANGUAGES
from campaigns.models import Campaign, Entry
from tests.table import GAMES, Table, text
from tests.web.files import exported, from_file, refusal, standing, upload, well_worn
from tests.web.own_packs import install_ferry, rewrite


def shelved(client, **query):
    found = re.findall(r"/campaigns/(\d+)/manage/", client.get("/", query).content.decode())
    return [int(each) for each in found]


def last_stand(client, points):
    return Table.start(client, "last-stand", f"gain-vp n={points}", "lost cards=0")


def test_the_shelf_always_offers_the_example_half_played(gm):
    assert "Try a sample campaign" in text(gm.get("/"))
    example = Table.at(gm, gm.post("/example/"))
    assert (example.state["at"], example.state["moves"]) == ("day-2", ["wade"])
    assert "The chandler takes his time" in text(example.get("history/"))
    assert "Try a sample campaign" in text(gm.get("/"))


def test_the_sample_has_a_twin_that_is_an_own_game_half_played(gm):
    sample = Table.at(gm, gm.post("/example/", {"own-game": "yes"}))
    statuses = {"1": "done", "2": "done", "3": "closed", "4": "open", "5": "open", "6": "waiting"}
    assert (sample.state["scenarios"], sample.state["due"]) == (statuses, ["41"])
    assert sample.play("read section=41 outcome=buy").state["scenarios"]["6"] == "open"


def test_every_game_but_the_example_can_be_started(gm):
    offered = re.findall(r'href="/new/([^/]+)/"', gm.get("/").content.decode())
    assert set(offered) == set(GAMES) - {library.EXAMPLE}


def test_a_card_says_where_its_campaign_stands(gm):
    Table.start(gm, "last-ferry title=<i>Tuesdays", "buy")
    assert b"&lt;i&gt;Tuesdays" in gm.get("/").content
    assert re.search("Day 2: The Marsh ?Wading · Tide 1 of 4 · 1 coin", text(gm.get("/")))


def test_each_gm_has_a_shelf_of_their_own(gm, other_gm, table):
    assert (shelved(gm), shelved(other_gm)) == ([table.id], [])


def test_a_guests_shelf_has_their_table_and_nothing_to_start(table, player):
    page = player.get("/").content.decode()
    assert f'href="{table.url}"' in page
    assert "/new/" not in page
    assert "/manage/" not in page


def test_the_shelf_is_paged_with_the_last_played_first(gm):
    oldest, second, *rest = [Table.start(gm, "last-ferry") for _ in range(PAGE_SIZE + 1)]
    oldest.play("leave")
    assert shelved(gm) == [oldest.id, *(table.id for table in reversed(rest))]
    assert shelved(gm, page=2) == [second.id]
    assert "Older campaigns" in text(gm.get("/"))
    assert "Older campaigns" not in text(gm.get("/?page=2"))
    assert "Newer campaigns" in text(gm.get("/?page=99"))


@pytest.mark.parametrize("page", ["0", "-1", "two", "²", "9" * 30])
def test_a_page_that_is_no_number_is_the_first(gm, table, page):
    assert shelved(gm, page=page) == [table.id]


def test_the_best_score_is_of_this_gms_finished_games(gm, other_gm):
    def best():
        return re.findall(r"Your best score: (-?\d+)", text(gm.get("/")))

    last_stand(other_gm, 30)
    assert best() == []
    low, high = last_stand(gm, 5), last_stand(gm, 20)
    scores = [str(table.campaign.score) for table in (low, high)]
    assert high.campaign.score == low.campaign.score + 15
    assert best() == scores[1:]
    file = exported(high)
    high.play("undo")
    assert best() == scores[:1]
    imported = from_file(gm, file)
    assert best() == scores[1:]
    imported.post("delete/")
    assert best() == scores[:1]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (shutil.rmtree, "“my-ferry” is not installed"),
        (lambda folder: rewrite(folder / "day-1.yaml", "stick: F1", "stick: F22"), "day-1.yaml:"),
    ],
    ids=["missing", "faulty"],
)
def test_a_campaign_outlives_its_pack(gm, settings, tmp_path, spoil, reason):
    folder = install_ferry(settings, tmp_path)
    table = Table.start(gm, "my-ferry", "buy")
    before, file = standing(table), exported(table)
    spoil(folder)
    assert shelved(gm) == [table.id]
    assert reason in text(gm.get("/"))
    assert reason in text(table.get())
    spoiled = exported(table)
    assert json.loads(spoiled)["journal"] == json.loads(file)["journal"]
    assert reason in refusal(upload, gm, spoiled)
    assert table.get("manage/").status_code == 200

    shutil.rmtree(folder, ignore_errors=True)
    install_ferry(settings, tmp_path)
    assert standing(table) == before


def test_a_faulty_pack_is_listed_and_harms_no_other(gm, table, settings, tmp_path):
    rewrite(install_ferry(settings, tmp_path) / "day-1.yaml", "stick: F1", "stick: F22")
    page = gm.get("/")
    assert re.search(r"Packs with errors.*My Ferry/day-1.yaml:\d+: .*F22", text(page))
    assert str(tmp_path) not in text(page)
    assert "Resume" in text(page)


def test_renaming_changes_the_title_and_not_the_game(table):
    before = table.state
    assert table.post("manage/", {"title": " Zoë's  war "}).status_code == 302
    assert (table.campaign.title, table.state) == ("Zoë's war", before)


@pytest.mark.parametrize(("title", "reason"), [(" ", "Fill in “Title”"), ("x" * 81, "can have 80")])
def test_a_wrong_title_is_refused_and_stays_in_its_box(table, title, reason):
    before, response = table.campaign.title, table.post("manage/", {"title": title})
    assert reason in text(response)
    assert f'value="{title}"' in response.content.decode()
    assert table.campaign.title == before


def test_a_copy_has_the_same_past_and_a_future_of_its_own(gm):
    original = well_worn(gm)
    file, copy = exported(original), Table.at(gm, original.post("copy/"))
    assert exported(copy).replace(b"What if: ", b"") == file
    assert copy.campaign.title == "What if: The Last Ferry"
    assert copy.play("undo", "wade roll=6").state["ending"] == "across"
    assert exported(original) == file


def test_guests_do_not_follow_into_a_copy(gm, table, player):
    table.seen_by(player).post("entries/1/note/", {"text": "Mine"})
    copy = Table.at(gm, table.post("copy/"))
    assert copy.seen_by(player).get().status_code == 404
    assert copy.campaign.player_key != table.campaign.player_key
    assert copy.campaign.notes.get().guest is None


def test_a_deleted_campaign_waits_in_the_bin(gm, table, player):
    before = table.state
    table.post("delete/")
    assert shelved(gm) == []
    assert table.get().status_code == table.seen_by(player).get().status_code == 404
    assert table.campaign.title in text(gm.get("/bin/"))
    gm.post("/bin/", {"restore": table.id})
    assert table.seen_by(player).state == before


def test_emptying_the_bin_deletes_only_what_it_showed(gm):
    shown, later, kept = (Table.start(gm, "last-ferry") for _ in range(3))
    shown.post("delete/")
    fields = re.findall(r'name="empty" value="(\d+)"', gm.get("/bin/").content.decode())
    later.post("delete/")
    gm.post("/bin/", {"empty": [*fields, kept.id, "x", "9" * 30]})
    assert {campaign.pk for campaign in Campaign.objects.all()} == {later.id, kept.id}
    assert not Entry.objects.filter(campaign=shown.id).exists()


def test_nobody_reaches_into_anothers_bin(other_gm, table):
    table.post("delete/")
    other_gm.post("/bin/", {"restore": table.id, "empty": table.id})
    assert table.campaign.binned
    assert "The bin is empty" in text(other_gm.get("/bin/"))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("folder", library.shipped_folders(), ids=lambda folder: folder.name)
def test_a_shipped_games_about_gives_the_summary_that_its_whole_pack_does(folder, language):
    whole = GameSummary.of(library.find(folder.name), [language]).in_language(language)
    assert shipped_summary(folder, language) == replace(whole, translated={})


def test_the_shelf_and_its_covers_load_only_the_packs_of_its_campaigns(gm, monkeypatch):
    last_stand(gm, 1)
    load, loaded = library._load_shipped, set()
    shipped_summary.cache_clear()
    monkeypatch.setattr(
        library, "_load_shipped", lambda folder: loaded.add(folder.name) or load(folder)
    )
    covers = re.findall(r'src="(/covers/[^"]+)"', gm.get("/").content.decode())
    assert {gm.get(cover).status_code for cover in covers} == {200}
    assert loaded == {"last-stand"}


def test_a_shipped_game_whose_about_has_an_error_is_listed_with_it(tmp_path):
    (tmp_path / "pack.yaml").write_text("about: {title: Tiny, size: vast}")
    [fault] = shipped_summary(tmp_path, "en").faults
    assert "pack.yaml:1: `size`" in fault
