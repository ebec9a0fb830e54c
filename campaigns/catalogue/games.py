"""The games that one GM can play: the library's, and the packs that they have uploaded."""

from dataclasses import asdict
from functools import lru_cache
from pathlib import Path, PurePosixPath

from django.utils.translation import gettext as _

from campaigns import languages
from campaigns.catalogue import library, translations
from campaigns.catalogue.archives import Archive
from campaigns.catalogue.library import Cover, Game
from campaigns.catalogue.summaries import GameSummary, shipped_summary
from campaigns.models import UploadedPack
from scripts_engine import PackError, Refused
from scripts_engine.pack import Pack

MAX_CACHED_PACKS = 32  # uploaded packs that a process keeps ready


def find(owner_id: int, game_id: str) -> Game | None:
    """Returns a GM's game by its id. An upload wins over the data folder, but not a shipped one."""
    if not library.is_shipped(game_id):
        uploads = UploadedPack.objects.filter(owner=owner_id, name=game_id)
        for upload_id, digest in uploads.values_list("pk", "digest"):  # there is one at most
            return _loaded(upload_id, digest)
    return library.find(game_id)


def summaries(owner_id: int) -> list[GameSummary]:
    """Returns every game that this GM has, in the device's language.

    Only the data folder's packs are loaded for this, since their errors are listed.
    """
    language = languages.active()
    uploads = UploadedPack.objects.filter(owner=owner_id).order_by("name").defer("archive")
    uploaded = {upload.name: _summary(upload) for upload in uploads}
    found = [shipped_summary(folder, language) for folder in library.shipped().values()]
    for game in library.own_games():
        if game.id not in uploaded:
            found.append(GameSummary.of(game, [language]))
    return [summary.in_language(language) for summary in (*found, *uploaded.values())]


def _summary(upload: UploadedPack) -> GameSummary:
    """Returns an upload's summary. One that version 2 stored is given its summary now."""
    if not upload.summary:
        upload.summary = asdict(GameSummary.of(from_files(upload.name, _files_of(upload))))
        unreplaced = UploadedPack.objects.filter(pk=upload.pk, digest=upload.digest)
        unreplaced.update(summary=upload.summary)
    return GameSummary(**upload.summary)


def covers(owner_ids: list[int], game_id: str) -> list[Cover]:
    """Returns the cover of each game by that id that these GMs have, without loading any upload."""
    found = []
    if not library.is_shipped(game_id):
        uploads = UploadedPack.objects.filter(owner__in=owner_ids, name=game_id)
        found = [library.cover_among(_files_of(upload)) for upload in uploads]
    found.append(library.find_cover(game_id))
    return [cover for cover in found if cover]


def pack_of(game: Game | None, game_id: str) -> Pack:
    """Returns a campaign's pack. Raises `Refused` if it is missing or faulty, and says which."""
    if not game:
        problem = _("The game “%(id)s” is not installed here. Import its pack first.")
        raise Refused(problem % {"id": game_id})
    if not game.pack:
        raise Refused(_("This game’s pack has an error: %(error)s") % {"error": game.faults[0]})
    return game.pack


@lru_cache(maxsize=MAX_CACHED_PACKS)
def _loaded(upload_id: int, digest: str) -> Game | None:
    """Loads an uploaded pack. The digest is in the cache's key, so a new zip is read again."""
    upload = UploadedPack.objects.filter(pk=upload_id).first()
    return from_files(upload.name, _files_of(upload)) if upload else None


def _files_of(upload: UploadedPack) -> dict[str, bytes]:
    archive = Archive(bytes(upload.archive))
    return {str(PurePosixPath(*path.parts[1:])): archive.read(path) for path in archive.paths}


def from_files(game_id: str, files: dict[str, bytes]) -> Game:
    """Loads a game from its files, which are keyed by their paths in the pack's folder."""
    folder = Path(game_id)
    try:
        pack = library.parse_files(folder, files)
    except PackError as error:
        return Game(game_id, folder, error=error.with_traceback(None), upload=files)
    return Game(
        game_id,
        folder,
        pack,
        cover=library.cover_among(files),
        upload=files,
        po_files=translations.files_among(files),
    )
