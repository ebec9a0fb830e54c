"""The words that a GM gives a field are kept as they were meant, and survive its form."""

import html
import json
import re

import pytest

from tests.web.books import upload
from tests.web.sheets import Sheet


@pytest.fixture
def sheet(gm):
    return Sheet.begin(gm)


def layout_of(sheet):
    return json.loads(sheet.get("layout/").content)


def last_field(sheet):
    return layout_of(sheet)["fields"][-1]


@pytest.mark.parametrize("kind", ["choice", "checklist"])
def test_a_fields_words_come_back_whole_from_its_form(sheet, kind):
    words = [
        "Yes, but",
        "1-3",
        "- Minus",
        '"Quoted"',
        "“Curly”",
        'A 6" nail',
        'So "it", is',
        "“A”, b",
        "No",
    ]
    tick = sheet.add("A tick", kind="tick")
    layout = layout_of(sheet) | {"fields": [{"label": "Oracle", "kind": kind, "options": words}]}
    sheet.sent("layout/", upload(json.dumps(layout).encode()))
    [name] = sheet.names - {tick}
    form = sheet.get(f"fields/{name}/").content.decode()
    shown = html.unescape(re.search(r'name="options" value="([^"]*)"', form)[1])
    sheet.sent(f"fields/{name}/", {"label": "Seer", "kind": kind, "options": shown})
    assert last_field(sheet)["options"] == words


def test_quotes_keep_a_comma_in_a_word(sheet):
    sheet.add("Oracle", kind="choice", options='"Yes, and", “No, but” ,1-2, 6" nail')
    assert last_field(sheet)["options"] == ["Yes, and", "No, but", "1-2", '6" nail']


def test_each_languages_quotes_keep_a_comma_too(sheet):
    sheet.add("Oracle", kind="choice", options="„Ja, aber“, „Tak, ale”, « Oui, mais », «Sí, y»")
    assert last_field(sheet)["options"] == ["Ja, aber", "Tak, ale", "Oui, mais", "Sí, y"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("3: -1 Morale", "-1 Morale"),
        ("3 -1 Morale", "-1 Morale"),
        ("3: ...and dusk", "...and dusk"),
        ("3 - Patrol", "Patrol"),
        ("3-Patrol", "Patrol"),
        ("3. Patrol", "Patrol"),
        ("3 Patrol", "Patrol"),
    ],
)
def test_a_marked_number_keeps_all_its_words(sheet, line, words):
    sheet.add("Alarm", events=line)
    assert last_field(sheet)["events"] == [[3, words]]
