"""Whatever file a GM gives to Import: an export, a layout, or a zip of either or of a pack."""

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from campaigns import languages
from campaigns.catalogue import copies, layouts, library
from campaigns.catalogue.archives import Archive, is_zip
from campaigns.catalogue.library import Game
from campaigns.models import Campaign
from campaigns.transfer import pack_zips, rebuilding
from campaigns.writes import packs
from campaigns.writes.game import game_files
from scripts_engine import Refused


def take_in(owner: User, file_name: str, content: bytes) -> Campaign | Game:
    """Imports a file. Raises `PackError` for a pack with errors, and otherwise `Refused`."""
    if not is_zip(content):
        return _campaign_from(owner, content)
    archive = Archive(content)
    if (folder := pack_zips.folder_in(archive)) is not None:
        game = pack_zips.game_in(archive, folder, file_name)
        packs.add(owner, game)
        return game
    documents = [path for path in archive.paths if path.suffix.lower() == ".json"]
    if len(documents) != 1:
        raise Refused(
            _("That zip must contain a pack’s YAML files, or exactly one Loremark export.")
        )
    return _campaign_from(owner, archive.read(documents[0]))


def _campaign_from(owner: User, content: bytes) -> Campaign:
    if layouts.is_file(content):
        return game_files.begin_with(owner, layouts.from_file(content), languages.active())
    return rebuilding.import_file(owner, content)


def replace_pack(owner: User, game_id: str, content: bytes) -> Game:
    """Replaces an uploaded pack. The new files take the old id, whatever their zip is called."""
    game = pack_zips.game_from(content, game_id)
    declared = library.declared_id(game)
    if declared not in ("", game_id, copies.original_id(game_id)):
        problem = _("That is the pack “%(found)s”, and not “%(wanted)s”.")
        raise Refused(problem % {"found": declared, "wanted": game_id})
    packs.replace(owner, game)
    return game
