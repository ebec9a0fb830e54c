"""Pyodide and the libraries, which change only with their pins, and so are kept between builds."""

import hashlib
import shutil
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from campaigns.pocket.building import tools

PYODIDE = "314.0.8"
PYTHON = "3.14"
# PyYAML has no wheel for a browser. Its Python files are the same in any wheel, and work alone.
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
REQUIREMENTS = tools.HERE / "requirements.txt"
FROM_PYODIDE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
UNUSED_LIBRARIES = (
    "bin",
    "*.dist-info/RECORD",
    "*.dist-info/sboms",
    "**/*.mo",
    "**/*.po",
    "**/*.pyi",
    "yaml/*.so",
    "pydantic/v1",
    "csp/tests",
    "django/conf/*_template",
    "django/contrib/admin",
    "django/contrib/admindocs",
    "django/contrib/flatpages",
    "django/contrib/gis",
    "django/contrib/postgres",
    "django/contrib/redirects",
    "django/contrib/sitemaps",
    "django/contrib/syndication",
    "django/db/backends/mysql",
    "django/db/backends/oracle",
    "django/forms/jinja2",
    "django/test",
    "django_htmx/static",
)
UNUSED_STANDARD = (
    *("_pyrepl", "bdb.py", "doctest.py", "pdb.py", "pickletools.py", "pydoc.py", "unittest"),
    *("ftplib.py", "imaplib.py", "mailbox.py", "poplib.py", "smtplib.py", "xmlrpc"),
)


def cached_build(say: Callable[[str], None]) -> Path:
    """Returns a folder with Pyodide and the browser's zips, and builds it if it is not cached."""
    recipe = b"".join(path.read_bytes() for path in _recipe())
    cache = platformdirs.user_cache_path("loremark", appauthor=False, ensure_exists=True)
    kept = cache / f"pocket-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if kept.exists():
        say(f"Using Pyodide and the libraries in {kept}")
        return kept
    with TemporaryDirectory(dir=cache) as scratch:
        draft = Path(scratch, "runtime")
        draft.mkdir()
        _make(draft, say)
        draft.rename(kept)  # only a whole one gets the name
    return kept


def _recipe() -> list[Path]:
    return [Path(__file__), REQUIREMENTS, tools.HERE / "compile.mjs"]


def _make(folder: Path, say: Callable[[str], None]) -> None:
    pyodide, standard = folder / "pyodide", folder / "standard"
    libraries, native, zones = folder / "libraries", folder / "native", folder / "zones"
    say(f"Fetching Pyodide {PYODIDE} with npm")
    _fetch_pyodide(pyodide)
    shutil.unpack_archive(pyodide / "python_stdlib.zip", standard)
    _remove(standard, UNUSED_STANDARD)
    say("Fetching the libraries with pip")
    _fetch_libraries(libraries)
    _remove(libraries, UNUSED_LIBRARIES)
    # Machine code cannot be imported from a zip, so it has one of its own, to be unpacked.
    native.mkdir()
    shutil.move(libraries / "pydantic_core", native)
    # A zip's whole index is read to find one file in it, and a third of the files are time zones.
    zones.mkdir()
    shutil.move(libraries / "tzdata", zones)
    say("Compiling them, which can take a minute")
    tools.compile_to_zips(pyodide, standard, libraries, native, zones)
    for source in (standard, libraries, native, zones):
        shutil.rmtree(source)


def _fetch_pyodide(target: Path) -> None:
    target.mkdir()
    wanted = f"pyodide@{PYODIDE}"
    tools.run("fetch Pyodide", "npm", "pack", wanted, "--pack-destination", target)
    packed = target / f"pyodide-{PYODIDE}.tgz"
    with tarfile.open(packed) as archive:
        for name in FROM_PYODIDE:
            member = archive.extractfile(f"package/{name}")
            assert member, name
            (target / name).write_bytes(member.read())
    packed.unlink()


def _fetch_libraries(target: Path) -> None:
    tools.run(
        "fetch the libraries",
        *(sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile"),
        *("--only-binary=:all:", f"--python-version={PYTHON}", "--ignore-requires-python"),
        *(f"--platform={platform}" for platform in PLATFORMS),
        *("--target", target, "--requirement", REQUIREMENTS),
    )


def _remove(folder: Path, patterns: tuple[str, ...]) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
