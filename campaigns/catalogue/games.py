"""The games that one GM can play: the library's, and the packs that they have uploaded."""

from functools import lru_cache
from pathlib import Path, PurePosixPath

from campaigns.catalogue import library
from campaigns.catalogue.archives import Archive
from campaigns.catalogue.library import Game
from campaigns.models import UploadedPack
from scripts_engine import PackError, Refused
from scripts_engine.pack import Pack

LOADED = 32  # uploaded packs that a process keeps ready


def find(owner_id: int, game_id: str) -> Game | None:
    """An upload cannot take a shipped pack's id, but wins over a pack in the data folder."""
    if not library.is_shipped(game_id):
        uploads = UploadedPack.objects.filter(owner=owner_id, name=game_id)
        for upload_id, digest in uploads.values_list("pk", "digest"):  # there is one at most
            return _loaded(upload_id, digest)
    return library.find(game_id)


def uploaded(owner_id: int) -> list[Game]:
    uploads = UploadedPack.objects.filter(owner=owner_id).order_by("name")
    games = [_loaded(*upload) for upload in uploads.values_list("pk", "digest")]
    return [game for game in games if game]


def of(owner_id: int) -> list[Game]:
    own = {game.id: game for game in uploaded(owner_id)}
    return [game for game in library.games() if game.id not in own] + list(own.values())


def pack_of(game: Game | None, game_id: str) -> Pack:
    """A campaign's pack. Raises `Refused` if it is missing or faulty, and says which."""
    if not game:
        raise Refused(f"Its game, “{game_id}”, is not installed here. Add that pack first.")
    if not game.pack:
        raise Refused(f"Its game's pack has a fault. {game.faults[0]}")
    return game.pack


@lru_cache(maxsize=LOADED)
def _loaded(upload_id: int, digest: str) -> Game | None:
    """The digest is in the key, so a pack that any process has replaced is read again."""
    upload = UploadedPack.objects.filter(pk=upload_id).first()
    if not upload:
        return None
    archive = Archive(bytes(upload.archive))
    files = {str(PurePosixPath(*path.parts[1:])): archive.read(path) for path in archive.paths}
    return from_files(upload.name, files)


def from_files(game_id: str, files: dict[str, bytes]) -> Game:
    """`files` are by their paths in the pack's folder."""
    folder = Path(game_id)
    try:
        pack = library.parse_files(folder, files)
    except PackError as error:
        return Game(game_id, folder, error=error.with_traceback(None), upload=files)
    return Game(game_id, folder, pack, cover=library.cover_among(files), upload=files)
