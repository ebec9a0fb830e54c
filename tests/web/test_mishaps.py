"""What can befall a request from outside: an emptied bin, a swapped pack, a full disk."""

import errno
import sqlite3
from contextlib import contextmanager

import pytest
from django.core.files.uploadhandler import MemoryFileUploadHandler
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from campaigns.catalogue import library
from campaigns.models import Campaign
from campaigns.writes import shelf
from tests.table import Table, text
from tests.web.files import exported, save_code, upload
from tests.web.own_packs import install_ferry, rewrite
from tests.web.playing import HTMX
from tests.web.racing import on_another_device

CHANGES = {
    "move/": {"move": "dig"},
    "move/?board=camp": {"move": "dig"},
    "undo/": {},
    "entries/1/note/": {"text": "Hello"},
    "entries/1/rewind/": {},
    "notes/": {"pinned": "Box B", "seen:pinned": ""},
    "facts/track.gold/": {"track.gold": "7", "reason": "Found"},
    "manage/": {"title": "Mondays"},
    "copy/": {},
}


@contextmanager
def bin_emptied(campaign, after_query):
    """Another device deletes the campaign just after that query, unless it is locked."""
    queries = []

    def empty():
        shelf.put_in_bin(campaign)
        shelf.empty_bin(campaign.owner, [campaign.pk])

    def interrupt(execute, sql, params, many, context):
        queries.append(sql)
        result = execute(sql, params, many, context)
        if len(queries) == after_query and not connection.in_atomic_block:
            on_another_device(empty)
        return result

    with connection.execute_wrapper(interrupt):
        yield


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("path", CHANGES)
def test_a_change_that_races_the_emptying_of_the_bin_says_so(gate, gm, path):
    campaign = gate.play("dig").campaign
    fields = CHANGES[path] | {"revision": campaign.revision}
    with bin_emptied(campaign, after_query=3):  # the session, the account and the campaign
        response = gm.post(gate.url + path, fields, headers=HTMX)
    assert response.status_code == 409
    assert "This campaign has been deleted" in text(response)
    assert not Campaign.objects.exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("path", ["", "state.json", "resume/", "history/", "sheet/", "export/"])
def test_a_page_that_races_the_emptying_of_the_bin_is_whole_or_says_so(gate, gm, path):
    with CaptureQueriesContext(connection) as queries:
        gate.get(path)
    for query in range(3, len(queries)):
        table = Table.start(gm, "gate")
        with bin_emptied(table.campaign, query):
            response = table.get(path)
        said = text(response)
        assert response.status_code == 200 or "has been deleted" in said
        assert "cannot be played" not in said


def while_reading(monkeypatch, happen):
    """Has something happen to a pack's folder as each reading of it starts."""
    read_pack = library.read_pack
    library.games()

    def interrupted(folder):
        return happen(folder, read_pack)

    monkeypatch.setattr(library, "read_pack", interrupted)


def test_a_folder_swapped_while_the_shelf_loads_is_read_again(gm, settings, tmp_path, monkeypatch):
    swaps = [tmp_path / "aside"]

    def swap(folder, read_pack):
        if not swaps:
            return read_pack(folder)
        aside = folder.rename(swaps.pop())
        try:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")
        finally:
            rewrite(aside / "pack.yaml", "title: The Last Ferry", "title: The Next Ferry")
            aside.rename(folder)

    while_reading(monkeypatch, swap)
    install_ferry(settings, tmp_path)
    page = text(gm.get("/"))
    assert "The Next Ferry" in page
    assert "Packs with errors" not in page


def test_a_folder_that_keeps_changing_is_named_on_the_shelf(gm, settings, tmp_path, monkeypatch):
    def change(folder, read_pack):
        with (folder / "pack.yaml").open("a") as file:
            file.write("\n")
        return read_pack(folder)

    while_reading(monkeypatch, change)
    install_ferry(settings, tmp_path)
    assert "changed while it was being read" in text(gm.get("/"))
    monkeypatch.undo()
    assert "Packs with errors" not in text(gm.get("/"))


def sqlite_full():
    """SQLite's own error, from a database that may not grow."""
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError) as caught:
        database.execute("CREATE TABLE more (pages)")
    database.close()
    return caught.value


def full_disk():
    def refuse(execute, sql, params, many, context):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            raise OperationalError from sqlite_full()
        return execute(sql, params, many, context)

    return connection.execute_wrapper(refuse)


@pytest.mark.django_db(transaction=True)
def test_every_write_says_that_the_disk_is_full(gate, gm):
    campaign, binned = gate.play("dig").campaign, Table.start(gm, "gate")
    binned.post("delete/")
    gm.get("/")
    changes = CHANGES | {"delete/": {}, "share/replace/": {"role": "player"}}
    writes = [(gate.url + path, fields) for path, fields in changes.items()]
    writes += [("/new/gate/", {}), ("/example/", {}), ("/import/", {"code": save_code(gate)})]
    writes += [("/bin/", {"restore": binned.id}), ("/bin/", {"empty": binned.id})]
    file, before = exported(gate), list(Campaign.objects.values())
    gm.raise_request_exception = False
    with full_disk():
        revision = {"revision": campaign.revision}
        answers = {path: gm.post(path, fields | revision) for path, fields in writes}
        answers["file"] = upload(gm, file)
    for path, response in answers.items():
        assert (path, response.status_code) == (path, 503)
        assert "disk is full" in text(response)
    assert list(Campaign.objects.values()) == before


@pytest.mark.django_db(transaction=True)
def test_a_session_that_cannot_be_stored_says_that_the_disk_is_full(gate, gm):
    gate.post("delete/")  # showing its message changes the session
    with full_disk():
        response = gm.get("/")
    assert response.status_code == 503
    assert "disk is full" in text(response)


def test_an_upload_that_finds_no_room_says_that_the_disk_is_full(gm, monkeypatch):
    def no_room(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(MemoryFileUploadHandler, "receive_data_chunk", no_room)
    gm.raise_request_exception = False
    assert "disk is full" in text(upload(gm, b"{}"))
