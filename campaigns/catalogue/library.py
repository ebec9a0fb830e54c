"""The games that can be played: the shipped packs, the GM's own, and the rules reference."""

import re
import zlib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

from django.conf import settings
from django.utils.module_loading import import_string

from campaigns.catalogue import translations
from scripts_engine import PackError, Where, decoded, slug, tidy
from scripts_engine.loading import (
    Files,
    Topic,
    id_given_in,
    is_yaml,
    lint_warnings,
    load_about,
    load_pack,
    load_topics,
    parse_pack,
    read_files,
)
from scripts_engine.pack import About, Pack

EXAMPLE = "last-ferry"
ANY_GAME = "any-game"  # keeps nothing but the group's own fields
COVERS = ("cover.svg", "cover.png", "cover.jpg")
MAX_COVER_BYTES = 2_000_000
MAX_ID = 60
READ_ATTEMPTS = 3  # of a folder that keeps changing, before giving up


@dataclass(frozen=True)
class Cover:
    name: str
    picture: bytes

    @cached_property
    def version(self) -> str:
        return f"{zlib.crc32(self.picture):x}"


@dataclass(frozen=True)
class Game:
    """A pack's folder, and either the pack or the reason why it does not load."""

    id: str
    folder: Path
    pack: Pack | None = None
    error: PackError | None = None
    cover: Cover | None = None
    upload: dict[str, bytes] | None = None  # the files of a pack that is in no folder
    po_files: dict[str, bytes] = field(default_factory=dict)  # its translations, by their names

    @property
    def languages(self) -> list[str]:
        """Returns the language that its pack is written in, and then those of its translations."""
        written_in = [self.pack.original.language] if self.pack else []
        return list(dict.fromkeys([*written_in, *map(translations.language_of, self.po_files)]))

    def in_language(self, language: str) -> "Game":
        """Returns the game with its pack translated, or as it is if it lacks that language."""
        if language not in self.languages[1:] or not self.pack:
            return self
        if language not in self._translated:
            file = next(
                name for name in self.po_files if translations.language_of(name) == language
            )
            pack = translations.translate(self.pack.original, file, self.po_files[file])
            self._translated[language] = replace(self, pack=pack)
        return self._translated[language]

    @cached_property
    def _translated(self) -> dict[str, "Game"]:
        return {}

    @property
    def folder_name(self) -> str:
        return tidy(self.folder.name)  # which may hold bytes that are not text

    @property
    def is_shipped(self) -> bool:
        return self.folder in shipped().values()

    @property
    def is_homemade(self) -> bool:
        """Returns whether this is the game that has only the group's own fields."""
        return self.id == ANY_GAME

    @property
    def faults(self) -> list[str]:
        return worded_faults(self.error) if self.error else []

    @cached_property
    def warnings(self) -> list[str]:
        """Returns the lint warnings of a GM's pack. The tests lint the shipped ones."""
        if self.is_shipped or not self.pack:
            return []
        return worded_faults(PackError(*lint_warnings(self.pack)))


_loaded: dict[Path, tuple[object, Game]] = {}


def worded_faults(error: PackError) -> list[str]:
    """Returns each error as text, with its file and folder but not the server's whole path."""
    return [tidy(str(replace(fault, where=_shortened(fault.where)))) for fault in error.faults]


def _shortened(where: Where) -> Where:
    return Where("/".join(Path(where.file).parts[-2:]), where.line)


def shipped_folders() -> list[Path]:
    fixtures = settings.ASSETS_DIR / "fixtures"
    return [*_folders(fixtures / "packs"), fixtures / "example" / EXAMPLE]


@cache
def shipped() -> dict[str, Path]:
    """Returns the shipped packs' folders, by their games' ids."""
    return {folder.name: folder for folder in shipped_folders()}


def _own() -> list[Path]:
    return _folders(settings.DATA_DIR / "packs")


def _folders(parent: Path) -> list[Path]:
    try:
        paths = sorted(parent.iterdir())
    except OSError:  # most GMs have no packs of their own
        return []
    return [path for path in paths if path.is_dir() and path.name[0] not in "._"]


def id_of(folder: Path) -> str:
    """Returns a folder's pack id, such as `the-last-ferry` for `The Last Ferry`."""
    return slug(folder.name)


def id_from(name: str) -> str:
    return slug(name)[:MAX_ID].strip("-_")


def declared_id(game: Game) -> str:
    """Returns the id that a pack gives itself in `about.id`, or nothing."""
    return id_from(game.pack.about.id) if game.pack else ""


def find(game_id: str) -> Game | None:
    if is_shipped(game_id):
        return _load_shipped(shipped()[game_id])
    own = [game for game in own_games() if game.id]
    # A save from before its pack had an `about.id` names the folder.
    return next((game for game in own if game_id in (game.id, id_of(game.folder))), None)


def is_shipped(game_id: str) -> bool:
    return game_id in shipped()


def games() -> list[Game]:
    return [*map(_load_shipped, shipped().values()), *own_games()]


def find_cover(game_id: str) -> Cover | None:
    """Returns a game's cover, without loading the pack if it is a shipped one."""
    if is_shipped(game_id):
        return _cover(shipped()[game_id])
    game = find(game_id)
    return game.cover if game else None


def own_games() -> list[Game]:
    """Returns the data folder's packs. One whose `about.id` is taken has its folder's id."""
    folders = _own()
    found: list[Game] = []
    names = set(shipped())
    reserved = names | {id_of(folder) for folder in folders}
    for folder in folders:
        name = id_of(folder)
        if not name:
            found.append(_misnamed(folder, "This folder's name has no letter or digit."))
        elif name in names:
            found.append(_misnamed(folder, "Another pack has this folder's name."))
        else:
            game = _load_own(folder)
            is_taken = game.id != name and game.id in reserved
            found.append(replace(game, id=name) if is_taken else game)
            names.add(name)
            reserved.add(game.id)
    return found


def _misnamed(folder: Path, problem: str) -> Game:
    return Game("", folder, error=_fault(folder, problem, "Rename the folder."))


def _fault(folder: Path, problem: str, remedy: str) -> PackError:
    return PackError.at(Where(str(folder / "pack.yaml"), 1), problem, remedy)


@cache
def _load_shipped(folder: Path) -> Game:
    return _read(folder)


def _load_own(folder: Path) -> Game:
    """Returns a GM's pack, which is loaded afresh whenever one of its files changes."""
    for _ in range(READ_ATTEMPTS):
        version = _version(folder)
        if folder in _loaded and _loaded[folder][0] == version:
            return _loaded[folder][1]
        game = _read(folder)
        # What was read across a change may be half of one pack and half of another.
        if _version(folder) == version:
            _loaded[folder] = version, game
            return game
    error = _fault(folder, "This folder changed while it was being read.", "Reload the page.")
    return Game(id_of(folder), folder, error=error)


def _version(folder: Path) -> set[tuple[object, ...]]:
    """Returns the times and sizes of a folder's files, and its own, which change if it is moved."""
    paths = [folder]
    with suppress(OSError):
        paths += folder.iterdir()
    version: set[tuple[object, ...]] = set()
    for path in paths:
        with suppress(OSError):  # an editor's temporary file may be gone already
            stat = path.lstat()
            version.add((path.name, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_mode))
    return version


def read_pack(folder: Path) -> Pack:
    return load_pack(folder, _shared_files(), import_string(settings.YAML_PARSER))


def read_about(folder: Path) -> About:
    return load_about(folder, import_string(settings.YAML_PARSER))


def parse_files(folder: Path, files: dict[str, bytes]) -> Pack:
    texts = {}
    for name, content in files.items():
        if is_yaml(Path(name)):
            texts[str(folder / name)] = decoded(str(folder / name), content)
    return parse_pack(texts, _shared_files())


def files_in(game: Game) -> dict[str, bytes]:
    """Returns a game's files. Raises `PackError` if its folder cannot be read."""
    if game.upload:
        return game.upload
    files = {Path(name).name: text.encode() for name, text in read_files(game.folder).items()}
    if game.cover:
        files[game.cover.name] = game.cover.picture
    return files | game.po_files


@cache
def _shared_files() -> Files:
    """Returns the files that any pack may `include`."""
    return read_files(settings.ASSETS_DIR / "fixtures" / "shared")


def _read(folder: Path) -> Game:
    try:
        pack = read_pack(folder)
        return Game(
            id_from(pack.about.id) or id_of(folder),
            folder,
            pack,
            cover=_cover(folder),
            po_files=translations.files_in(folder),
        )
    except PackError as error:
        return Game(_id_of_faulty(folder), folder, error=error.with_traceback(None))
    except OSError as error:
        fault = _fault(folder, f"{error.strerror}.", "Put the folder back, and make it readable.")
        return Game(id_of(folder), folder, error=fault)


def _id_of_faulty(folder: Path) -> str:
    """Returns a faulty pack's id, so that its campaigns can say what is wrong with it."""
    with suppress(OSError, PackError):
        for file, text in read_files(folder).items():
            if game_id := id_from(id_given_in(text, file)):
                return game_id
    return id_of(folder)


def _cover(folder: Path) -> Cover | None:
    for path in (folder / name for name in COVERS):
        if path.is_file() and not path.is_symlink() and path.stat().st_size <= MAX_COVER_BYTES:
            return Cover(path.name, path.read_bytes())
    return None


def cover_among(files: dict[str, bytes]) -> Cover | None:
    for name in COVERS:
        if name in files and len(files[name]) <= MAX_COVER_BYTES:
            return Cover(name, files[name])
    return None


@cache
def topics() -> dict[str, tuple[str, Topic]]:
    """Returns the topics of the shipped rules reference, by id."""
    return load_topics(
        settings.ASSETS_DIR / "fixtures" / "rules", import_string(settings.YAML_PARSER)
    )


@cache
def icons() -> list[str]:
    """Returns the ids of the icons in icons.svg."""
    sprites = (settings.ASSETS_DIR / "static" / "icons.svg").read_text(encoding="utf-8")
    return re.findall(r'<symbol id="([^"]+)"', sprites)
