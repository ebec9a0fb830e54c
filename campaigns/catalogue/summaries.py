"""What a list of games shows of each. An upload's is stored, since loading a pack is slow."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Self

from campaigns.catalogue import library, translations
from campaigns.catalogue.library import Game
from campaigns.languages import LANGUAGES
from scripts_engine import PackError

LABELS = ("title", "box", "blurb", "players")
SHOWN = (*LABELS, "size", "accent", "icon")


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
    languages: list[str] = field(default_factory=list)
    translated: dict[str, dict[str, str]] = field(default_factory=dict)  # `about`, by language

    @classmethod
    def of(cls, game: Game, wanted: Container[str] = LANGUAGES) -> Self:
        """Returns a game's summary, with those of its translations that are wanted."""
        about = game.pack and game.pack.about
        return cls(
            id=game.id,
            folder_name=game.folder_name,
            about=_shown(game),
            order=about.order if about else 0,
            cover_version=game.cover.version if game.cover else "",
            faults=game.faults,
            warnings=game.warnings,
            is_upload=bool(game.upload),
            languages=game.languages if about else [],
            translated={
                language: _shown(game.in_language(language))
                for language in game.languages[1:]
                if language in wanted
            },
        )

    def in_language(self, language: str) -> Self:
        return replace(self, about=self.translated.get(language, self.about))

    @property
    def is_homemade(self) -> bool:
        return self.id == library.ANY_GAME

    @property
    def is_own(self) -> bool:
        """Returns whether it is a GM's pack with an id, uploaded or in the data folder."""
        return bool(self.id) and not library.is_shipped(self.id)


@cache
def shipped_summary(folder: Path, language: str) -> GameSummary:
    """Returns a shipped game's summary in a language, from its `about` alone.

    The rest of its pack is loaded when it is played. The tests check that it has no errors.
    """
    try:
        about = library.read_about(folder)
    except PackError as error:
        return GameSummary.of(Game(folder.name, folder, error=error))
    shown = {name: str(getattr(about, name)) for name in SHOWN} | {"language": about.language}
    po_files = translations.files_in(folder)
    languages = [about.language, *map(translations.language_of, po_files)]
    if language in languages[1:]:
        catalogue = translations.catalogue_among(po_files, language)
        shown |= {name: catalogue.words(shown[name]) for name in LABELS} | {"language": language}
    cover = library.find_cover(folder.name)
    return GameSummary(
        id=folder.name,
        folder_name=folder.name,
        about=shown,
        order=about.order,
        cover_version=cover.version if cover else "",
        faults=[],
        warnings=[],
        is_upload=False,
        languages=languages,
    )


def _shown(game: Game) -> dict[str, str]:
    """Returns what a list shows of a pack's `about`, and the language that this is in."""
    if not game.pack:
        return {}
    shown = {name: str(getattr(game.pack.about, name)) for name in SHOWN}
    return shown | {"language": game.pack.language}
