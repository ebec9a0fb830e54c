"""A blank sheet holds all that the from-paper forms ask."""

import re
from random import Random

import pytest

from campaigns.catalogue import library
from scripts_engine import Key
from scripts_engine.authoring import RandomPlayer
from scripts_engine.expressions import plain
from scripts_engine.play import set_up
from scripts_engine.saves import carried
from tests.table import GAMES, text


def lines(client, game):
    """The sheet's lines and headings, in words, with ☐ for each box."""
    html = client.get(f"/new/{game}/sheet/").content.decode().partition("<article")[2]
    html = html.replace('<span class="tick"></span>', "☐").replace("&#x27;", "'")
    found = re.findall(r"(?s)<(li|th|h2)\b[^>]*>(.*?)</\1>", html)
    return [" ".join(re.sub("<.*?>", " ", inner).split()) for _, inner in found]


def space_for(scope, key):
    """A pattern for the line that takes a key's answer."""
    fact = scope.pack.declaration(key)
    if key.family not in ("sticker", "cancelled"):
        return re.escape(fact.label) + ("( ☐|$)" if key.family != "piece" else " .+[.?]$")
    owner = rf"({re.escape(scope.words(key.owner))}|Who has it\?) " if key.owner else ""
    return f"{'☐' * fact.copies}{key.name} {owner}Cancelled:$"


@pytest.mark.parametrize("game", GAMES)
def test_each_question_of_each_form_has_one_space(gm, game):
    pack, sheet = library.find(game).pack, lines(gm, game)
    player = RandomPlayer(pack, Random(0))
    for _ in range(8):
        move, _ = next(iter(player.game(1)))
        scope = set_up(pack, move.answers)
        for key in {key for start_point in pack.entries for key in carried(scope, start_point)}:
            pattern = space_for(scope, Key.parse(key))
            assert len([line for line in sheet if re.match(pattern, line)]) == 1, key
    for argument in pack.setup.args.values():
        if not hasattr(argument, "names"):
            label = plain(argument.label(scope))
            assert len([line for line in sheet if line.startswith(label)]) == 1, label


@pytest.mark.parametrize("game", GAMES)
def test_it_gives_away_no_sticker_and_no_part(gm, game):
    pack, sheet = library.find(game).pack, text(gm.get(f"/new/{game}/sheet/"))
    assert pack.about.title in sheet
    secrets = [sticker.label for sticker in pack.stickers.values()] if pack.entries else []
    secrets += [part.title for part in list(pack.parts.values())[1:] if part.title]
    assert [secret for secret in secrets if secret in sheet.replace(pack.about.title, "")] == []


def test_a_map_has_a_line_for_each_place_and_a_row_for_each_side(gm):
    sheet = lines(gm, "world-eater")
    assert {*map(str, range(1, 11)), "Demons", "Faceless", "☐S1 Who has it? Cancelled:"} <= set(
        sheet
    )


def test_a_piece_that_is_in_one_place_has_a_line_of_its_own(gm):
    assert {"Corpex Aperture", "Lupina Weld"} <= set(lines(gm, "deadly-alliance"))


def test_what_the_set_up_asks_is_not_asked_again(gm):
    sheet = " ".join(lines(gm, "darkness"))
    assert [sheet.lower().count(words) for words in ("faction", "last slot", "b20")] == [1, 1, 1]
