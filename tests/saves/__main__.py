import json
import os
from random import Random

import django
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
os.environ.pop("LOREMARK_DATABASE_URL", None)
django.setup()

from campaigns.catalogue import layouts, library  # noqa: E402
from campaigns.hosting import laptop  # noqa: E402
from campaigns.saves import books  # noqa: E402
from campaigns.saves.position import Position  # noqa: E402
from campaigns.transfer import exports, imports, save_codes  # noqa: E402
from campaigns.transfer.export_format import VERSION  # noqa: E402
from campaigns.writes import samples  # noqa: E402
from campaigns.writes.evening import notes, photos  # noqa: E402
from campaigns.writes.game import marks, own_fields, play  # noqa: E402
from scripts_engine import AT, Move  # noqa: E402
from scripts_engine.authoring import RandomPlayer  # noqa: E402
from scripts_engine.play import adding_fields, report  # noqa: E402
from tests.saves import SAVES  # noqa: E402
from tests.table import seats_by_name  # noqa: E402
from tests.web.pictures import picture  # noqa: E402
from tests.web.zips import FERRY, zipped  # noqa: E402


def half_played(pack):
    """The first two thirds of a random game: of fifty, the one that gets furthest."""
    games = [list(seats_by_name(RandomPlayer(pack, Random(seed)).game(75))) for seed in range(50)]
    cut = [game[: len(game) * 2 // 3] for game in games]
    best = max(cut, key=lambda game: (len({each.state[AT] for _, each in game}), len(game)))
    return [move for move, _ in best]


def with_own_fields(position):
    fields = layouts.starters()["adventuring-party"].fields
    added = adding_fields([each.definition for each in fields], [each.id for each in fields])
    position = own_fields.edit(position.campaign, position.campaign.revision, added, "GM")
    for mark in (Move("track._gold", {"to": ["126"]}), Move("list._deeds", {"add": ["Ford held"]})):
        marks.mark(position.campaign, position.campaign.revision, mark, "GM")
    return Position.load(position.campaign)


def keep(game, folder):
    setup, *moves = half_played(game.pack)
    campaign = play.begin(laptop.gm(), game, "", setup.answers)
    for move in moves:
        campaign = play.make_move(campaign, campaign.revision, move, "GM").campaign
    campaign = play.undo(campaign, campaign.revision, "GM").campaign
    position = play.make_move(campaign, campaign.revision, moves[-1], "GM")
    if game.is_homemade:
        position = with_own_fields(position)
    keep_saves(position, folder, game.id)


def keep_saves(position, folder, name):
    campaign = position.campaign
    notes.add_note(
        campaign, position.last_move, "Zoë has the map.", "GM", None, whole_evening=False
    )
    photos.add(campaign, picture(), "GM")
    facts = json.dumps(position.state, indent=0, sort_keys=True)
    (folder / f"{name}.loremark.json").write_bytes(exports.export(position.campaign))
    (folder / f"{name}.code.txt").write_text(f"{save_codes.encode(position)}\n")
    (folder / f"{name}.facts.json").write_text(f"{facts}\n")


def keep_own_game(folder):
    """The half-played sample, which has a book, and its game file."""
    campaign = samples.open_own_game(laptop.gm())
    position = Position.load(campaign)
    keep_saves(position, folder, "own-game")
    layout = layouts.from_scope(position.scene.scope, campaign.title, books.for_game_file(campaign))
    (folder / "own-game.layout.json").write_bytes(layouts.as_file(layout))


def keep_database(folder):
    """With what `state.json` says of each campaign."""
    folder.mkdir()
    positions = map(Position.load, laptop.gm().campaign_set.order_by("pk"))
    states = {each.campaign.pk: report(each.pack, each.state, []) for each in positions}
    (folder / "states.json").write_text(json.dumps(states, indent=0) + "\n")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(folder / "loremark.sqlite3")])


call_command("migrate", verbosity=0)
(folder := SAVES / str(VERSION)).mkdir()  # fails for a version that is kept already
for game in [*library.games(), imports.take_in(laptop.gm(), "marsh.zip", zipped(FERRY))]:
    keep(game, folder)
keep_own_game(folder)
[(_, last_migration)] = MigrationLoader(None).graph.leaf_nodes("campaigns")
keep_database(SAVES / f"database-{last_migration[:4]}")
