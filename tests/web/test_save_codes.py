"""A code is found in whatever wraps it, and every code that is printed imports."""

import quopri
import textwrap
from random import Random
from urllib.parse import quote

import pytest

from campaigns import limits
from campaigns.transfer import code_letters
from scripts_engine import Refused
from tests.table import Table, text
from tests.web.files import PAGES, from_code, packed, paste, refusal, save_code, standing, unpacked
from tests.web.own_packs import install_ferry, rewrite
from tests.web.sheets import Sheet

CONTENT = Random(1).randbytes(300).hex().encode()
CODE = packed(CONTENT)


def wrapped(code, between):
    return between.join(textwrap.wrap(code, 40))


def with_ones(code, i, el):
    """So many Is and Ls typed as 1."""
    return code[:11] + code[11:].replace("I", "1", i).replace("L", "1", el)


WRAPPINGS = {
    "quotes": lambda code: f"“{code}”",
    "code marks": lambda code: f"```\n{code}\n```",
    "words around": lambda code: f"Loremark is up! Code: {code} see you at 19:10, Zoë",
    "a version in the words": lambda code: f"Loremark 2 plays it too. Loremark 1 - {code}",
    "quoted twice": lambda code: "On Monday, Sam wrote:\n> > " + wrapped(code, "\r\n> > "),
    "soft line breaks": lambda code: wrapped(code, "=\r\n"),
    "soft line breaks, joined": lambda code: wrapped(code, "="),
    "a mail's source": lambda code: quopri.encodestring(
        wrapped(code.replace("-", "–"), " \n").encode()
    ).decode(),
    "a mail's HTML": lambda code: "<p>&gt; " + wrapped(code, "<br>&gt; ") + "</p>",
    "hyphenated": lambda code: wrapped(code, "-\n"),
    "fancy dashes": lambda code: code.replace("-", "‑", 1).replace("-", " — "),
    "minus signs": lambda code: code.replace("-", "−"),
    "no dashes": lambda code: code.replace("-", " "),
    "wide letters": lambda code: "".join(chr(ord(letter) + 0xFEE0) for letter in code),
    "0 for O and 8 for B": lambda code: code.replace("O", "0").replace("B", "8"),
    "1 for I": lambda code: code.replace("I", "1"),
    "1 for L": lambda code: code.lower().replace("l", "1"),
    "1 for a few of both": lambda code: with_ones(code, 5, 5),
    "1 for every I and an L": lambda code: with_ones(code, -1, 1),
    "I for the first version": lambda code: code.replace("-3-", "-I-"),
    "a fragment": lambda code: f"https://loremark.example/import/?a=1#{code}&from=chat",
    "an escaped fragment": lambda code: "https://example.com/#" + quote(wrapped(code, "\n")),
    "a cut one first": lambda code: f"{code[:90]}… sorry, again: {code}",
    "twice": lambda code: f"{code}\n\n> {code}",
}


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_a_code_is_found_in_what_wraps_it(wrapping):
    typed = WRAPPINGS[wrapping](CODE)
    assert typed != CODE
    assert code_letters.read(typed) == CONTENT


def test_a_code_of_any_length_knows_where_it_ends():
    for size in range(20):
        assert code_letters.read(packed(CONTENT[:size]) + " thanks") == CONTENT[:size]


def test_a_mistyped_code_in_a_quoted_mail_resumes_the_game(gm, table):
    typed = save_code(table).translate(str.maketrans("OIB", "018"))
    mail = WRAPPINGS["quoted twice"](typed) + "\n\nSent from my phone"
    assert standing(from_code(gm, mail)) == standing(table)


def test_two_different_codes_are_not_chosen_between(gm, table):
    both = f"{save_code(table)} or {save_code(table.play('lost'))}"
    assert "more than one save code" in refusal(paste, gm, both)


def test_any_text_costs_a_bounded_number_of_guesses(monkeypatch):
    tried = []
    monkeypatch.setattr(code_letters, "_unpack", tried.append)
    with pytest.raises(Refused, match="each is an I or an L"):
        code_letters.read("LOREMARK-1-P1111111111%31 " * 3_000)
    assert len(tried) <= code_letters.MAX_GUESSES
    with pytest.raises(Refused, match="too long"):
        code_letters.read(CODE + " " * limits.PASTED_CHARACTERS)


@pytest.mark.parametrize("limit", ["SAVE_CODE_CHARACTERS", "SAVE_CODE_BYTES"])
def test_past_a_limit_the_sheet_prints_no_code_and_says_to_export(table, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 100)
    sheet = table.get("sheet/")
    assert "Export it as a file" in text(sheet)
    assert b"LOREMARK-" not in sheet.content
    assert b"QR save code" not in sheet.content


def test_an_own_packs_code_imports_after_a_range_was_narrowed(gm, settings, tmp_path):
    folder = install_ferry(settings, tmp_path)
    table = Table.start(gm, "my-ferry purse=5")
    before = save_code(table)
    rewrite(folder / "pack.yaml", "label: Coins, icon", "label: Coins, max: 4, icon")
    assert save_code(table) == before
    resumed = from_code(gm, before)
    assert resumed.facts["track.coins"] == 5
    assert {resumed.get(path).status_code for path in PAGES} == {200}
    resumed.post("facts/track.coins/", {"track.coins": "4", "reason": "The purse is smaller"})
    assert resumed.facts["track.coins"] == 4


def test_a_shipped_packs_facts_stay_in_range_and_no_other_code_is_printed(gm):
    table = Table.start(gm, "last-ferry")
    snapshot = unpacked(save_code(table))
    snapshot["facts"]["track.tide"] = 5
    assert "Tide cannot have that value" in refusal(paste, gm, packed(snapshot))
    table.campaign.facts.filter(key="track.tide").update(value=5)
    assert "does not fit in a save code" in text(table.get("sheet/"))


def test_items_that_were_added_and_removed_weigh_nothing_in_the_code(gm):
    sheet = Sheet.begin(gm)
    key = f"list.{sheet.add('Loot', 'list')}"
    empty = save_code(sheet)
    sheet.mark(key, add=[f"Thing {number}" for number in range(20)])
    for item in [each for each in sheet.facts if each.startswith(f"{key}:")]:
        sheet.mark(item, remove="yes")
    assert save_code(sheet) == empty
