"""What Dark Star and the one-evening games say, where a walkthrough checks only what they do."""

import pytest

from tests.packs.stories import played, scene, words

CARDS = ["leeches", "dark-mode", "growing", "unnamed", "now-or-never"]
EVERY_CARD = "last-stand; " + "; next-turn; ".join(f"difficulty card={card}" for card in CARDS)
STAR = "dark-star heroes=Zyla,Mok act-rounds=1"


@pytest.mark.parametrize(
    "story",
    [
        f"{STAR}; gain-shard seat=mok",
        "arena-match; hp a1=0; hp a1=30",
        "arena-match; hp a1=0 a2=0 a3=0",
    ],
)
def test_a_reason_cites_no_fact_that_would_not_make_a_sentence(story):
    [reading] = played(story).readings
    assert reading.tested == []


@pytest.mark.parametrize(
    ("story", "seat", "style"),
    [
        (STAR, "zyla", "turn"),
        (f"{STAR}; from final-combat", "zyla", "setup"),
        ("arena-match name-a1=Zyla; hp a1=0", "a1", "checklist"),
    ],
)
def test_a_renamed_hero_leaves_no_old_name_behind(story, seat, style):
    said = " ".join(words(story, style, state={f"name.{seat}": "Ash"}) + played(story).todo)
    assert "Ash" in said
    assert "Zyla" not in said


def test_every_difficulty_card_in_play_is_in_the_rounds_five_steps():
    steps = words(EVERY_CARD, "turn")
    assert len(steps) == 5
    for name in ["Leeches", "Dark Mode", "Growing", "unnamed card", "Now or Never"]:
        assert name in " ".join(steps)


def test_leeches_is_a_step_only_from_the_round_after_it_is_drawn():
    drawn = "darkness-solo; next-turn; next-turn; next-turn; difficulty card=leeches"
    assert "Leeches" not in " ".join(words(drawn, "turn"))
    assert words(f"{drawn}; next-turn", "turn")[0] == "**Leeches** It pays off effects; all Move."


def test_leeches_is_not_said_again_once_the_difficulty_card_is_kept():
    rounds = "next-turn; next-turn; next-turn"
    asked = f"darkness-solo; {rounds}; difficulty card=leeches; {rounds}; next-turn"
    assert "Leeches" in scene(asked).hint
    assert "Leeches" not in " ".join(words(f"{asked}; difficulty card=growing", "turn"))


@pytest.mark.parametrize("game", ["darkness-solo", "last-stand"])
def test_the_boundarys_step_gives_its_wound(game):
    assert "On 1–4 neighbours. Unpaid: 1 Wound." in " ".join(words(game, "turn"))


def test_now_or_never_costs_nothing_in_the_round_that_ends_a_last_stand():
    notes = scene("last-stand; difficulty card=now-or-never").notes
    assert "recall" not in [note.style for note in notes]


@pytest.mark.parametrize("game", ["darkness-solo", "last-stand"])
def test_the_solo_set_up_gives_the_darkness_its_faction_token(game):
    assert "Step 14: its **Faction token** Use a Small Campaign token." in words(game, "setup")


def test_there_is_one_victory_marker_to_put_back():
    assert "Put the Victory marker back on the **VP track**." in words("darkness-solo", "checklist")


def test_last_stand_leaves_open_whether_a_lost_model_costs_points():
    assert "does not say whether a **lost model**" in " ".join(words("last-stand", "rules"))


def test_the_extra_shrine_token_is_placed_only_with_the_gate():
    assert "extra Shrine token" in " ".join(words("darkness-pvp", "setup"))
    assert "extra Shrine token" not in " ".join(words("darkness-pvp shrine=shadow-vortex", "setup"))


def test_chi_is_news_only_when_some_is_lost():
    assert played("arena-match; hp a1=10").readings == []
    full = played("arena-match; hp a1=0; hp b1=0").readings[0]
    assert full.text == "A hero can hold only **5 Chi**, so 1 Chi Cube is lost."


def test_the_heroes_gather_at_the_curse_ruins():
    gathering = words(f"{STAR}; from final-combat", "setup")
    assert gathering[1] == "Heal all of **Mok's** damage, and move Mok to the Curse Ruins."


def test_a_vision_is_offered_as_a_cards_gift_and_not_as_income():
    [steps] = scene(STAR).table_notes.styled("turn")
    labels = [button.label for line in steps.lines for button in line.buttons]
    assert labels == ["A card gave me a vision"]
