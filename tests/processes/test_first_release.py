"""Loremark, started on a whole database that 1.0.0 made, shows all that it held."""

import html
import json
import shutil
import sqlite3
from contextlib import closing

import psycopg
import pytest

from tests.postgres import Postgres, programs
from tests.processes.visitor import SECRET_KEY, Visitor
from tests.saves import SAVES
from tests.server import Server, command

KEPT = SAVES / "database-0001"
CONTENTS = json.loads((KEPT / "contents.json").read_bytes())
CAMPAIGNS = CONTENTS["campaigns"]


def released_rows(statement):
    address = f"{(KEPT / 'loremark.sqlite3').as_uri()}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as database:
        cursor = database.execute(statement)
        return [column[0] for column in cursor.description], cursor.fetchall()


def load_into(url):
    """Copies the rows as they are, into the tables of 1.0.0."""
    _, own = released_rows("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE TABLE \"camp%'")
    numbered = ["auth_user", *(name for (name,) in own)]
    with psycopg.connect(url, options="-c timezone=UTC") as database:
        for table in ("django_session", *numbered):
            columns, rows = released_rows(f"SELECT * FROM {table}")
            names = ", ".join(f'"{column}"' for column in columns)
            with database.cursor().copy(f"COPY {table} ({names}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        for table in numbered:
            database.execute(f"SELECT setval('{table}_id_seq', max(id)) FROM {table}")


@pytest.fixture(scope="module", params=["SQLite", "PostgreSQL"])
def server(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgraded")
    if request.param == "SQLite":
        shutil.copyfile(KEPT / "loremark.sqlite3", folder / "loremark.sqlite3")
        with Server(folder, SECRET_KEY=SECRET_KEY) as server:
            yield server
        return
    if not programs():
        pytest.skip("needs PostgreSQL's server programs")
    with Postgres() as postgres:
        hosted = {"URL": "http://127.0.0.1", "SECRET_KEY": SECRET_KEY, "DATABASE_URL": postgres.url}
        for target in (["auth"], ["sessions"], ["campaigns", "0001"]):
            command(folder, "migrate", *target, **hosted).check_returncode()
        load_into(postgres.url)
        upgrade = command(folder, "migrate", **hosted)
        assert upgrade.returncode == 0, upgrade.stderr
        with Server(folder, **hosted) as server:
            yield server


def browser_with(server, session_key):
    visitor = Visitor(server.port)
    visitor.cookies["loremark_session"] = session_key
    return visitor


@pytest.fixture
def gm(server):
    _, sessions = released_rows("SELECT session_key FROM django_session")
    [session_key] = {key for (key,) in sessions} - {CONTENTS["guest_session"]}
    return browser_with(server, session_key)


@pytest.fixture
def guest(server):
    return browser_with(server, CONTENTS["guest_session"])


def read(visitor, title, *paths):
    pages = [visitor.get(f"/campaigns/{CAMPAIGNS[title]['id']}/{path}") for path in paths]
    assert [page.status for page in pages] == [200] * len(paths)
    return html.unescape("".join(page.text for page in pages))


@pytest.mark.parametrize("title", CAMPAIGNS)
def test_the_facts_are_as_they_were(gm, title):
    was, now = CAMPAIGNS[title]["state"], json.loads(read(gm, title, "state.json"))
    assert {key: now["facts"][key] for key in was["facts"]} == was["facts"]
    assert (now["at"], now["ending"]) == (was["at"], was["ending"])
    assert set(was["moves"]) <= set(now["moves"])
    assert title in read(gm, title, "")


@pytest.mark.parametrize("title", ["Tuesdays", "Rifts"])
def test_all_that_was_typed_can_be_read(gm, title):
    held = CAMPAIGNS[title]
    shown = read(gm, title, "resume/", "notes/", "chronicle/")
    for typed in {held["pinned"], *held["notes"], *held["blanks"]}:
        for line in typed.splitlines():
            assert line in shown
    assert all(typed in read(gm, title, "resume/") for typed in held["blanks"])


@pytest.mark.parametrize(
    ("title", "last_move"), [("Tuesdays", "destroyed your Faction Symbol"), ("Repaired", "rolled")]
)
def test_a_line_set_aside_is_in_reach(gm, title, last_move):
    aside = CAMPAIGNS[title]["set_aside"]
    assert last_move in read(gm, title, "history/branches/")
    assert last_move in read(gm, title, *(f"entries/{number}/" for number in aside))


def test_the_guest_is_still_in_and_has_her_note(gm, guest):
    assert "Zoë" in read(gm, "Tuesdays", "share/")
    assert "Борис brings the box." in read(guest, "Tuesdays", "notes/3/")
    assert guest.get(f"/campaigns/{CAMPAIGNS['Rifts']['id']}/").status == 404


def test_play_goes_on(gm):
    table = f"/campaigns/{CAMPAIGNS['Tuesdays']['id']}/"
    gm.get(table)
    assert gm.play(table, "next-turn")["facts"]["track.time"] == 4
    assert gm.post(f"{table}undo/", {"revision": gm.state(table)["revision"]}).status == 302
