"""What `loremark pocket` says before it builds. tests/pocket has the builds themselves."""

import tomllib

import pytest
from django.core.management import CommandError, call_command
from packaging.requirements import Requirement

from campaigns.pocket.building import runtime
from tests.server import ROOT


def test_without_node_it_says_what_to_install_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(CommandError, match=r"`node` is missing\. Install Node\.js"):
        call_command("pocket", tmp_path / "site")
    assert list(tmp_path.iterdir()) == []


def test_it_does_not_write_among_other_files_or_over_one(tmp_path):
    page = tmp_path / "index.html"
    page.write_text("Mine")
    with pytest.raises(CommandError, match="holds other files"):
        call_command("pocket", tmp_path)
    with pytest.raises(CommandError, match="Not a directory"):
        call_command("pocket", page)
    assert page.read_text() == "Mine"


def test_its_pins_are_within_the_ranges_that_the_app_asks_for():
    lines = runtime.REQUIREMENTS.read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    asked = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    shared = [each for each in map(Requirement, asked) if each.name in pins]
    assert "django" in [each.name for each in shared]
    assert [each for each in shared if pins[each.name] not in each.specifier] == []
