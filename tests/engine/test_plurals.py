import pytest

from tests.engine.games import Game, fault, load

DECK = """
tracks: {cards: {start: 3}}
moves:
  - name: draw
    at: camp
    label: Draw
    do:
      - {add: cards, by: -1}
      - say:
          - {if: cards == 0, text: The deck is empty.}
          - {count: cards, one: One card is left., other: "{cards} cards are left."}
"""


def test_a_text_has_a_whole_sentence_for_one_and_for_any_other_number():
    game = Game(DECK)
    said = [game.play("draw").said for _ in range(3)]
    assert said == [["2 cards are left."], ["One card is left."], ["The deck is empty."]]


@pytest.mark.parametrize("gone", ["count: cards, ", "one: One card is left., "])
def test_a_plural_needs_its_count_and_both_sentences(gone):
    assert "`count`, `one` and `other`" in fault(load, DECK.replace(gone, "")).remedy


def test_the_names_in_both_sentences_are_checked():
    assert "crads" in fault(load, DECK.replace("{cards} cards", "{crads} cards")).problem
