"""The `LOREMARK_*` variables, as a host might type them."""

import os
import re

import pytest
from django.core.exceptions import ImproperlyConfigured

from campaigns.hosting import environment
from tests.server import ROOT, Server


@pytest.mark.parametrize(
    ("typed", "url", "host"),
    [
        (" HTTPS://Club.Example/\r", "https://club.example", "club.example"),
        ("http://192.0.2.1:8420", "http://192.0.2.1:8420", "192.0.2.1"),
        ("http://[::1]:8420/", "http://[::1]:8420", "[::1]"),
        (" ", "", ""),
    ],
)
def test_the_url_is_taken_as_typed(monkeypatch, typed, url, host):
    monkeypatch.setenv("LOREMARK_URL", typed)
    assert environment.hosted_url() == (url, host)


@pytest.mark.parametrize(
    "typed",
    ["club.example", "/", "http://[", "https://*", "https://a.example/b", "https://bücher.example"],
)
def test_a_url_that_could_not_work_is_refused(monkeypatch, typed):
    monkeypatch.setenv("LOREMARK_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="LOREMARK_URL must be like"):
        environment.hosted_url()


@pytest.mark.parametrize(
    "typed", ["club", "mysql://u:hush@h/db", "postgres://u:hush@h", "postgres://u:hush/1@h/db"]
)
def test_a_wrong_database_url_is_refused_without_showing_it(monkeypatch, tmp_path, typed):
    monkeypatch.setenv("LOREMARK_DATABASE_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="LOREMARK_DATABASE_URL must be like") as error:
        environment.database(tmp_path)
    assert "hush" not in str(error.value)


def test_another_projects_database_url_is_ignored(monkeypatch, tmp_path):
    monkeypatch.delenv("LOREMARK_DATABASE_URL", raising=False)
    monkeypatch.setenv("DATABASE_URL", "postgres:///another")
    assert environment.database(tmp_path)["NAME"] == str(tmp_path / "loremark.sqlite3")


@pytest.mark.parametrize(("typed", "is_on"), [("", False), ("False", False), (" Yes", True)])
def test_a_switch_is_off_unless_it_says_yes(monkeypatch, typed, is_on):
    monkeypatch.setenv("LOREMARK_SIGN_UP", typed)
    assert environment.switch("SIGN_UP") is is_on


def test_a_switch_is_never_guessed(monkeypatch):
    monkeypatch.setenv("LOREMARK_SIGN_UP", "closed")
    with pytest.raises(ImproperlyConfigured, match="must be yes or no"):
        environment.switch("SIGN_UP")


def test_debugging_is_off_until_asked_for_and_never_on_when_hosted(monkeypatch):
    monkeypatch.delenv("LOREMARK_DEBUG", raising=False)
    assert not environment.debug(hosted=False)
    monkeypatch.setenv("LOREMARK_DEBUG", "yes")
    assert environment.debug(hosted=False)
    with pytest.raises(ImproperlyConfigured, match="LOREMARK_DEBUG"):
        environment.debug(hosted=True)


def test_a_laptops_key_is_private_kept_and_made_again_if_it_is_emptied(tmp_path):
    key, file = environment.secret_key(tmp_path, hosted=False), tmp_path / "secret-key"
    assert environment.secret_key(tmp_path, hosted=False) == key
    assert os.name != "posix" or file.stat().st_mode & 0o777 == 0o600
    file.write_text("")
    again = environment.secret_key(tmp_path, hosted=False)
    assert again != key
    assert len(again) >= environment.MIN_KEY_LENGTH


def test_the_docs_list_every_variable():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "campaigns").rglob("*.py"))
    doc = (ROOT / "docs/hosting.md").read_text("utf-8")
    assert set(re.findall(r"^\| `LOREMARK_(\w+)`", doc, re.MULTILINE)) == set(
        re.findall(r'(?:variable|switch)\("(\w+)"\)', source)
    )


def test_a_start_writes_no_path_in_the_systems_own_encoding(tmp_path):
    """cp1252 has no Ł, which a path may have."""
    server = Server(tmp_path / "Łódź")
    server.env |= {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "always::EncodingWarning"}
    with server:
        assert not re.findall(r"campaigns/\S+ EncodingWarning", server.log.read_text("utf-8"))
