"""The games that can be played: the shipped packs, the GM's own, and the rules reference."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from django.conf import settings

from scripts_engine import Pack, PackError, load_pack
from scripts_engine.errors import Where
from scripts_engine.spelling import slug
from scripts_engine.topics import Topic, load_topics

EXAMPLE = "last-ferry"
COVERS = ("cover.svg", "cover.png", "cover.jpg")
MAX_COVER_BYTES = 2_000_000


@dataclass(frozen=True)
class Game:
    """A pack's folder, and either the pack or the reason why it does not load."""

    id: str
    folder: Path
    pack: Pack | None = None
    error: PackError | None = None
    cover: Path | None = None

    @property
    def faults(self) -> list[str]:
        return worded_faults(self.error) if self.error else []


def worded_faults(error: PackError) -> list[str]:
    """Each fault with its file's name and folder, but not the server's whole path."""
    return [
        f"{'/'.join(Path(fault.where.file).parts[-2:])}:{fault.where.line}: "
        f"{fault.problem} {fault.remedy}"
        for fault in error.faults
    ]


def shipped_folders() -> list[Path]:
    fixtures = settings.ASSETS_DIR / "fixtures"
    return [*_folders(fixtures / "packs"), fixtures / "example" / EXAMPLE]


@cache
def _shipped() -> dict[str, Path]:
    return {folder.name: folder for folder in shipped_folders()}


def _own() -> list[Path]:
    return _folders(settings.DATA_DIR / "packs")


def _folders(parent: Path) -> list[Path]:
    return sorted(path for path in parent.glob("*") if path.is_dir() and path.name[0] not in "._")


def id_of(folder: Path) -> str:
    """`The Last Ferry` is `the-last-ferry`."""
    return slug(folder.name)


def find(game_id: str) -> Game | None:
    if game_id in _shipped():
        return _load(_shipped()[game_id], ())
    return next((_load_own(folder) for folder in _own() if id_of(folder) == game_id), None)


def games() -> list[Game]:
    found = [_load(folder, ()) for folder in _shipped().values()]
    for folder in _own():
        if id_of(folder) in ("", *(game.id for game in found)):
            where = Where(str(folder), 1)
            error = PackError.at(
                where, "Another pack has this folder's name.", "Rename the folder."
            )
            found.append(Game("", folder, error=error))
        else:
            found.append(_load_own(folder))
    return found


def _load_own(folder: Path) -> Game:
    """A GM's pack is loaded afresh whenever one of its files changes."""
    stats = [(path.name, path.lstat()) for path in sorted(folder.glob("*"))]
    return _load(folder, tuple((name, stat.st_mtime_ns, stat.st_size) for name, stat in stats))


@lru_cache(maxsize=64)
def _load(folder: Path, version: object) -> Game:
    try:
        return Game(id_of(folder), folder, load_pack(folder), cover=_cover(folder))
    except PackError as error:
        return Game(id_of(folder), folder, error=error)


def _cover(folder: Path) -> Path | None:
    for path in (folder / name for name in COVERS):
        if path.is_file() and not path.is_symlink() and path.stat().st_size <= MAX_COVER_BYTES:
            return path
    return None


@cache
def topics() -> dict[str, tuple[str, Topic]]:
    return load_topics(settings.ASSETS_DIR / "fixtures" / "rules")


@cache
def icons() -> list[str]:
    sprites = (settings.ASSETS_DIR / "static" / "icons.svg").read_text(encoding="utf-8")
    return re.findall(r'<symbol id="([^"]+)"', sprites)
