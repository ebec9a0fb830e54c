"""What commands print: only text, and nothing once its reader has gone."""

import json
import os
import re
import shutil
import subprocess

import pytest

from tests.saves import SAVES
from tests.server import LOREMARK, ROOT, command, environment, sql

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
TITLE = "Zoë \x1b[2J\x9b2J\x07"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    command(folder, "import", SAVES / "2" / "deadly-alliance.loremark.json")
    sql(folder / "loremark.sqlite3", "UPDATE campaigns_campaign SET title = ?", TITLE)
    return folder


def test_a_titles_control_characters_are_spelt_out(data):
    assert command(data, "export").stdout.endswith("Zoë \\u001b[2J\\u009b2J\\u0007\n")


def test_a_printed_export_is_plain_text_and_the_same_json_on_any_console(data, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    printed = command(data, "export", 1).stdout
    assert not CONTROL.search(printed)
    assert json.loads(printed)["title"] == TITLE


@pytest.mark.parametrize("name", ["checkpacks", "play", "import", "restore"])
def test_a_files_name_stays_text_in_a_commands_error(data, tmp_path, name):
    result = command(data, name, tmp_path / "\x1b[2J")
    assert result.returncode == 1
    assert not CONTROL.search(result.stdout + result.stderr)


def test_a_packs_text_stays_text_in_play(data, tmp_path):
    [ferry] = (ROOT / "fixtures").rglob("last-ferry")
    pack = shutil.copytree(ferry, tmp_path / "marsh")
    about = pack / "pack.yaml"
    text = about.read_text("utf-8").replace("title: The Last Ferry", r'title: "Ferry\e[2J"')
    about.write_text(text, "utf-8")
    printed = command(data, "play", pack, stdin="look\n").stdout
    assert "Ferry\\u001b[2J" in printed
    assert not CONTROL.search(printed)


@pytest.mark.parametrize("words", [["export"], ["export", "1"], ["checkpacks", "--schema"], ["-h"]])
def test_a_reader_that_has_gone_gets_no_traceback(data, words):
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run(
        [*LOREMARK, *words], env=environment(data), cwd=ROOT, stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, b"")
