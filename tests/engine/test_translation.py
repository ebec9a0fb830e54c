import pytest

from scripts_engine import PackError
from scripts_engine.translation import Catalogue, messages_in, translated, updated_po
from tests.engine.games import Game, load

POLISH = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);"
GAME = """
data: {foes: {rat: {cry: The rat squeaks., id: rat-1}}}
names: {rat: Rat}
tracks: {cards: {label: Cards, start: 6}}
values: {kept: {typed: true}}
lists: {chests: {label: Chests, mark: true, items: [Old chest], states: [Shut, Open]}}
blanks: {squads: {label: Squads, at: camp, rows: [rat], columns: [Models left]}}
derived:
  password: {text: Open sesame}
moves:
  - name: draw
    at: camp
    label: Draw
    do:
      - {add: cards, by: -1}
      - {set: kept, to: = password + ' ' + words('rat')}
      - {if: password == 'Open sesame', say: "Say **{password}**. {foes.rat.cry}"}
      - say: {count: cards, one: One card is left., other: "{cards} cards are left."}
"""
TRANSLATIONS = {
    "Rat": "Szczur",
    "Cards": "Karty",
    "Shut": "Zamknięta",
    "Old chest": "Stara skrzynia",
    "Models left": "Modele",
    "Open sesame": "Sezamie",
    "The rat squeaks.": "Szczur piszczy.",
    "Say **{password}**. {foes.rat.cry}": "{foes.rat.cry} Powiedz **{password}**.",
}
PLURAL = """
msgid "One card is left."
msgid_plural "{cards} cards are left."
msgstr[0] "Jedna karta."
msgstr[1] "{cards} karty."
msgstr[2] "{cards} kart."
"""


def po(translations, more=""):
    entries = [f'msgid "{old}"\nmsgstr "{new}"\n' for old, new in translations.items()]
    return "\n".join([f'msgid ""\nmsgstr "Plural-Forms: {POLISH}\\n"\n', *entries, more])


def in_polish(text):
    game = Game(GAME)
    game.begin(translated(game.pack, "pl", Catalogue("pl.po", text)), "")
    return game


def test_a_translated_pack_speaks_its_language_with_its_own_plurals():
    game = in_polish(po(TRANSLATIONS, PLURAL))
    said = [game.play("draw").said for _ in range(5)]
    assert said[0] == ["Szczur piszczy. Powiedz **Sezamie**.", "5 kart."]
    assert [lines[1] for lines in said[1:]] == ["4 karty.", "3 karty.", "2 karty.", "Jedna karta."]
    cards, chests = game.scene.shared.facts
    assert (cards.label, chests.label) == ("Karty", "Chests")
    assert (chests.items[0].name, chests.items[0].text) == ("Stara skrzynia", "Zamknięta")


def test_a_translation_changes_no_key_branch_or_value():
    english, polish = Game(GAME), in_polish(po(TRANSLATIONS, PLURAL))
    for game in (english, polish):
        game.play("draw").mark("list.chests:old-chest to=Open")
        game.mark("blank.squads:rat:models-left to=3")
    assert polish.state == english.state
    assert polish["value.kept"] == "Open sesame Rat"
    assert polish.scene.spaces[0].cells[0].title == "Squads, Szczur, Modele"


@pytest.mark.parametrize(
    ("original", "translation", "problem"),
    [
        ("Lose {cards}.", "Tracisz {cards + 1}.", "placeholders"),
        ("Lose {cards}.", "Tracisz.", "placeholders"),
        ("Lose 2 cards.", "Tracisz 3 karty.", "numbers"),
        ("Lose **it**.", "Tracisz **to.", "other half"),
        ("Lose it.", " ", "blank"),
    ],
)
def test_a_translation_that_could_change_a_rule_is_a_fault_and_is_left_out(
    original, translation, problem
):
    catalogue = Catalogue("pl.po", po({original: translation}))
    [fault] = catalogue.faults
    assert (fault.where.line, problem in fault.problem) == (4, True)
    assert catalogue.words(original) == original


def test_a_stale_or_fuzzy_translation_shows_in_the_original_language():
    game = in_polish(po({"Card": "Karta"}, '#, fuzzy\nmsgid "Cards"\nmsgstr "Karty"\n'))
    assert game.scene.shared.facts[0].label == "Cards"
    assert game.play("draw").said[1] == "5 cards are left."


@pytest.mark.parametrize("text", [__file__, 'msgid ""\nmsgstr "Plural-Forms: import os\\n"'])
def test_a_file_that_is_not_po_is_refused(text):
    with pytest.raises(PackError, match=r"pl\.po:1"):
        Catalogue("pl.po", text)


def test_updating_a_file_adds_every_message_and_no_id_and_keeps_what_was_translated():
    messages = messages_in(load(GAME))
    assert {*TRANSLATIONS, "Open", "Draw"} <= {message.words for message in messages}
    assert not {"rat", "rat-1"} & {message.words for message in messages}
    text = updated_po("pl.po", po({"Cards": "Karty", "Gone": "Brak"}), messages, [])
    assert '#. tracks.cards.label\nmsgid "Cards"\nmsgstr "Karty"' in text
    assert 'msgstr[2] ""' in text
    assert '#~ msgstr "Brak"' in text
    assert updated_po("pl.po", text, messages, []) == text
