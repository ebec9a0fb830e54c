"""What Time Twist's pages say, which its walkthroughs cannot ask."""

import pytest

from scripts_engine.saves import correct_facts, upgrade
from tests.packs.stories import ShippedGame

TO_103 = "next-event; next-event; next-event; won; choose option=a"
TO_104 = f"{TO_103}; take-tome; won"
RIDDLE = "draw-riddle roll=1; riddle solved=no"
TO_105 = f"{TO_104}; pull-lever; {RIDDLE}; {RIDDLE}; won; choose option=f"
TO_106 = f"{TO_105}; won; choose option=e"
TO_107 = f"{TO_106}; next-event; won"
TO_108 = f"{TO_107}; {'ebitan-falls; ' * 6} won"


class TimeTwist(ShippedGame):
    def __init__(self, moves):
        super().__init__("time-twist", "influence=3", moves)

    def lines(self, note):
        sections = [section for section in self.scene.notes if note in section.notes]
        return [f"{line.title} {line.text}" for section in sections for line in section.lines]


@pytest.mark.parametrize(
    ("hp", "passive"),
    [
        (420, "Pulled 8"),
        (351, "Pulled 8"),
        (350, "odd coordinates"),
        (280, "Penumbral Fire"),
        (141, "Heals 15"),
        (71, "R-DMG"),
        (70, "8 less"),
        (0, "8 less"),
    ],
)
def test_a_counted_golem_shows_only_his_live_passive(hp, passive):
    [line] = TimeTwist(TO_104).mark(f"track.golem-hp to={hp}").lines("golem-passive")
    assert passive in line


def test_an_uncounted_golem_shows_his_first_passive_and_where_to_find_the_next():
    notes = [note for note in TimeTwist(TO_104).scene.notes if note.card == "guardian-golem"]
    said = " ".join(line.text for note in notes for line in note.lines)
    assert "Pulled 8" in said
    assert "Metamorphic Passives" in said
    assert "Heals 15" not in said


@pytest.mark.parametrize(
    ("moves", "note", "words"),
    [
        ("set-influence level=0", "setting-up", "Fate cards I to IV"),
        ("next-event; next-event", "round-102", "At once"),
        (TO_103, "round-103", "If the Dragon reaches the Portal, you lose"),
        (TO_104, "round-104", "10 DMG to villains within 1, then 6 to one that is 2 to 8 away"),
        (f"{TO_104}; {RIDDLE}; {RIDDLE}", "round-104", "**last villain**, and you win"),
        (TO_106, "round-106", "but the boss take **10 DMG**"),
        (TO_106, "round-106", "**20 DMG** to a hero"),
    ],
)
def test_the_steps_leave_out_nothing_that_decides_a_quest(moves, note, words):
    assert words in " ".join(TimeTwist(moves).lines(note))


def test_the_vaults_window_holds_every_square_that_the_book_names():
    [vault] = TimeTwist("table-set").scene.boards
    drawn = {str(square) for square in vault.area.squares}
    assert drawn >= {"D-7", "F-7", "H-1", "J-1", "K-3", "K-7", "K-9"}
    assert len(drawn) >= 8 * 6 + 2 * 6 * 6


@pytest.mark.parametrize(
    ("moves", "steps", "words"),
    [
        ("draw-fate", "round-102", "Fatigue Cubes"),
        (f"{TO_105}; take-tool tool=torch; next-turn", "round-105", "1 cube"),
        (f"{TO_105}; next-turn", "round-105", "10 DMG"),
        (f"{TO_107}; ebitan-falls", "round-107", "Pull 3"),
    ],
)
def test_what_the_steps_say_is_no_thing_to_do_as_well(moves, steps, words):
    game = TimeTwist(moves)
    assert words in " ".join(game.lines(steps))
    assert words not in " ".join(game.last.todo)


def test_ebitans_sweep_is_a_thing_to_do_and_no_step():
    game = TimeTwist(f"{TO_107}; ebitan-falls")
    assert "15 DMG" in " ".join(game.last.todo)
    assert "15 DMG" not in " ".join(game.lines("round-107"))


def test_a_loss_before_play_began_says_what_it_keeps():
    game = TimeTwist(f"{TO_108}; place board=super-portal kind=pillar square=E-9; lost")
    assert "are **kept**" in game.last.readings[0].text
    assert "Added to the Super Portal: Pillar on **E-9**." in game.lines("edits-in-doubt")[0]


def test_a_loss_with_both_logs_filled_by_hand_names_a_few_of_the_edits():
    game = TimeTwist(TO_108)
    for board in game.scene.boards:
        game.play(*(f"place board={board.id} kind=ruins square={s}" for s in board.area.squares))
    assert "139 more" in game.play("lost").lines("edits-in-doubt")[0]


def test_a_save_with_no_checkpoint_loses_nothing_from_its_logs():
    """Version 1.0.0 noted no hand edit, and took no checkpoint before a Quest move."""
    game = TimeTwist("place board=vault kind=altar square=F-4")
    unknown = ("value.edited-early", "piece.vault-checkpoint")
    stored = {key: value for key, value in game.state.items() if not key.startswith(unknown)}
    game.state = upgrade(game.pack, stored)
    assert game.play("lost")["piece.vault.altar"] == ["F-4"]
    assert "take-back-edits" not in game.scene.moves


def test_a_tool_that_is_corrected_away_leaves_its_hero():
    game = TimeTwist(f"add-heroes hero-1=Ash; {TO_105}; take-tool tool=torch hero=Ash")
    assert game.scene.seats[0].summaries == ["Torch"]
    game.keep(correct_facts(game.pack, game.state, {"value.carried": []}))
    assert game[f"value.{game['seats'][0]}.holding"] is None


def test_the_dragon_hits_everyone_all_along_its_way_to_the_portals():
    [step] = [line for line in TimeTwist(TO_103).lines("round-103") if "Move the Dragon" in line]
    assert "7 squares towards the Portals" in step
    assert "hero or villain" in step
    assert "at any point of that move" in step


@pytest.mark.parametrize("xp", [0, 5])
def test_the_escape_is_checked_only_at_the_end_of_a_round(xp):
    game = TimeTwist(f"{TO_103}; take-tome{'; topple' * xp}")
    assert "At the end of the round" in game.lines("round-103")[-1]
    assert "you win" in game.lines("round-103")[-1]


def test_a_dead_witch_runs_nowhere_and_hurts_nobody():
    game = TimeTwist("next-event; next-event").mark("track.witch-hp to=0")
    assert "Fate card" not in " ".join([*game.lines("round-102"), game.scene.hint])
    assert game.play("draw-fate").last.todo == []
    assert "Fate card" not in game.last.told


def test_a_witch_who_may_be_dead_runs_only_if_she_is_alive():
    [task] = TimeTwist("next-event; next-event; draw-fate").last.todo
    assert task.startswith("If the Witch is alive")


def test_the_witch_cannot_die_before_event_2_whatever_her_counter_says():
    game = TimeTwist("next-event").mark("track.witch-hp to=0")
    assert "30 DMG" in game.play("draw-fate").last.todo[0]


def specials_spent(game):
    [counter] = [each for each in game.scene.seats[0].tracks if "specials" in each.key]
    return counter.number


@pytest.mark.parametrize(("before", "after", "spent"), [(0, 3, 0), (3, 0, 1)])
def test_influence_spends_a_special_attack_only_as_a_quest_begins(before, after, spent):
    game = TimeTwist(f"add-heroes hero-1=Ash; set-influence level={before}; table-set")
    assert specials_spent(game.play(f"set-influence level={after}")) == spent
    assert specials_spent(game.play("lost", "retry")) == 1 - spent


def test_a_quest_that_an_older_version_began_keeps_its_spent_special_attacks():
    game = TimeTwist("add-heroes hero-1=Ash; table-set")
    del game.state["value.specials-at-start"]
    game.state = upgrade(game.pack, game.state)
    assert specials_spent(game) == 1
    assert specials_spent(game.play("set-influence level=0")) == 1
    assert specials_spent(game.mark(f"track.{game['seats'][0]}.specials-spent by=1")) == 2
