"""Whatever is given to Import becomes a whole campaign, or gets a plain reason."""

import codecs
import io
import json
import textwrap
import tracemalloc

import pytest
from django.contrib.auth.models import User

from campaigns import limits
from campaigns.transfer import rebuilding, slicing
from scripts_engine import Refused
from tests.table import Table, text
from tests.web.files import (
    exported,
    from_code,
    from_file,
    packed,
    paste,
    refusal,
    save_code,
    standing,
    unpacked,
    upload,
    well_worn,
)
from tests.web.own_packs import install_ferry, rewrite


@pytest.fixture
def file(gm):
    return exported(well_worn(gm))


@pytest.fixture
def code(table):
    return save_code(table)


@pytest.mark.parametrize(
    "saved",
    [
        lambda typed: typed.encode("utf-8-sig"),
        lambda typed: typed.encode("utf-16"),
        lambda typed: codecs.BOM_UTF16_BE + typed.encode("utf-16-be"),
        lambda typed: typed.encode("utf-16-le"),
        lambda typed: typed.replace("\n", "\r\n").encode(),
    ],
    ids=["byte-order mark", "UTF-16", "UTF-16 big-endian", "UTF-16 unmarked", "CRLF"],
)
def test_how_an_editor_saved_the_file_makes_no_difference(gm, file, saved):
    opened = json.dumps(json.loads(file), indent=2, ensure_ascii=False)
    assert exported(from_file(gm, saved(opened))) == file


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "is empty"),
        (b" \r\n", "is empty"),
        (codecs.BOM_UTF8, "is empty"),
        (b"\x89PNG\r\n\x1a\n", "not a Loremark export"),
        (b'{"name": "another app"}', "not a Loremark export"),
        (b"[]", "not a Loremark export"),
        (b"[" * 100_000, "not a Loremark export"),
        (b"SQLite format 3\0...", "loremark restore"),
    ],
    ids=lambda each: repr(each)[:24],
)
def test_an_empty_or_foreign_file_is_refused(gm, content, reason):
    assert reason in refusal(upload, gm, content)


def test_a_cut_file_is_refused(gm, file):
    for length in (1, 40, len(file) // 2, len(file) - 2):
        assert "cut short" in refusal(upload, gm, file[:length])


def test_an_oversized_file_is_refused(gm, file, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000_000)
    from_file(gm, file.ljust(1_000_000))
    assert "over the limit of 1 MB" in refusal(upload, gm, file.ljust(1_000_001))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"version": 4, "journal": "in a new shape"}, "newer Loremark"),
        ({"pack": "chess"}, "“chess” is not installed"),
        ({"pack": "darkness"}, "a point that this game does not have"),
        ({"head": 7}, "damaged"),
        ({"title": " "}, "damaged, at title"),
        ({"pinned": "a\0b"}, "not a Loremark export"),
        ({"pinned": "\ud800"}, "not a Loremark export"),
        ({"owner": 1}, "damaged, at owner"),
    ],
    ids=ascii,
)
def test_a_file_that_does_not_fit_is_refused(gm, file, fields, reason):
    assert reason in refusal(upload, gm, json.dumps(json.loads(file) | fields).encode())


@pytest.mark.parametrize(
    ("number", "key", "value", "reason"),
    [
        (6, "track.tide", 5, "Tide cannot have that value"),
        (6, "track.tide", "2", "damaged, at journal.5"),
        (6, "seats", ["late"], "damaged, at journal.5"),
        (1, "stop", "nowhere", "a point that this game does not have"),
    ],
)
def test_facts_are_checked_against_the_pack(gm, file, number, key, value, reason):
    document = json.loads(file)
    document["journal"][number - 1]["changes"][key] = {"after": value, "source": ""}
    assert reason in refusal(upload, gm, json.dumps(document).encode())


def test_a_past_that_undo_could_not_show_is_refused(gm):
    table = Table.start(gm, "deadly-alliance explorers=a,b,c,d trusting-at=7")
    table.post("facts/track.trust/", {"track.trust": "2", "reason": "Miscounted"})
    document = json.loads(exported(table))
    start, correction = (entry["changes"] for entry in document["journal"])
    for key in [key for key in start if key.startswith("value.")]:
        correction[key], start[key] = start[key], {"after": "nonsense", "source": ""}
    assert "history do not fit" in refusal(upload, gm, json.dumps(document).encode())


def test_saves_from_before_a_fix_to_the_pack_still_open(gm, settings, tmp_path):
    folder = install_ferry(settings, tmp_path)
    table = Table.start(gm, "my-ferry purse=5", "buy")
    export, code = json.loads(exported(table)), save_code(table)
    del export["pack_zip"]  # so that it plays by the shelf's pack, as a shipped game's export does
    file = json.dumps(export).encode()
    for path in folder.glob("*.yaml"):
        path.write_text(path.read_text().replace("F1", "L1").replace("marsh", "fen"))
    fixes = "renamed: {F1: L1, marsh: fen}\ntracks:\n  rope: {label: Rope, start: 2}"
    rewrite(folder / "pack.yaml", "tracks:", fixes)
    rewrite(folder / "pack.yaml", "label: Coins, icon", "label: Coins, max: 4, icon")

    by_file, by_code = from_file(gm, file), from_code(gm, code)
    facts = {"sticker.L1": 1, "track.coins": 3, "track.rope": 2, "track.tide": 1}
    assert by_file.facts == by_code.facts == table.facts == facts
    assert by_file.play("undo").facts == {"track.coins": 5, "track.rope": 2, "track.tide": 0}


def test_a_files_text_stays_text(gm, file):
    document, attack = json.loads(file), "<script>alert(1)</script>"
    document |= {"title": attack, "pinned": attack, "to_enter": [attack]}
    for entry in document["journal"]:
        entry |= {"told": attack, "author": attack, "todo": [attack]}
        for reading in entry.get("readings", []):
            reading |= dict.fromkeys(("label", "title", "text", "because"), attack)
    table = from_file(gm, json.dumps(document).encode())
    for path in ("", "resume/", "history/", "map/", "sheet/", "entries/3/"):
        page = table.get(path).content
        assert b"&lt;script&gt;" in page
        assert b"<script>alert" not in page


def test_import_takes_one_thing_at_a_time(gm, code):
    assert "Choose a file" in refusal(paste, gm, " ")
    with io.BytesIO(b"{}") as some_file:
        assert "not both" in refusal(gm.post, "/import/", {"code": code, "file": some_file})


@pytest.mark.parametrize(
    "pasted",
    [
        str.lower,
        lambda code: f"\ufeff  {code}\n",
        lambda code: "\r\n".join(textwrap.wrap(code, 20)),
        lambda code: " ".join(textwrap.wrap(code, 4)),
        lambda code: "\u200b".join(textwrap.wrap(code, 30)),
    ],
    ids=["small letters", "padded", "line breaks", "spaces", "unseen breaks"],
)
def test_how_a_code_was_pasted_makes_no_difference(other_gm, table, code, pasted):
    assert standing(from_code(other_gm, pasted(code))) == standing(table)


def test_a_code_resumes_under_its_title_and_opens_nothing_else(other_gm, table, code):
    resumed = from_code(other_gm, code)
    assert resumed.campaign.title == table.campaign.title
    assert set(unpacked(code)) == {"pack", "title", "facts"}
    assert table.seen_by(other_gm).get().status_code == 404
    assert "nothing to undo" in text(resumed.send("undo"))


def test_a_code_says_that_the_pinned_note_is_on_the_paper(gm, code):
    assert "copy any pinned note from it" in text(from_code(gm, code).get())


def test_a_starting_piece_that_has_gone_stays_gone(gm):
    table = Table.start(gm, "time-twist influence=5")
    table.post("facts/piece.vault.tome/", {"piece.vault.tome": "", "reason": "Taken"})
    assert "piece.vault.tome" not in table.facts
    assert from_code(gm, save_code(table)).facts == table.facts


def test_a_cut_or_mistyped_code_is_refused_and_stays_in_its_box(gm, code):
    slips = [code[:n] + "AB"[code[n] == "A"] + code[n + 1 :] for n in range(11, len(code) - 1, 17)]
    for wrong in (code[:11], code[:-1], code[:-8], code[:60] + "!" + code[61:], *slips):
        said = refusal(paste, gm, wrong)
        assert "cut short or mistyped" in said
        assert wrong in said


def test_other_text_is_refused(gm, code):
    assert "not a save code" in refusal(paste, gm, "https://example.com/")
    assert "newer Loremark" in refusal(paste, gm, code.replace("-3-", "-4-"))
    assert "too long" in refusal(paste, gm, code.ljust(limits.SAVE_CODE_CHARACTERS + 1, "A"))
    assert "not installed" in refusal(paste, gm, packed(unpacked(code) | {"pack": "chess"}))


def test_a_zip_bomb_is_refused_without_being_unpacked(gm):
    bomb = packed(b" " * 12_000_000)
    assert "unpacks to more" in refusal(paste, gm, bomb)
    tracemalloc.start()
    paste(gm, bomb)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3_000_000


@pytest.mark.parametrize(
    ("journal", "reason"),
    [
        ([{}] * 50_000, "damaged, at journal.0"),
        ([{}] * 300_000, "more than a campaign can"),
        ([{"readings": [0] * 100_000}], "damaged, at journal.0"),
    ],
    ids=["many faults", "too many entries", "many faults in one entry"],
)
def test_a_damaged_file_is_refused_in_little_memory(gm, file, journal, reason):
    content = json.dumps(json.loads(file) | {"journal": journal}).encode()
    owner = User.objects.get()
    tracemalloc.start()
    with pytest.raises(Refused, match=reason):
        rebuilding.import_file(owner, content)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20_000_000


def test_a_file_longer_than_the_readers_window_and_in_any_order_imports(gm, file, monkeypatch):
    monkeypatch.setattr(slicing, "WINDOW_CHARACTERS", 2_000)
    content = json.dumps(json.loads(file), indent=1, sort_keys=True).encode()
    assert len(content) > 2 * slicing.WINDOW_CHARACTERS
    assert exported(from_file(gm, content)) == file
    line = content[:-50].count(b"\n") + 1
    assert f"at line {line}." in refusal(upload, gm, content[:-50])


def test_a_line_with_one_uid_twice_is_refused(gm, file):
    document = json.loads(file)
    document["journal"][2]["uid"] = document["journal"][0]["uid"]
    assert "damaged, at journal.2.uid" in refusal(upload, gm, json.dumps(document).encode())
