"""A page is in its device's language, and a journal is in its campaign's."""

import json
import re

import polib
import pytest
from django.test import Client
from django.utils import translation
from django.utils.translation import gettext, trans_real

from campaigns import languages
from campaigns.catalogue import library, starters, translations
from campaigns.models import Campaign
from campaigns.saves.position import Position
from scripts_engine.facts import definitions
from scripts_engine.translation import messages_in
from tests.table import DARKNESS, Table, markup, text
from tests.web.conftest import joined, signed_in
from tests.web.files import exported, from_code, from_file, save_code

PACK = """
about: {title: The Gate, blurb: Get through the gate}
setup: {start: gate}
tracks:
  gold: {label: Gold, max: 20, mark: true}
parts:
  part-1: {label: Part 1}
stops:
  gate: {at: part-1, status: Waiting}
moves:
  - {name: dig, at: all, label: Dig, do: [{add: gold}]}
"""
GERMAN = {"The Gate": "Das Tor", "Get through the gate": "Durch das Tor", "Dig": "Graben"}


def speaking(client, language):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return client


def page_language(response):
    return re.search(r'<html lang="(.*?)"', markup(response))[1]


def in_language(language, message):
    with languages.speaking(language):
        return gettext(message)


def write_po(folder, words):
    path = translations.update_file(messages_in(library.read_pack(folder)), folder, "de")
    po = polib.pofile(path)
    for entry in po:
        entry.msgstr = words.get(entry.msgid, "")
    po.save()


@pytest.fixture
def folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    folder = tmp_path / "packs" / "gate"
    folder.mkdir(parents=True)
    (folder / "pack.yaml").write_text(PACK, encoding="utf-8")
    write_po(folder, GERMAN)
    return folder


@pytest.fixture
def german(gm, folder):
    return Table.start(speaking(gm, "de"), "gate")


@pytest.fixture
def tagged(monkeypatch):
    """Ends each of Loremark's sentences with its language, whatever the catalogues hold."""
    library.games()  # loaded without tags, since later tests share them
    for name in ("gettext", "ngettext"):
        real = getattr(trans_real, name)
        monkeypatch.setattr(
            translation._trans,
            name,
            lambda *given, real=real: f"{real(*given)}⟨{languages.active()}⟩",
        )


def tags(words):
    return set(re.findall("⟨(..)⟩", words))


def stored_words(table):
    campaign = table.campaign
    repairs = list(campaign.repairs.values_list("summary", "left"))
    everything = [json.loads(exported(table)), repairs, campaign.recent_moves]
    return json.dumps(everything, ensure_ascii=False)


@pytest.mark.parametrize(
    ("asked", "shown"),
    [("de-AT,en;q=0.5", "de"), ("it,pl;q=0.8", "pl"), ("en-US,fr", "en"), ("it", "en"), ("", "en")],
)
def test_a_page_follows_the_browser(gm, asked, shown):
    response = speaking(gm, asked).get("/")
    assert page_language(response) == shown
    assert in_language(shown, "Start a campaign") in text(response)
    assert "Accept-Language" in response["Vary"]


def test_settings_overrules_the_browser_on_one_device(table, player):
    speaking(table.client, "fr")
    table.post("settings/", {"setting": "language", "value": "pl"})
    assert page_language(table.get()) == "pl"
    assert page_language(table.seen_by(player).get()) == "en"
    assert '<bdi lang="de">Deutsch</bdi>' in markup(table.get("settings/"))
    table.post("settings/", {"setting": "language", "value": "automatic"})
    assert page_language(table.get()) == "fr"


@pytest.mark.parametrize(
    ("device", "chosen", "language"),
    [("de", "", "de"), ("pl", "", "en"), ("de", "en", "en"), ("pl", "de", "de")],
)
def test_a_campaign_starts_in_a_language_that_its_game_has(gm, folder, device, chosen, language):
    table = Table.at(gm, speaking(gm, device).post("/new/gate/", {"_language": chosen}))
    assert table.campaign.language == language
    assert table.campaign.title == {"de": "Das Tor", "en": "The Gate"}[language]
    assert table.campaign.live_branch.get().answers == {}


def test_my_campaigns_shows_a_game_in_the_devices_language_and_lists_its_others(gm, folder):
    box = re.search('(?s)href="/new/gate/".*?</a>', markup(speaking(gm, "de").get("/")))[0]
    assert "Durch das Tor" in box
    assert re.findall(r'<span lang="(\w+)"', box) == ["en", "de"]
    assert "Get through the gate" in text(speaking(gm, "pl").get("/"))


def test_a_german_phone_and_a_polish_one_play_at_one_table(gm):
    german = Table.start(speaking(gm, "de"), DARKNESS)
    polish = german.seen_by(speaking(joined(german.campaign.player_key, "Ola"), "pl"))
    assert german.campaign.language == "de"
    for phone, language in ((german, "de"), (polish, "pl")):
        page, refused = phone.get(), phone.send("undo")
        assert page_language(page) == language
        for label in ("History", "Settings", "Search"):
            assert in_language(language, label) in text(page)
        refusal = "There is nothing to undo: this is where the campaign starts."
        assert in_language(language, refusal) in text(refused)
    assert ' lang="de"' in markup(polish.get())


def test_the_journal_is_in_the_campaigns_language_whoever_plays(tagged, german):
    speaking(german.client, "pl")
    german.play("dig", "dig", "undo", "redo")
    german.post("mark/", {"key": "track.gold", "by": "2"})
    german.post("fields/", {"label": "Food", "kind": "counter"})
    german.post("facts/", {"track.gold": "9", "reason": "Miscounted"})
    assert german.post("entries/2/drop/").status_code == 302
    assert set(german.campaign.live_branch.values_list("kind", flat=True)) >= {"move", "mark"}
    assert "Graben" in stored_words(german)
    assert tags(stored_words(german)) == {"de"}


def test_a_refusal_and_a_notice_are_in_the_devices_language(tagged, german):
    german.play("dig", "undo")
    speaking(german.client, "pl")
    refused = german.send("fly")
    assert refused.status_code == 422
    assert tags(refused.context["failure"].message) == {"pl"}
    notice = in_language("pl", "Undone: %(step)s") % {"step": "Graben"}
    assert notice in text(german.get())


def test_an_export_a_save_code_and_a_copy_keep_the_language(german):
    gm = speaking(german.client, "fr")
    assert from_file(gm, exported(german)).campaign.language == "de"
    assert from_code(gm, save_code(german)).campaign.language == "de"
    assert Table.at(gm, german.post("copy/")).campaign.language == "de"


def test_an_export_keeps_its_translation_where_the_pack_lacks_it(german, folder):
    content = exported(german)
    (folder / "de.po").unlink()
    other = signed_in("Other")
    imported = from_file(other, content).play("dig")
    assert "Graben" in imported.campaign.live_branch.last().summary
    assert from_file(other, content).campaign.pack == imported.campaign.pack


@pytest.mark.parametrize("language", languages.LANGUAGES)
def test_any_game_and_the_sample_have_every_language(gm, language):
    fields = {"starter": "rival-sides", "scenario": "1"}
    table = Table.at(gm, speaking(gm, language).post("/new/any-game/", fields))
    labels = {field.label for field in definitions(Position.load(table.campaign).state).values()}
    assert labels == {each.label for each in starters.in_language(language)["rival-sides"].fields}
    assert gm.post("/example/").status_code == 302
    assert set(Campaign.objects.values_list("language", flat=True)) == {language}


def test_a_starter_is_translated_with_the_lines_that_repeat_its_words(monkeypatch):
    po = 'msgid "Mood"\nmsgstr "Laune"\n\nmsgid "Calm"\nmsgstr "Ruhig"\n'
    monkeypatch.setitem(library.find(library.ANY_GAME).po_files, "de.po", po.encode())
    field = {"id": "mood", "label": "Mood", "kind": "choice", "options": ["Calm", "Wild"]}
    given = {"format": "loremark-layout", "version": 2, "fields": [field]}
    given["after_scenario"] = [{"set": "mood", "to": "Calm"}]
    layout = starters.translated(starters.Layout.model_validate(given), "de")
    assert (layout.fields[0].label, layout.fields[0].options) == ("Laune", ["Ruhig", "Wild"])
    assert "Ruhig" in layout.after_scenario[0].model_dump_json()


def test_a_stranger_is_turned_away_in_their_language():
    assert page_language(speaking(Client(), "es").get("/campaigns/1/")) == "es"


@pytest.mark.parametrize("path", ["", "?view=campaign", "map/", "sheet/", "facts/track.nightfall/"])
def test_a_drawing_has_no_decimal_commas(gm, path):
    def numbers(language):
        speaking(gm, language)
        return re.findall(r'\s[\w-]+="[-0-9][-0-9.,% ]*"', markup(table.get(path)))

    table = Table.start(gm, DARKNESS)
    assert numbers("de") == numbers("en")


@pytest.fixture
def laptop(folder):
    return Table.start(speaking(signed_in("GM"), "de"), "gate", "dig")


def test_a_laptops_gm_is_named_in_the_readers_language(laptop):
    laptop.post("entries/2/note/", {"text": "Ein Loch"})
    for path in ("facts/track.gold/", "entries/2/", "history/?taps=1", "search/?q=Loch"):
        page = text(laptop.get(path))
        assert "Spielleitung" in page
        assert not re.search(r"\bGM\b", page)


def test_a_guest_cannot_take_the_name_under_which_the_gm_is_shown(laptop):
    guest = speaking(Client(), "de")
    guest.get("/join/", {"key": laptop.campaign.player_key})
    assert guest.post("/join/", {"name": "spielleitung"}).status_code == 422


def test_a_ticked_blank_is_shown_in_the_readers_language(gm, folder):
    blanks = "blanks:\n  lamp: {label: Lampe, at: all, tick: true}\n"
    (folder / "pack.yaml").write_text(PACK + blanks, encoding="utf-8")
    table = Table.start(speaking(gm, "de"), "gate")
    [cell] = table.get("notes/").context["spaces"][0].cells
    table.post("notes/", {f"seen:{cell.key}": "", cell.key: "Yes"})
    for path in ("resume/", "?view=briefing"):
        assert "Lampe Ja" in text(table.get(path))
