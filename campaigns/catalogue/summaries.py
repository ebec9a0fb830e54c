"""What a list of games shows of each. An upload's is stored, since loading a pack is slow."""

from dataclasses import dataclass
from typing import Self

from campaigns.catalogue import library
from campaigns.catalogue.library import Game

SHOWN = ("title", "box", "blurb", "players", "size", "accent", "icon")


@dataclass(frozen=True)
class GameSummary:
    id: str
    folder_name: str
    about: dict[str, str]  # empty if its pack does not load
    order: int
    cover_version: str
    faults: list[str]
    warnings: list[str]
    is_upload: bool

    @classmethod
    def of(cls, game: Game) -> Self:
        about = game.pack and game.pack.about
        return cls(
            id=game.id,
            folder_name=game.folder_name,
            about={name: str(getattr(about, name)) for name in SHOWN} if about else {},
            order=about.order if about else 0,
            cover_version=game.cover.version if game.cover else "",
            faults=game.faults,
            warnings=game.warnings,
            is_upload=bool(game.upload),
        )

    @property
    def is_homemade(self) -> bool:
        return self.id == library.ANY_GAME

    @property
    def is_own(self) -> bool:
        """Returns whether it is a GM's pack with an id, uploaded or in the data folder."""
        return bool(self.id) and not library.is_shipped(self.id)
