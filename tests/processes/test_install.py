"""Installing outside the checkout. Dependencies come from this environment, not the network."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.processes.visitor import signed_in
from tests.server import ROOT, Server
from tests.table import GAMES

FOLDERS = ("campaigns", "fixtures", "scripts_engine", "static", "templates")
FILES = ("LICENSE", "README.md", "pyproject.toml")


def run(*words, cwd=None):
    result = subprocess.run(words, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture
def source(tmp_path):
    """A copy of the checkout, for a test to commit, edit or delete."""
    source = tmp_path / "source"
    for name in FOLDERS:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in FILES:
        shutil.copy(ROOT / name, source)
    return source


def install(folder, *what):
    """Makes a new environment, and gives a server that runs its `loremark`."""
    home = folder / "venv"
    venv.create(home, symlinks=os.name == "posix")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    # Python reads no .pth files in a folder named this way, so the checkout stays out of sight.
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    scripts = Path(paths["scripts"])
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    run(scripts / "python", "-m", "pip", "install", "--ignore-installed", *offline, *what, cwd=home)
    return Server(folder / "data", program=[scripts / "loremark"], cwd=home)


def assert_it_plays(server):
    with server:
        gm = signed_in(server)
        assert [game for game in GAMES if gm.get(f"/new/{game}/").status != 200] == []
        table = gm.start()
        assert gm.play(table, "won")["read"] == ["script-14", "script-17"]
        assert {reply.status for reply in gm.static_files(table).values()} == {200}
        assert {gm.get(path).status for path in ("/rules/", "/covers/darkness/")} == {200}
    assert str(ROOT / "static") not in (server.data_dir / "static-version").read_text()


def test_a_wheel_plays_a_campaign(source, tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=source)
    shutil.rmtree(source)
    assert_it_plays(install(tmp_path, *tmp_path.glob("*.whl")))


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_an_install_from_a_git_url_plays_a_campaign(source, tmp_path):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@club.example"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Loremark"]):
        run("git", *settings, *words, cwd=source)
    server = install(tmp_path, f"git+{source.as_uri()}")
    source.rename(tmp_path / "gone")
    assert_it_plays(server)


def test_an_editable_install_serves_the_checkouts_files_and_not_its_own_copies(source, tmp_path):
    server = install(tmp_path, "--editable", source)
    for path, old, new in [
        ("templates/document.html", "</body>", "An edited template</body>"),
        ("static/css/base.css", "{", "{ --an-edited-style: 1;"),
        ("fixtures/packs/darkness/cover.svg", "</svg>", "<!-- An edited cover --></svg>"),
    ]:
        (source / path).write_text((source / path).read_text("utf-8").replace(old, new), "utf-8")
    with server:
        gm = signed_in(server)
        assert "An edited template" in gm.get("/").text
        assert any("--an-edited-style" in reply.text for reply in gm.static_files("/").values())
        assert "An edited cover" in gm.get("/covers/darkness/").text
