"""Marks on each kind of fact, and how long a fact lasts."""

import pytest

from scripts_engine import Key, Refused
from scripts_engine.expressions import plain
from scripts_engine.play import public_facts
from scripts_engine.saves import check_playable
from tests.engine.games import TWO_SEATS, Game, fault, go, load

BATTLE = """
tracks:
  doom: {label: Doom, start: 2, max: 9}
  pool: {label: Pool, mark: true, lasts: battle, start: = doom, max: 20}
  gold: {label: Gold, mark: true, start: 5}
  hp: {label: HP, per: seat, mark: true, lasts: battle, start: '= most[seat]', max: '= most[seat]'}
  most: {label: Most HP, per: seat, mark: true, start: none}
  ogre-hp: {label: HP, card: ogre, mark: true, lasts: battle, start: 30, max: 30}
values:
  spent: {label: Spent, per: seat, mark: true, lasts: battle, start: false}
  stance: {label: Stance, mark: true, one_of: [calm, very-wild]}
  ills: {label: Ills, mark: true, lasts: battle, some_of: [dazed, burning]}
  motto: {label: Motto, mark: true, typed: true}
cards:
  ogre: {label: The Ogre, when: doom < 5}
blanks:
  squads: {label: Squads, at: all, rows: [1, 2], columns: [Models left]}
moves:
  - {name: retry, at: all, label: Retry, do: [end-battle: true]}
  - {name: surge, at: all, label: Surge, do: [{add: pool, by: 3}, {add: doom, by: 3}]}
  - {name: fill, at: all, label: Fill, do: [{set: pool, to: 99}]}
  - name: bank
    at: all
    label: Bank
    args: {amount: {number: [0, 20], default: = pool}}
    do: [{add: doom, by: = amount}]
"""


@pytest.fixture
def game():
    return Game(BATTLE, TWO_SEATS)


def shown(panel, label):
    return next(fact for fact in panel.facts if fact.label == label)


def test_a_battles_counter_is_null_until_marked_and_shows_its_start(game):
    assert public_facts(game.scene.scope)["track.pool"] is None
    pool = shown(game.scene.shared, "Pool")
    assert (pool.number, pool.counted, pool.view) == (2, False, "now")
    game.mark("track.pool by=3")
    assert (game["track.pool"], game.last.summary) == (5, "**Pool** +3")
    assert game.last.value_change == ("Pool", "2", "5")


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("track.pool by=-7", 0),
        ("track.pool by=+99", 20),
        ("track.pool by=−1", 1),
        ("track.pool 'to= 2 '", 2),
        ("track.red.most by=4", 4),
        ("track.ogre-hp by=-12", 18),
        ("value.red.spent to=YES", True),
        ("value.stance 'to=Very wild'", "very-wild"),
        ("value.ills add=dazed", ["dazed"]),
        ("value.motto 'to=  Hold   **fast** '", "Hold **fast**"),
        ("blank.squads:2:models-left to=3", "3"),
        ("name.red to=Zoë", "Zoë"),
        ("up-next to=blue", "blue"),
    ],
)
def test_a_mark_changes_one_key(game, line, value):
    key = line.split()[0]
    assert {k: change.after for k, change in game.mark(line).last.changes.items()} == {key: value}
    check_playable(game.pack, game.state)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("track.doom by=1", "cannot be marked"),
        ("track.nothing by=1", "no such thing"),
        ("stop to=camp", "no such thing"),
        ("track.pink.hp by=1", "not in play"),
        ("track.hp by=1", "not in play"),
        ("track.pool:x by=1", "not in play"),
        ("name.red:x to=Ash", "not in play"),
        ("up-next:x to=red", "not in play"),
        ("up-next.x. to=red", "not in play"),
        ("blank.squads:3:models-left to=1", "not in play"),
        ("blank.squads to=1", "Choose one of the spaces"),
        ("track.pool by=many", "Pool: Enter a whole number."),
        ("track.pool to=21", "Pool: Enter a whole number from 0 to 20."),
        ("track.pool to=", "Pool: Enter a whole number from 0 to 20."),
        ("track.pool by=1 to=1", "either"),
        ("track.pool", "either"),
        ("value.stance by=1", "does not ask for “by”"),
        ("value.stance to=sad", "not a choice"),
        (f"value.motto to={'x' * 201}", "Use 200 characters at most"),
        ("name.red to=BLUE", "Someone is already called “BLUE”"),
        ("name.red to=", "needs a letter"),
    ],
)
def test_a_bad_mark_is_refused_with_the_reason(game, line, message):
    with pytest.raises(Refused, match=message):
        game.mark(line)


@pytest.mark.parametrize("line", ["track.gold to=5", "track.ogre-hp by=1", "value.motto to="])
def test_a_mark_that_changes_nothing_has_no_changes(game, line):
    assert game.mark(line).last.changes == {}


def test_a_move_adds_only_to_a_counter_that_is_being_counted(game):
    assert game.play("surge")["track.pool"] is None
    assert game.mark("track.pool to=1").play("surge")["track.pool"] == 4
    assert game.play("fill")["track.pool"] == 20


def test_a_battles_facts_end_with_it_and_the_campaigns_stay(game):
    for line in ("track.pool by=1", "track.gold by=1", "value.red.spent to=yes", "up-next to=red"):
        game.mark(line)
    game.mark("blank.squads:1:models-left to=2").play("retry")
    first = game["battle"]
    ended = ("track.pool", "value.red.spent", "blank.squads:1:models-left", "up-next")
    assert [game[key] for key in ended] == [None, False, None, None]
    assert game["track.gold"] == 6
    assert game.play("retry")["battle"] not in (None, first)


def test_without_battles_a_blank_lasts_for_its_part():
    game = Game(
        "blanks: {hp: {label: HP, at: all}}\nparts: {two: {label: Two}}",
        "stops: {ford: {at: two}, tent: {at: one}}",
        go("[goto: = to]", "{to: {one_of: [tent, ford]}}"),
    )
    assert game.mark("blank.hp:: to=7").play("go to=tent")["blank.hp::"] == "7"
    assert game.play("go to=ford")["blank.hp::"] is None


def test_one_counters_ends_may_hang_on_another(game):
    assert shown(game.scene.seats[0], "HP").number is None
    game.mark("track.red.most to=60").mark("track.red.hp by=-5").mark("track.red.most to=50")
    check_playable(game.pack, game.state)
    assert game.mark("track.red.hp by=-1")["track.red.hp"] == 54


def test_a_card_shows_its_facts_only_while_it_is_in_play(game):
    [ogre] = game.scene.cards
    assert (ogre.name, [fact.number for fact in ogre.front]) == ("The Ogre", [30])
    assert game.mark("track.ogre-hp by=-1").last.summary == "**The Ogre: HP** −1"
    assert game.play("surge").scene.cards == []
    with pytest.raises(Refused, match="not in play"):
        game.mark("track.ogre-hp by=-1")


def test_typed_text_is_never_bold(game):
    summary = game.mark("value.motto to=**x**").last.summary
    assert summary.count("**") == 2
    assert plain(summary) == "Motto: **x**"


def test_a_refusal_never_makes_typed_text_bold(game):
    with pytest.raises(Refused) as raised:
        game.mark("value.stance to=**x**")
    assert plain(str(raised.value)) == "Stance: “**x**” is not a choice here."


def test_an_answer_that_a_mark_prefilled_is_kept_for_a_replay(game):
    game.mark("track.pool to=4").play("bank")
    assert (game.move.answers, game["track.doom"]) == ({"amount": ["4"]}, 6)


COUNTER = "tracks: {pool: {label: Pool, mark: true}, doom: {}}\nderived: {dry: pool == 0}"


@pytest.mark.parametrize(
    "text",
    [
        go() + "  when: pool > 0",
        go("[{if: dry, add: doom}]"),
        go("[{add: doom, by: = pool}]"),
        go("[{if: dry, reset: [pool, doom]}]"),
        go("[{require: \"counted('pool')\", else: No.}]"),
        go("[first: [{if: dry, say: Dry}, add: doom]]"),
        go("[]", "{n: {number: [0, = pool]}}"),
        go("[]", "{n: {one_of: [a], barred: [{if: dry, text: No.}]}}"),
        "tracks: {tide: {max: = pool}}",
        "values: {wet: {is: not dry}}\n" + go("[{if: wet, goto: camp}]"),
        "about: {score: pool}",
    ],
)
def test_no_decision_may_read_a_mark(text):
    assert "so a rule cannot test it" in fault(load, COUNTER, text).problem


def test_a_packs_own_function_called_counted_may_decide():
    own = "derived: {'counted(n)': n > 0}\n" + go("[{if: counted(1), add: doom}]")
    assert Game(COUNTER, own).play()["track.doom"] == 1


def test_a_mark_may_decide_whether_a_markable_fact_is_reset():
    game = Game(COUNTER, go("[{if: pool > 3, reset: [pool]}]"))
    assert game.mark("track.pool to=3").play()["track.pool"] == 3
    assert game.mark("track.pool to=4").play()["track.pool"] == 0


def test_a_counter_above_its_lowered_top_is_not_shown_as_a_share_of_it():
    game = Game("tracks: {hp: {label: HP, mark: true, max: = most}, most: {mark: true, start: 9}}")
    assert shown(game.mark("track.hp to=9").scene.shared, "HP").out_of == 9
    assert shown(game.mark("track.most to=5").scene.shared, "HP").out_of is None


def test_words_may_read_a_mark():
    text = go("[{if: dry, todo: 'Refill {pool}'}, {if: dry, set: pool, to: = pool + 1}]")
    game = Game(COUNTER, text + "  warning: [{if: dry, text: It is dry.}]").play()
    assert (game.last.todo, game["track.pool"]) == (["Refill 0"], 1)


def test_a_groups_own_field_is_marked_as_a_packs_is(game):
    game.state["field._a"] = {"label": "= **Fame**", "kind": "counter", "per_seat": True}
    game.state["field._b"] = {"label": "Mood", "kind": "choice", "options": ["= 1", "{x}"]}
    assert public_facts(game.scene.scope)["track.red._a"] == 0
    game.mark("track.red._a by=-3").mark("value._b 'to== 1'")
    assert (game["track.red._a"], game["value._b"]) == (-3, "= 1")
    assert shown(game.scene.seats[0], "= **Fame**").view == "now"
    check_playable(game.pack, game.state)
    assert game.pack.declaration(Key.parse("track.red._a")) is None
