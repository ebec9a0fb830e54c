"""What Darkness solo, Last Stand and head to head say, which their walkthroughs cannot ask."""

import pytest

from tests.packs.stories import ShippedGame, played, scene, words

CARDS = ["leeches", "dark-mode", "growing", "unnamed", "now-or-never"]
EVERY_CARD = "last-stand; " + "; next-turn; ".join(f"difficulty card={card}" for card in CARDS)
TO_ROUND_4 = "darkness-solo; next-turn; next-turn; next-turn"
SOLO_GAMES = ["darkness-solo", "last-stand"]


def turn(story):
    return " ".join(words(story, "turn")).replace("**", "")


def last_stand(rounds):
    return "last-stand" + "; next-turn" * (rounds - 1)


def cards_left(game):
    return next(fact.number for fact in game.scene.shared.now if fact.key == "track.deck")


def test_every_difficulty_card_in_play_has_a_step_of_its_own():
    [steps] = scene(EVERY_CARD).pack_notes.styled("turn")
    names = [step.sticker.label for step in steps.lines if step.sticker]
    assert names == ["Leeches", "Dark Mode", "Unnamed card", "Growing", "Now or Never"]


@pytest.mark.parametrize(
    "story",
    [
        EVERY_CARD,
        last_stand(23),
        *(f"{TO_ROUND_4}; difficulty card={card}; next-turn" for card in CARDS),
    ],
)
def test_no_card_displaces_the_flip_to_basic_mode_or_the_lasting_effects(story):
    assert "each of your Passive turns, flip the Darkness's Squads to Basic Mode" in turn(story)
    assert "lasts until your own Passive turn" in turn(story)
    assert "by paying that many Dark Points" in turn(story)


@pytest.mark.parametrize("game", [TO_ROUND_4, "last-stand"])
def test_the_dark_mode_card_lasts_all_game(game):
    said = turn(f"{game}; difficulty card=dark-mode; next-turn")
    assert "The card stays in play for the rest of the game." in said
    assert "ends Dark Mode" not in said


def test_growing_acts_as_your_turn_ends():
    said = turn(f"{TO_ROUND_4}; difficulty card=growing")
    assert said.index("Play your turn") < said.index("As your turn ends, each Darkness Squad")


def test_leeches_is_a_step_only_from_the_round_after_it_is_drawn():
    drawn = f"{TO_ROUND_4}; difficulty card=leeches"
    assert "Leeches" not in turn(drawn)
    assert "Move every Darkness model, for Leeches" in turn(f"{drawn}; next-turn")


def test_leeches_is_not_said_again_once_the_difficulty_card_is_kept():
    asked = f"{TO_ROUND_4}; difficulty card=leeches" + "; next-turn" * 4
    assert "Leeches" in scene(asked).hint
    assert "Leeches" not in turn(f"{asked}; difficulty card=growing")


@pytest.mark.parametrize("game", SOLO_GAMES)
def test_the_boundarys_step_says_who_must_pay_and_who_is_wounded(game):
    assert "must pay 1 Crystal for each of your models on a Space that has 4 or fewer" in turn(game)
    assert "Each model that you cannot pay for takes 1 Wound." in turn(game)


def test_now_or_never_tells_a_last_stand_not_to_take_its_points_twice():
    story = "last-stand; gain-vp n=8; difficulty card=now-or-never"
    assert "Do not subtract them yourself" in turn(story)
    assert played(f"{story}; next-turn killed=no").state["track.vp"] == 5


def test_now_or_never_costs_nothing_in_the_round_that_ends_a_last_stand():
    notes = scene("last-stand; difficulty card=now-or-never").notes
    assert "recall" not in [note.style for note in notes]


def test_a_last_stands_round_offers_each_difficulty_card_that_can_still_come():
    [steps] = scene("last-stand; difficulty card=growing; next-turn").pack_notes.styled("turn")
    [step] = [step for step in steps.lines if "look at both cards" in step.title]
    labels = [button.label for button in step.buttons]
    assert labels == ["Leeches", "Dark Mode", "Now or Never", "Unnamed card"]


@pytest.mark.parametrize("move", ["difficulty card=growing", "reshuffle"])
def test_a_last_stands_turn_has_only_two_cards_in_all(move):
    story = f"last-stand; {move}"
    assert "Draw and play 2" not in turn(story)
    assert "draws only 2 cards in a turn" in turn(story)
    assert "Draw and play 2" in turn(f"{story}; next-turn")


def test_the_second_deck_is_watched_from_the_first_round_in_which_it_can_run_out():
    round_42 = f"{last_stand(23)}; reshuffle" + "; next-turn" * 19
    assert "run out again" not in turn(round_42)
    assert "run out again" in turn(f"{round_42}; next-turn")


def test_the_second_deck_lacks_the_cards_that_were_on_the_board_when_it_was_shuffled():
    game = ShippedGame("last-stand", "", "difficulty card=growing")
    assert cards_left(game) == 43
    assert cards_left(game.play(*["next-turn"] * 21)) == 1
    assert cards_left(game.play("next-turn", "reshuffle")) == 43
    assert cards_left(game.play("next-turn", "difficulty card=leeches")) == 41
    assert cards_left(game.mark("track.deck by=-1").play("next-turn")) == 38


@pytest.mark.parametrize("game", SOLO_GAMES)
def test_the_solo_set_up_gives_the_darkness_its_faction_token(game):
    step = "In step 14, use a Small Campaign token as the Darkness's **Faction token**."
    assert step in words(game, "setup")


def test_there_is_one_victory_marker_to_put_back():
    assert "Put the Victory marker back on the **VP track**." in words("darkness-solo", "checklist")


def test_last_stand_leaves_open_whether_a_lost_model_costs_points():
    assert "does not say whether a **lost model**" in " ".join(words("last-stand", "rules"))


def test_the_extra_shrine_token_is_placed_only_with_the_gate():
    assert "extra Shrine token" in " ".join(words("darkness-pvp", "setup"))
    assert "extra Shrine token" not in " ".join(words("darkness-pvp shrine=shadow-vortex", "setup"))


@pytest.mark.parametrize(("banner", "cost"), [("standard", 8), ("alternative", 5)])
def test_summoning_says_how_many_dark_points_to_move(banner, cost):
    [reading] = played(f"darkness-pvp banner={banner}; summon").readings
    assert reading.text.startswith(f"Move **{cost} Dark Points** from the Active Pool")


@pytest.mark.parametrize(("seat", "name"), [("darkness", "Ann"), ("opponent", "Bo")])
def test_head_to_heads_ending_names_the_winner(seat, name):
    story = f"darkness-pvp name-darkness=Ann name-opponent=Bo; won seat={seat}"
    assert [reading.title for reading in played(story).readings] == [f"{name} wins the battle"]


@pytest.mark.parametrize(("rounds", "warns"), [(1, True), (22, True), (23, False)])
def test_last_stand_queries_a_deck_that_runs_out_too_soon(rounds, warns):
    [reshuffle] = [offer for offer in scene(last_stand(rounds)).offers if offer.move == "reshuffle"]
    assert bool(reshuffle.warning) == warns


def test_the_turn_says_how_to_summon_the_empress_until_she_is_in_play():
    assert "spend 8 Dark Points from the Active Pool" in turn("darkness-pvp")
    assert "to flip the Banner" not in turn("darkness-pvp; summon")
