"""A game's page, where a campaign is set up."""

import pytest

from campaigns.catalogue import library
from campaigns.models import Campaign
from tests.table import GAMES, Table, text
from tests.web.files import Inputs
from tests.web.own_packs import install_ferry, rewrite

EXPLORERS = ["Zoë the Bold", "Борис", "<b>Pious</b>", "Janus"]


@pytest.mark.parametrize("game", GAMES)
def test_each_games_page_asks_its_set_up(gm, game):
    asked = {box["name"] for box in Inputs(gm.get(f"/new/{game}/")).boxes}
    first_run = {"starter", "scenario", "scenario_title"} if game == library.ANY_GAME else set()
    language = {"_language"} if len(library.find(game).languages) > 1 else set()
    assert asked == {
        *language,
        "csrfmiddlewaretoken",
        "title",
        *first_run,
        *library.find(game).pack.setup.args,
    }


def test_a_title_is_tidied_or_else_picked(gm):
    def titled(typed):
        return Table.at(gm, gm.post("/new/last-ferry/", {"title": typed})).campaign.title

    assert titled("  Zoe\u0308's \t game\0 ") == "Zoë's game"
    assert titled(" ") == "The Last Ferry"


def test_a_wrong_set_up_keeps_what_was_typed(gm):
    typed = {"title": ['"Tuesdays"'], "explorers": [*EXPLORERS, "JANUS"], "trusting-at": ["7"]}
    response = gm.post("/new/deadly-alliance/", typed)
    assert response.status_code == 422
    assert "Not saved." in text(response)
    kept = Inputs(response).values
    assert {name: [each for each in kept[name] if each] for name in typed} == typed
    assert not Campaign.objects.exists()


def test_a_long_title_is_refused_and_the_choices_stay_ticked(gm):
    response = gm.post("/new/world-eater/", {"title": "x" * 81, "factions": ["chapter", "reborn"]})
    assert "“Title” can have 80 characters, and you typed 81" in text(response)
    assert sorted(Inputs(response).values["factions"]) == ["chapter", "reborn"]


@pytest.mark.parametrize("path", ["chess/", "chess/sheet/", "chess/from/day-2/", "%00/", "../"])
def test_an_unknown_game_is_a_friendly_404(gm, path):
    response = gm.get(f"/new/{path}")
    assert response.status_code == 404
    assert "There is no such game" in text(response)


@pytest.mark.parametrize("path", ["", "sheet/", "from/day-2/"])
@pytest.mark.parametrize("fault", ["default: = purses", "default: = 3 // (len(seats) * 2)"])
def test_a_faulty_packs_pages_name_the_fault(gm, settings, tmp_path, path, fault):
    rewrite(install_ferry(settings, tmp_path) / "pack.yaml", "default: 3", fault)
    response = gm.get(f"/new/my-ferry/{path}")
    assert response.status_code == 422
    assert "My Ferry/pack.yaml:" in text(response)


@pytest.mark.parametrize(("language", "is_said"), [("de", False), ("fr", True)])
def test_a_game_that_lacks_the_devices_language_says_so(gm, language, is_said):
    said = text(gm.get("/new/darkness/", headers={"Accept-Language": language}))
    assert ("sera en anglais" in said or "ist auf Englisch" in said) == is_said
