"""Two hosted processes, each with its own data folder, on one PostgreSQL."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.postgres import Postgres, programs
from tests.processes.stream import Stream
from tests.processes.visitor import SECRET_KEY, Visitor, refusal
from tests.server import Server, command
from tests.web.zips import FERRY, edited, zipped

pytestmark = pytest.mark.skipif(not programs(), reason="needs PostgreSQL's server programs")


def hosted(database_url):
    return {"URL": "http://127.0.0.1", "SECRET_KEY": SECRET_KEY, "DATABASE_URL": database_url}


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture(scope="module")
def pair(postgres, tmp_path_factory):
    """One GM's browser, as it reaches the first process and the second."""
    folder, variables = tmp_path_factory.mktemp("pair"), hosted(postgres.url)
    assert command(folder / "a", "migrate", **variables).returncode == 0
    with Server(folder / "a", **variables) as one, Server(folder / "b", **variables) as other:
        gm = Visitor(one.port)
        gm.claim_account(folder / "a", "keeper", **variables)
        yield gm, gm.through(other.port)


def race(pair, address, fields, entrants=8):
    barrier = Barrier(entrants)

    def tap(number):
        barrier.wait()
        return pair[number % 2].post(address, fields).status

    with ThreadPoolExecutor(entrants) as threads:
        return sorted(threads.map(tap, range(entrants)))


def test_a_move_through_one_is_seen_through_the_other(pair):
    one, other = pair
    table = one.start()
    with Stream(other, table) as stream:
        state = one.play(table, "won")
        assert stream.next_event() > stream.first
    assert other.state(table) == state
    assert one.static_files(table).keys() == other.static_files(table).keys()


def test_an_uploaded_pack_plays_through_both_for_its_gm_alone(pair, postgres, tmp_path):
    one, other = pair
    assert one.upload("/import/", "marsh.zip", zipped(FERRY)).status == 302
    table = other.submit("/new/marsh/", {"purse": 3})
    one.play(table, "buy")
    assert "Wade on" in other.get(table).text
    renamed = zipped(edited("day-2.yaml", b"Wade on", b"Splash on"))
    assert one.upload("/import/", "new.zip", renamed, replace="marsh").status == 302
    assert "Splash on" in other.get(table).text

    stranger = Visitor(other.port)
    stranger.claim_account(tmp_path, "stranger", **hosted(postgres.url))
    assert "marsh" not in stranger.get("/").text
    assert stranger.get("/new/marsh/").status == 404


def test_a_race_across_them_applies_once(pair):
    table = pair[0].start()
    for path in ("move/", "undo/") * 3:
        revision = pair[1].state(table)["revision"]
        assert race(pair, table + path, {"move": "won", "revision": revision}) == [302] + [409] * 7
        assert pair[1].state(table)["revision"] == revision + 1


def test_after_a_quick_database_restart_not_one_request_fails(pair, postgres):
    table = pair[0].start()
    race(pair, f"{table}undo/", {})  # so that every thread has a connection to lose
    postgres.stop()
    postgres.start()
    assert {gm.get(table).status for gm in pair * 4} == {200}


def test_a_stream_goes_on_after_a_database_restart(pair, postgres):
    one, other = pair
    table = one.start()
    with Stream(other, table) as stream:
        postgres.stop()
        postgres.start()
        one.play(table, "won")
        assert stream.next_event() > stream.first


def test_both_say_when_the_database_is_down_and_recover_by_themselves(pair, postgres):
    one, other = pair
    table = one.start()
    before = one.state(table)
    postgres.stop()
    try:
        health = one.get("/health/")
        tap = other.post(f"{table}move/", {"move": "won", "revision": before["revision"]})
    finally:
        postgres.start()
    assert (health.status, tap.status) == (503, 500)
    assert "Not saved" in tap.text
    assert {gm.get("/health/").status for gm in pair * 4} == {200}
    assert one.state(table) == before
    assert other.play(table, "won") == one.state(table)


def test_a_wrong_database_stops_a_command_with_one_line(postgres, tmp_path):
    result = command(tmp_path, "migrate", **hosted(f"{postgres.url}-misspelt"))
    assert re.search("cannot be used: .*misspelt", refusal(result))
