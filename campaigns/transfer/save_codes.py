"""The save sheet's code: the whole present state, as text that a QR code holds compactly."""

import json
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.utils.translation import gettext

from campaigns import languages
from campaigns.catalogue import copies, games, library
from campaigns.catalogue.library import Game
from campaigns.models import Campaign, Entry, new_uid
from campaigns.saves.position import Position
from campaigns.stored import parse_json
from campaigns.transfer import code_letters
from campaigns.transfer.export_format import Snapshot
from campaigns.writes.game import play
from scripts_engine import (
    SEATS,
    Change,
    Key,
    Outcome,
    PackError,
    Refused,
    State,
    stored_texts,
    when_absent,
)
from scripts_engine.book import PASSAGES
from scripts_engine.facts import is_added_item
from scripts_engine.pack import Pack
from scripts_engine.saves import check_playable, upgrade
from scripts_engine.scene import Scene


def encode(position: Position) -> str:
    """Returns the save code, or "" if Import would refuse it, so that no bad code is printed."""
    # An empty fact goes without saying, unless the game starts with something there.
    opening = position.pack.opening(stored_texts(position.state[SEATS]))
    facts = {}
    for key, value in sorted(position.state.items()):
        is_removed = value == [] and is_added_item(key)  # as version 2 left a removed item
        if not is_removed and (value != when_absent(key) or key in opening):
            facts[key] = value
    assert position.game
    snapshot = {"pack": position.game.id, "title": position.campaign.title, "facts": facts}
    if position.campaign.language != languages.ENGLISH:
        snapshot["language"] = position.campaign.language
    code = code_letters.write(json.dumps(snapshot, separators=(",", ":")).encode())
    try:
        _state_in(_snapshot_in(code), position.game)
    except Refused:
        return ""
    return code


@dataclass(frozen=True)
class CodePreview:
    title: str
    game: Game
    scene: Scene


def preview(owner: User, typed: str) -> CodePreview:
    """Returns where `import_code` would resume. It refuses the same codes, and stores nothing."""
    snapshot = _snapshot_in(typed)
    game = copies.find(owner.pk, snapshot.pack)
    state = _state_in(snapshot, game)
    assert game
    game = game.in_language(snapshot.language)
    return CodePreview(snapshot.title, game, Scene(games.pack_of(game, snapshot.pack), state))


def import_code(owner: User, typed: str) -> Campaign:
    """Creates a campaign whose journal starts where the code was printed."""
    snapshot = _snapshot_in(typed)
    game = copies.find(owner.pk, snapshot.pack)
    state = _state_in(snapshot, game)
    assert game
    with languages.speaking(snapshot.language):
        outcome = _resumed(state)
    return play.create_campaign(
        owner,
        game.id,
        snapshot.title,
        outcome,
        language=snapshot.language,
        uid=new_uid(),
        kind=Entry.Kind.SAVE_CODE,
    )


def _resumed(state: State) -> Outcome:
    source = gettext("your save code")
    changes = {key: Change(when_absent(key), value, source) for key, value in state.items()}
    left_on_paper = gettext(
        "Do whatever the sheet lists as **still to do**, and copy any **pinned note** from it. "
        "The code holds neither."
    )
    to_do = [left_on_paper]
    if any(Key.parse(key).family in PASSAGES for key in state):
        to_do.append(
            gettext(
                "If you have this game’s **game file**, add it from the Book tab. "
                "The code holds how far you have come, but not what your book says."
            )
        )
    return Outcome(state, gettext("Resumed from a **save code**"), changes, [], to_do, [])


def _snapshot_in(typed: str) -> Snapshot:
    content = code_letters.read(typed)
    try:
        return Snapshot.model_validate(parse_json(content))
    except (RecursionError, ValueError):
        raise Refused(gettext(code_letters.DAMAGED)) from None


def _state_in(snapshot: Snapshot, game: Game | None) -> State:
    pack = games.pack_of(game, snapshot.pack)
    state = upgrade(pack, snapshot.facts)
    try:
        check_playable(pack, state)
    except Refused:
        # A GM may have narrowed a range since. Once the game shows, they can correct the fact.
        if library.is_shipped(snapshot.pack) or not can_be_shown(pack, state):
            raise
    return state


def can_be_shown(pack: Pack, state: State) -> bool:
    try:
        Scene(pack, state).work_out()
    except PackError:
        return False
    return True
