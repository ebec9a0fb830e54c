"""What is stored. `Fact` rows are the save, and `Entry` rows are how it came to be.

No table names a game. Whatever a pack declares is a `Fact` of its campaign, under a key:

    A sticker's active copies       sticker.D02 = 1                     facts.stickers()
    Its cancelled copies            cancelled.D02 = 0
    A track, such as Echoes         track.echoes = 3                    facts.tracks()
    One that each seat has          track.reborn.military-power = 2
    The walls in the Vault's log    piece.vault.wall = ["F-7", "K-7"]   facts.board("vault")
    Where the group is in the book  stop = "quest-103"

A fact's past is `campaign.live_branch.changing(key)`.
`stored.py` has the shapes of the JSON columns.
"""

from campaigns.models.attachments import Note, Photo
from campaigns.models.book import OwnBook, OwnPassage
from campaigns.models.campaign import BREAK, Campaign, invite_key
from campaigns.models.journal import UID_LENGTH, Entry, EntryQuerySet, Fact, Repair, Tap, new_uid
from campaigns.models.packs import UploadedPack
from campaigns.models.people import Guest, PasswordLink, Role, TvCode, TvGuess

__all__ = [
    "BREAK",
    "UID_LENGTH",
    "Campaign",
    "Entry",
    "EntryQuerySet",
    "Fact",
    "Guest",
    "Note",
    "OwnBook",
    "OwnPassage",
    "PasswordLink",
    "Photo",
    "Repair",
    "Role",
    "Tap",
    "TvCode",
    "TvGuess",
    "UploadedPack",
    "invite_key",
    "new_uid",
]
