"""One build and one installation for the package. Each test has a copy of that phone."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from campaigns.pocket.building import site as building
from tests.pocket.hosts import Host
from tests.pocket.phones import PATIENCE_MS, Phone


@pytest.fixture(scope="package")
def gathered(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gathered")
    building.gather(folder, print)
    return folder


@pytest.fixture(scope="package")
def site(gathered, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    building.publish(gathered, folder)
    return folder


@pytest.fixture(scope="package")
def chromium():
    if not shutil.which("chromium"):
        pytest.skip("There is no `chromium` on PATH.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def installed(chromium, site, tmp_path_factory):
    host = Host().serve(site)
    phone = Phone(chromium, tmp_path_factory.mktemp("profile"), host).visit("/")
    phone.context.close()
    host.stop()
    return phone


@pytest.fixture
def phone(installed, tmp_path):
    """At its empty shelf. The host that it was installed from has been stopped."""
    profile = shutil.copytree(installed.profile, tmp_path / "profile", symlinks=True)
    phone = Phone(installed.playwright, profile, installed.host)
    yield phone.visit("/")
    phone.context.close()
    phone.host.stop()
    assert phone.errors == []
