"""What the table adds once the game is over."""

from campaigns.display import shelf
from campaigns.display.book.map import book_map
from campaigns.display.story_map import story_map
from campaigns.saves.position import Position
from scripts_engine import STOP
from scripts_engine.saves import current_value


def ending(position: Position) -> dict[str, object]:
    """Returns the closing passage, the score, the story map and the GM's tally."""
    campaign, pack = position.campaign, position.pack
    found = {current_value(pack, STOP, name) for name in shelf.endings_found(campaign)}
    readings = campaign.live_branch.filter(ending__gt="").values_list("readings", flat=True).first()
    return {
        "closing": readings[-1] if readings else None,
        "map": story_map(position),
        "chains": book_map(position),
        "score": position.scene.score,
        "endings": len(pack.endings),
        "found": len(found.intersection(pack.endings)),
    }
