"""`loremark export` and `loremark import`."""

import json
import shutil

import pytest

from tests.processes.permissions import as_a_plain_user
from tests.processes.visitor import refusal
from tests.server import ROOT, command

SAVE = ROOT / "tests" / "saves" / "2" / "deadly-alliance.loremark.json"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    assert "as campaign 1" in command(folder, "import", SAVE).stdout
    return folder


def test_a_file_goes_in_and_comes_out_the_same(data, tmp_path):
    assert command(data, "export", 1, tmp_path / "out.json").returncode == 0
    printed = command(data, "export", 1).stdout
    assert printed == (tmp_path / "out.json").read_text()
    released = json.loads(SAVE.read_bytes())
    del released["version"]  # a later version adds fields, and changes none
    assert {key: json.loads(printed)[key] for key in released} == released
    assert command(tmp_path / "elsewhere", "import", tmp_path / "out.json").returncode == 0
    assert command(tmp_path / "elsewhere", "export", 1).stdout == printed


def test_without_an_id_the_campaigns_are_listed(data):
    assert command(data, "export").stdout.startswith("1\tGM\tdeadly-alliance\t")


def test_an_export_overwrites_nothing(data, tmp_path):
    (taken := tmp_path / "taken").write_text("mine")
    assert "cannot be written" in command(data, "export", 1, taken).stderr
    assert taken.read_text() == "mine"


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("export", 10**30), "no such campaign"),
        (("import", "missing.json"), "cannot be read"),
        (("import", "LICENSE"), "not a Loremark export"),
    ],
)
def test_a_mistake_gets_one_line(data, words, reason):
    assert reason in refusal(command(data, *words))


def test_a_hosted_import_goes_on_a_named_shelf(tmp_path):
    hosted = {"URL": "https://club.example", "SECRET_KEY": "k" * 60}
    command(tmp_path, "migrate", **hosted)
    add = "from django.contrib.auth.models import User; User.objects.create_user('zoë')"
    command(tmp_path, "shell", "-c", add, **hosted)
    assert "Give --user" in command(tmp_path, "import", SAVE, **hosted).stderr
    assert command(tmp_path, "import", SAVE, "--user", "ZOË", **hosted).returncode == 0


def test_a_read_only_data_folder_from_the_first_release_is_exported_and_left_as_it_was(tmp_path):
    released = ROOT / "tests" / "saves" / "database-0001" / "loremark.sqlite3"
    live = shutil.copyfile(released, tmp_path / "loremark.sqlite3")
    live.chmod(0o400)
    tmp_path.chmod(0o500)
    result = as_a_plain_user(tmp_path, "export", 1)
    assert json.loads(result.stdout)["title"] == "Tuesdays", result.stderr
    assert list(tmp_path.iterdir()) == [live]
    assert live.read_bytes() == released.read_bytes()
