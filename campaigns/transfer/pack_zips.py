"""A pack as one file: found in whatever zip holds its folder, and zipped again."""

import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.catalogue import games, library, translations
from campaigns.catalogue.archives import Archive, is_zip, zipped
from campaigns.catalogue.library import MAX_ID, Game
from scripts_engine import PackError, Refused, listed, slug
from scripts_engine.expressions import escape_bold
from scripts_engine.loading import is_yaml

# What Finder calls any zip of several files, in the languages that spell it so.
_UNNAMED = re.compile(r"(archi(v|ve|vo|vio|ef|wum)|arquivo|arkiv)(-\d+)?")


def folder_in(archive: Archive) -> PurePosixPath | None:
    """Returns the folder of a zip's pack. A code host may have wrapped it in another folder."""
    yaml_files = [path for path in archive.paths if is_yaml(path)]
    first_files = [path for path in yaml_files if path.stem.lower() == "pack"]
    folders = {path.parent for path in first_files or yaml_files}
    least_depth = min((len(folder.parts) for folder in folders), default=0)
    outermost = sorted(folder for folder in folders if len(folder.parts) == least_depth)
    if len(outermost) > 1:
        names = listed([escape_bold(folder.name[:MAX_ID]) for folder in outermost[:5]])
        problem = _("That zip holds several packs: %(names)s. Compress one at a time.")
        raise Refused(problem % {"names": names})
    return outermost[0] if outermost else None


def game_in(archive: Archive, folder: PurePosixPath, file_name: str) -> Game:
    """Loads the pack in one folder of a zip. It may have errors."""
    named = library.id_from(folder.name or PurePosixPath(file_name).stem)
    game = games.from_files(named, _files_in(archive, folder))
    if game.pack and not folder.name and _UNNAMED.fullmatch(named):
        named = library.id_from(game.pack.about.title) or named
    game_id = library.declared_id(game) or named
    return replace(game, id=game_id, folder=Path(game_id))


def game_from(content: bytes, game_id: str) -> Game:
    """Loads the pack in a zip under this id, whatever its folder is called."""
    archive = Archive(content) if is_zip(content) else None
    folder = folder_in(archive) if archive else None
    if not archive or folder is None:
        raise Refused(_("That file is not a zip of a pack’s folder."))
    if not game_id or game_id != slug(game_id):
        raise Refused(_("That is not a pack’s id."))
    return games.from_files(game_id, _files_in(archive, folder))


def _files_in(archive: Archive, folder: PurePosixPath) -> dict[str, bytes]:
    paths = [path for path in archive.paths if _belongs(path, folder)]
    if sum(map(archive.size, paths)) > limits.PACK_BYTES:
        problem = _("That pack unpacks to over %(limit)s MB.")
        raise Refused(problem % {"limit": limits.PACK_BYTES // 10**6})
    return {str(path.relative_to(folder)): archive.read(path) for path in paths}


def _belongs(path: PurePosixPath, folder: PurePosixPath) -> bool:
    if path.parent == folder / "walkthroughs":
        return path.suffix == ".walk"
    return path.parent == folder and (
        is_yaml(path) or translations.is_po(path) or path.name in library.COVERS
    )


def zip_of(game: Game) -> bytes:
    """Returns a game's pack as a zip, or no bytes if its files cannot be read."""
    try:
        return zipped(game.id, library.files_in(game))
    except PackError:
        return b""
