"""Random bytes, and real saves with random damage, give a refusal or a playable campaign."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.catalogue import library
from campaigns.models import Campaign
from scripts_engine.authoring import RandomPlayer
from tests.sweeps import sweep
from tests.table import Table
from tests.web.files import PAGES, begin, exported, make, packed, paste, save_code, unpacked, upload

GAMES = ["darkness", "world-eater", "time-twist", "deadly-alliance"]
EXAMPLES = 12
ODD = [None, True, 0, -1, 2, 99, 10**9, 2**63, 1.5, "", "x", "Z-99", "A-1:Z-9", "a.b", "x" * 300]
ODD += ["unplaced", "\0", "9999-01-01T00:00:00Z", [], [None], [0], ["x"], ["A-1", "A-1"], [[]], {}]


@pytest.fixture(params=sweep(GAMES, quick=["time-twist"]))
def played(request, gm):
    player = RandomPlayer(library.find(request.param).pack, Random(3))
    setup, *moves = (move for move, _ in player.game(5))
    table = begin(gm, request.param, setup)
    for move in moves:
        make(table, move)
    table.post("entries/1/note/", {"text": "A note"})
    return table


def places(node):
    """Every (container, key) of some JSON."""
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def damaged(original, rng):
    """Values are swapped for odd ones or for others from the same save, and keys go or move."""
    document = json.loads(json.dumps(original))
    for _ in range(rng.randint(1, 2)):
        every = list(places(document))
        facts = [(node, key) for node, key in every if key in ("after", "value") or "." in str(key)]
        (node, key), (other, other_key) = (
            rng.choice(rng.choice([every, facts or every])) for _ in range(2)
        )
        value = json.loads(json.dumps(rng.choice([other[other_key], rng.choice(ODD)])))
        if rng.random() < 0.8:
            node[key] = value
        elif isinstance(node, dict) and rng.random() < 0.5:
            node[str(other_key)] = node.pop(key)
        else:
            del node[key]
    return document


def refused_or_playable(client, send, content):
    before = Campaign.objects.count()
    response = send(client, content)
    if response.status_code == 422:
        assert Campaign.objects.count() == before
        return
    table = Table.at(client, response)
    assert table.state["moves"] or table.state["ending"]
    entries = [f"entries/{n}/" for n in table.campaign.entries.values_list("number", flat=True)]
    for path in (*PAGES, *entries, "entries/1/rewind/", "export/"):
        shown = table.get(path)
        assert shown.status_code == 200, path
        assert b"cannot be played" not in shown.content, path
    while table.campaign.live_branch.count() > 1:
        shown = table.play("undo").get()
        assert shown.status_code == 200
        assert b"cannot be played" not in shown.content
    assert client.get("/").status_code == 200
    table.campaign.delete()


@settings(max_examples=4 * EXAMPLES)
@given(content=st.binary() | st.text().map(lambda typed: typed.encode("utf-16")))
def test_any_bytes_as_a_file(gm, content):
    refused_or_playable(gm, upload, content)


@settings(max_examples=4 * EXAMPLES)
@given(code=st.text() | st.text().map("LOREMARK-1-{}".format) | st.binary().map(packed))
def test_any_text_as_a_code(gm, code):
    refused_or_playable(gm, paste, code)


@settings(max_examples=EXAMPLES)
@given(start=st.floats(0, 1), length=st.integers(0, 8), patch=st.binary(max_size=4))
def test_a_file_with_bytes_overwritten(gm, table, start, length, patch):
    file = exported(table)
    at = int(start * len(file))
    refused_or_playable(gm, upload, file[:at] + patch + file[at + length :])


@settings(max_examples=EXAMPLES)
@given(seed=st.integers())
def test_a_file_with_its_fields_changed(gm, played, seed):
    document = damaged(json.loads(exported(played)), Random(seed))
    refused_or_playable(gm, upload, json.dumps(document).encode())


@settings(max_examples=EXAMPLES)
@given(seed=st.integers())
def test_a_code_with_its_facts_changed_and_its_checksum_right(gm, played, seed):
    refused_or_playable(gm, paste, packed(damaged(unpacked(save_code(played)), Random(seed))))


@settings(max_examples=2 * EXAMPLES)
@given(seed=st.integers())
def test_a_file_of_an_own_pack_with_its_fields_changed_never_breaks_a_page(gm, gate, seed):
    if gate.campaign.entry_count == 1:
        gate.play("dig", "find", "pitch kind=tent square=B-2", "won")
    document = damaged(json.loads(exported(gate)), Random(seed))
    response = upload(gm, json.dumps(document).encode())
    if response.status_code == 422:
        return
    table = Table.at(gm, response)
    assert gm.get("/").status_code == 200
    for path in (*PAGES, "entries/2/", "entries/1/rewind/", "export/"):
        assert table.get(path).status_code == 200, path
    while table.campaign.live_branch.count() > 1:
        assert table.play("undo").get().status_code == 200
    table.campaign.delete()
