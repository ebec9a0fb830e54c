"""Gathers one version's files, and publishes them as a site."""

import base64
import gzip
import hashlib
import json
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import CommandError
from django.utils.translation import to_locale

import campaigns
import scripts_engine
from campaigns.pocket import yaml_cache
from campaigns.pocket.building import runtime, tools, words

POCKET = tools.HERE.parent
HTMX = "django_htmx/htmx-2.min.js"
WORKER = "service-worker.js"
VERSION_FOLDER = re.compile(r"v-[0-9a-f]{12}")
# Where a browser may arrive before it has the worker, and the way from there to the site's root.
ENTRANCES = {"index.html": "./", "code/index.html": "../"}
FOR_THE_HOME_SCREEN = ("manifest.json", "icon-192.png", "icon-512.png")
NOT_IN_A_BROWSER = shutil.ignore_patterns(
    *("__pycache__", ".*", "server", "management", "building", "worker", "site"),
    *("static", "walkthroughs"),
)


def build(folder: Path, say: Callable[[str], None]) -> int:
    """Gives the bytes that a browser downloads."""
    _refuse_a_used_folder(folder)
    tools.check_installed()
    with TemporaryDirectory(prefix="loremark-pocket-") as scratch:
        gather(Path(scratch), say)
        say(f"Writing {folder}")
        return publish(Path(scratch), folder)


def _refuse_a_used_folder(folder: Path) -> None:
    if not folder.exists():
        return
    names = [path.name for path in folder.iterdir() if not path.name.startswith(".")]
    if names and not any(VERSION_FOLDER.fullmatch(name) for name in names):
        raise CommandError(f"{folder} holds other files. Name a new folder, or an empty one.")


def gather(version: Path, say: Callable[[str], None]) -> None:
    """Fills `code/` with the worker's scripts, and `files/` with all that it keeps."""
    kept = runtime.cached_build(say)
    code, files = version / "code", version / "files"
    shutil.copytree(POCKET / "worker", code)
    for name in ("pyodide", "pyodide.asm"):  # not every host knows that `.mjs` is a script
        shutil.copyfile(kept / "pyodide" / f"{name}.mjs", code / f"{name}.js")
    for static in (settings.ASSETS_DIR / "static", POCKET / "static"):
        shutil.copytree(static, files / "static", dirs_exist_ok=True)
    (files / "static" / HTMX).parent.mkdir()
    shutil.copyfile(str(finders.find(HTMX)), files / "static" / HTMX)
    for name in ("pyodide.asm.wasm", "pyodide-lock.json"):
        shutil.copyfile(kept / "pyodide" / name, files / name)
    for name in ("standard.zip", "libraries.zip", "native.zip", "zones.zip"):
        shutil.copyfile(kept / name, files / name)
    for name in FOR_THE_HOME_SCREEN:
        shutil.copyfile(POCKET / "site" / name, files / name)
    say("Compiling Loremark")
    _copy_app(files / "app")
    tools.compile_to_zips(kept / "pyodide", files / "app")
    shutil.rmtree(files / "app")


def _copy_app(target: Path) -> None:
    """Laid out as in a wheel, whether this is one or a checkout."""
    for package in (campaigns, scripts_engine):
        shutil.copytree(package.__path__[0], target / package.__name__, ignore=NOT_IN_A_BROWSER)
    for name in ("fixtures", "templates"):
        source, copy = settings.ASSETS_DIR / name, target / "campaigns" / name
        shutil.copytree(source, copy, ignore=NOT_IN_A_BROWSER, dirs_exist_ok=True)
    yaml_cache.fill(target / "campaigns" / "fixtures", target / "campaigns" / "pocket")
    _copy_catalogues(target / "campaigns")
    (target / "campaigns" / "static").mkdir()  # the loader reads the icons' names
    shutil.copy(settings.ASSETS_DIR / "static" / "icons.svg", target / "campaigns" / "static")


def _copy_catalogues(package: Path) -> None:
    """Keeps only compiled catalogues, and adds Django's own, which gettext cannot read in a zip."""
    for source in list((package / "locale").rglob("*.po")):
        source.unlink()
    for code, _name in settings.LANGUAGES:
        catalogue = Path(to_locale(code), "LC_MESSAGES", "django.mo")
        copy = package / "pocket" / "django_locale" / catalogue
        copy.parent.mkdir(parents=True)
        shutil.copyfile(Path(django.__path__[0], "conf", "locale", catalogue), copy)


def publish(version: Path, folder: Path) -> int:
    """Copies a built version into the site's folder.

    The worker comes last, and names its own folder, so a half-copied site installs nothing.
    """
    shell = (POCKET / "site" / "shell.html").read_text(encoding="utf-8")
    name = _name_of(version, shell)
    home = folder / name
    shutil.copytree(version / "code", home, dirs_exist_ok=True)
    listed = {}
    for path in _files_in(version / "files"):
        relative = path.relative_to(version / "files").as_posix()
        listed[relative] = _write_packed(path, home / f"{relative}.packed")
    contents = {"VERSION": name, "FILES": listed, "SHELL": shell, "WORDS": words.by_language()}
    lines = [f"export const {key} = {json.dumps(value)};\n" for key, value in contents.items()]
    (home / "contents.js").write_text("".join(lines), encoding="utf-8")
    _write_entrances(folder, shell)
    (folder / WORKER).write_text(f'import "./{name}/main.js";\n', encoding="utf-8")
    for path in folder.iterdir():
        if VERSION_FOLDER.fullmatch(path.name) and path != home:
            shutil.rmtree(path)
    return sum(path.stat().st_size for path in _files_in(home))


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _name_of(version: Path, shell: str) -> str:
    digest = hashlib.sha256(shell.encode())
    for path in _files_in(version):
        digest.update(path.relative_to(version).as_posix().encode())
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return f"v-{digest.hexdigest()[:12]}"


def _write_packed(source: Path, target: Path) -> dict[str, str | int]:
    """Compressed here, since hosts differ in what they compress. A `.gz` they might unpack."""
    packed = gzip.compress(source.read_bytes(), 6, mtime=0)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(packed)
    checksum = base64.b64encode(hashlib.sha256(packed).digest()).decode()
    return {"checksum": checksum, "bytes": len(packed)}


def _in_every_language(name: str) -> str:
    """Returns a page's content, with the script that words it in the browser's language."""
    script = (POCKET / "site" / "speaking.html").read_text(encoding="utf-8")
    sentences = json.dumps(words.by_language(), ensure_ascii=False).replace("<", r"\u003c")
    content = (POCKET / "site" / name).read_text(encoding="utf-8")
    return content.replace("$SPEAKING", script.replace("$WORDS", sentences))


def _write_entrances(folder: Path, shell: str) -> None:
    installing = _in_every_language("installing.html")
    for address, root in ENTRANCES.items():
        page = shell.replace("$CONTENT", installing).replace("$ROOT", root)
        (folder / address).parent.mkdir(exist_ok=True)
        (folder / address).write_text(page, encoding="utf-8")
    # Static hosts show this for a bookmarked page, once the browser has cleared the worker.
    not_found = _in_every_language("not-found.html")
    page = shell.replace("$CONTENT", not_found)
    (folder / "404.html").write_text(re.sub(r".*\$ROOT.*\n", "", page), encoding="utf-8")
    for name in FOR_THE_HOME_SCREEN:  # a browser may fetch these behind the worker's back
        shutil.copyfile(POCKET / "site" / name, folder / name)
