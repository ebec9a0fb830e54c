"""The sample of a group's own game, half played."""

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from campaigns import languages
from campaigns.catalogue import layouts, library, starters
from campaigns.models import Campaign
from campaigns.writes.game import game_files, play
from scripts_engine import Move
from scripts_engine.book import OUTCOME_ID

GAME_FILE = f"fixtures/packs/{library.ANY_GAME}/samples/salt-road.json"
CHARACTERS = ["Mara", "Tobin"]
PLAYED = [("1", "Won"), ("2", "Lost"), ("2", "Won")]


@transaction.atomic
def open_own_game(owner: User) -> Campaign:
    layout = layouts.from_file((settings.ASSETS_DIR / GAME_FILE).read_bytes())
    language = languages.active()
    layout = starters.translated(layout, language)
    campaign = game_files.begin_with(owner, layout, language, {"characters": CHARACTERS})
    author = owner.get_username()
    for number, outcome in PLAYED:
        for move in Move("play", {"scenario": [number]}), Move("finish", {OUTCOME_ID: [outcome]}):
            campaign = play.make_move(campaign, campaign.revision, move, author).campaign
    return campaign
