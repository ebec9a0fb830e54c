"""The map of how the scenarios connect."""

from campaigns.display.book.map import book_map
from campaigns.saves.position import Position
from campaigns.writes.game import play
from scripts_engine import Move
from tests.table import markup, text
from tests.web import files
from tests.web.books import BookTable, game_file


def scenario(number, *lines, **parts):
    return {"number": number, "outcomes": [{"label": "Won", "do": list(lines)}], **parts}


def section(number, *lines):
    return {"number": number, "outcomes": [{"do": list(lines)}]}


def won(*numbers):
    return [move for each in numbers for move in (f"play scenario={each}", "finish outcome=Won")]


def arrows(chains, above=None, depth=0):
    """Yields each node's name, with that of the one that points to it, and its indent."""
    for chain in chains:
        before = above
        for node in chain:
            yield node.row.name, (before, depth)
            yield from arrows(node.branches, node.row.name, depth + 1)
            before = node.row.name


def drawn(table):
    return dict(arrows(book_map(Position.load(table.campaign))))


def forked(gm):
    rich = {"all": [{"field": "gold", "at_least": 5}]}
    scenarios = [
        scenario("1", {"unlock": "2"}, {"unlock": "3"}, {"close": "SECRET-1"}, unlocked=True),
        scenario("2", {"close": "3"}, {"read": "40"}, title="The Salt Pans"),
        scenario("4", {"unlock": "SECRET-2"}, needs=rich),
    ]
    sections = [
        section("40", {"read": "41"}),
        section("41", {"unlock": "4"}),
        section("R-1", {"unlock": "5"}),
    ]
    table = BookTable.imported(gm, game_file(scenarios=scenarios, sections=sections))
    table.play(*won(1, 2), "read section=40", "read section=41", "unlock scenario=9")
    return table.play("draw deck=road card=R-1", "read section=R-1")


def test_the_map_says_what_unlocked_or_closed_each_scenario_that_was_reached(gm):
    table = forked(gm)
    assert drawn(table) == {
        "scenario 1": (None, 0),
        "scenario 3": ("scenario 1", 1),
        "scenario 2": ("scenario 1", 0),
        "section 41": ("scenario 2", 0),
        "scenario 4": ("section 41", 0),
        "scenario 9": (None, 0),
        "section R-1": (None, 0),
        "scenario 5": ("section R-1", 0),
    }
    player = table.player()
    for path in ("book/map/", "map/"):
        page = player.get(path)
        assert "SECRET" not in markup(page)
        for said in (
            "Scenario 1 · Done It was unlocked from the start.",
            "The Salt Pans It was unlocked because you won scenario 1. It closed scenario 3.",
            "It was closed because you won scenario 2.",
            "Section 41 · Read Section 40 told you to read it.",
            "because you read section 41. It is waiting because Gold is less than 5.",
            "Scenario 9 · Open You unlocked it by hand.",
            "Section R-1 · Read You drew its card.",
        ):
            assert said in text(page)


def test_the_map_follows_undo_a_lock_by_hand_and_a_save_code(gm):
    table = forked(gm).play("undo", "set-scenario scenario=4 state=locked")
    assert drawn(table).keys() == {f"scenario {number}" for number in "1239"}
    resumed = files.from_code(gm, files.save_code(table))
    assert drawn(resumed) == {f"scenario {number}": (None, 0) for number in "1239"}
    assert "It was unlocked" not in text(resumed.get("book/map/"))


def test_the_ending_shows_the_map(gm):
    last = scenario("1", {"end": "Home"}, unlocked=True)
    table = BookTable.imported(gm, game_file(scenarios=[last])).play(*won(1))
    assert "Scenario 1 · Done It was unlocked from the start." in text(table.get())


def test_a_hundred_scenarios_that_all_fork_are_set_in_six_times_at_most(gm):
    forks = [
        scenario(str(n), {"unlock": str(2 * n)}, {"unlock": str(2 * n + 1)}, unlocked=n == 1)
        for n in range(1, 51)
    ]
    table = BookTable.imported(gm, game_file(scenarios=forks, after_scenario=[]))
    campaign = table.campaign
    for number in range(1, 51):
        for move in (
            Move("play", {"scenario": [str(number)]}),
            Move("finish", {"outcome": ["Won"]}),
        ):
            campaign = play.make_move(campaign, campaign.revision, move, "gm").campaign
    found = drawn(table)
    assert [found[f"scenario {n}"][0] for n in range(2, 102)] == [
        f"scenario {n // 2}" for n in range(2, 102)
    ]
    assert max(depth for _above, depth in found.values()) <= 6
