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
def test_a_counted_golems_live_passive_is_marked_and_is_a_step(hp, passive):
    game = TimeTwist(TO_104).mark(f"track.golem-hp to={hp}")
    [line] = [line for line in game.lines("golem-passive") if "applies now" in line]
    assert passive in line
    assert (passive in game.lines("round-104")[0]) == (hp > 0)


def test_an_uncounted_golem_shows_all_six_passives_and_marks_none():
    lines = TimeTwist(TO_104).lines("golem-passive")
    assert [line.split()[1] for line in lines] == list("543210")
    assert "applies now" not in " ".join(lines)


@pytest.mark.parametrize(
    ("moves", "note", "words"),
    [
        ("set-influence level=0", "setting-up", "Fate cards I to IV"),
        ("table-set", "round-102", "Gain **2 cubes** when your hero attacks a villain that is on"),
        ("table-set", "usual-rules", "Throw, Double Attack, Dispelling Strike or Contagion"),
        (TO_105, "frenzies-105", "takes **1 DMG for each square** moved"),
        (f"{TO_107} extra=yes", "rules-107", "**Banners** on the board are Obstacles."),
        ("table-set", "round-102", "no combatant can start a turn while within 1 square"),
        ("table-set", "round-102", "to the Anger, Envy or Greed closest to her"),
        ("table-set", "round-102", "enters a Mission Tile and fewer than two Planar Rifts"),
        ("next-event; next-event", "round-102", "at once, even in the middle of a round"),
        (TO_103, "setting-up", "**Red Boss token** on **6** and the **XP token** on **0**"),
        (TO_103, "round-103", "If the Dragon reaches the Portal, you lose"),
        (f"{TO_103}{'; topple' * 5}", "round-103", "stand it on any square of the Vault"),
        (TO_104, "round-104", "Then deal 6 DMG to one villain that is 2 to 8 squares away"),
        (TO_104, "round-104", "**move the Dragon**"),
        (TO_104, "round-104", "Every hero and villain on the Dragon's horizontal lines"),
        (TO_104, "round-104", "Villains count too, including the Golem"),
        (f"{TO_104}; {RIDDLE}; {RIDDLE}", "round-104", "You win as soon as the last villain dies"),
        (TO_105, "setting-up", "**Time token** on **7**"),
        (TO_105, "round-105", "At the end of the round, deal **10 DMG**"),
        (TO_106, "round-106", "except the Boss, takes **10 DMG** and is Transferred"),
        (TO_106, "round-106", "the nearest Room Tile that has no Lava"),
        (TO_106, "round-106", "deal 20 DMG to a hero"),
        (TO_107, "setting-up", "**XP token** on **60**"),
        (TO_107, "round-107", "each hero will take **15 DMG** for each villain removed"),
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
        (f"{TO_107}; ebitan-falls", "round-107", "Pull each hero 3"),
    ],
)
def test_what_the_steps_say_is_no_thing_to_do_as_well(moves, steps, words):
    game = TimeTwist(moves)
    assert words in " ".join(game.lines(steps))
    assert words not in " ".join(game.last.todo)


def test_ebitans_sweep_is_a_thing_to_do():
    assert "15 DMG" in " ".join(TimeTwist(f"{TO_107}; ebitan-falls").last.todo)


def test_ebitans_fall_asks_for_a_second_tap_only_with_a_warning_to_show():
    def warning(game):
        [offer] = [offer for offer in game.scene.offers if offer.move == "ebitan-falls"]
        return offer.warning

    game = TimeTwist(TO_107)
    assert warning(game).startswith("You have not used the Strange Stone on K-5")
    assert warning(game.play("use-stone")) == ""
    assert warning(game.mark("track.ebitan-hp-left to=9")).endswith("still has 9 HP.")


@pytest.mark.parametrize(
    ("moves", "villain"), [("next-event", "gloomfolk-108-r"), (TO_103, "taiimaku-112-o")]
)
@pytest.mark.parametrize(("counted", "kept"), [(12, 12), (0, None)])
def test_a_new_event_keeps_the_hp_of_a_living_villain_that_it_names(moves, villain, counted, kept):
    game = TimeTwist(moves).mark(f"list.villain-hp:{villain} to={counted}").play("next-event")
    assert game.scene.scope.look_up("villain-hp")[villain] == kept


def test_the_dragons_body_parts_are_typed_only_once():
    game = TimeTwist(TO_105).mark("list.full-body-parts add=Head to=40")
    game.mark("list.body-parts:head by=-15")
    assert game.scene.scope.look_up("body-parts") == {"Head": 25}
    assert game.play("lost", "retry").scene.scope.look_up("body-parts") == {"Head": 40}


@pytest.mark.parametrize(
    ("moves", "log"),
    [(f"{TO_103}; take-tome", "Vault's"), (f"{TO_106}; next-event", "Super Portal's")],
)
def test_the_results_remind_the_group_to_update_the_save_log(moves, log):
    recalled = TimeTwist(moves).scene.pack_notes.styled("recall")
    assert f"update the {log} save log" in " ".join(note.text for note in recalled)


def test_a_portal_tile_can_be_given_its_size():
    game = TimeTwist("place board=vault kind=portal square=E-2 far=F-3")
    assert game["piece.vault.portal"] == ["E-2:F-3"]


def test_a_hero_above_a_lowered_full_hp_is_warned_of():
    game = TimeTwist("add-heroes hero-1=Ash hp-1=55")
    [ash] = game["seats"]
    game.mark(f"track.{ash}.hp to=55").mark(f"track.{ash}.full-hp to=40")
    [warning] = game.scene.pack_notes.styled("warning")
    assert warning.text.startswith("**Ash** has 55 HP, but a Full HP of only 40.")


def test_a_loss_before_play_began_says_what_it_keeps():
    game = TimeTwist(f"{TO_108}; place board=super-portal kind=pillar square=E-9; lost")
    assert "are **kept**" in game.last.readings[0].text
    assert "You added the Pillar on **E-9** (Super Portal)." in game.lines("edits-in-doubt")[0]


def test_a_loss_with_both_logs_filled_by_hand_names_a_few_of_the_edits():
    game = TimeTwist(TO_108)
    for board in game.scene.boards:
        game.play(*(f"place board={board.id} kind=ruins square={s}" for s in board.area.squares))
    assert "283 more" in game.play("lost").lines("edits-in-doubt")[0]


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
    assert "Fate card" not in game.last.summary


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
