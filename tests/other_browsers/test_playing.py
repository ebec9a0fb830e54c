from PIL import ExifTags, Image
from selenium.webdriver.common.keys import Keys

from tests.browser import games

OGRE = '.stepper[data-mark="track.ogre-hp"] .numeral'


def test_a_battle_is_played_to_its_end_without_a_full_load(handset):
    handset.start("siege").visit().tap("We have set up the table")
    handset.tap("Next turn").has_saved("track.turn", 2)
    handset.shows("#now", "Scene 2")

    handset.tap("Dread: add 1", "Dread: add 1", "Dread: add 1").has_saved("track.pool", 5)

    handset.tap("Tamsin").shows(".drawer h2", "Tamsin")
    handset.tap("Tamsin, Health: subtract 1").has_saved("track.tamsin.hp", 11)
    handset.tap("Dazed").has_saved("value.tamsin.ills", ["dazed"])
    handset.tap("Close")

    handset.tap("The Ogre HP", "3", "9", "Erase", "0").shows(".verbs", "leaves 180")
    handset.tap("Subtract 30").has_saved("track.ogre-hp", 180)
    handset.shows("#undo", "Ogre")
    handset.tap("Undo").has_saved("track.ogre-hp", None)
    handset.shows(OGRE, "210")

    handset.tap("End battle", "Won").shows("#now", "Where do you strike?")
    assert handset.errors == []


def test_anothers_taps_arrive_and_leave_what_is_being_typed(handset):
    handset.start("siege").visit().tap("We have set up the table").find("Next turn")
    handset.post("mark/", key="track.ogre-hp", by=-40)
    handset.shows(OGRE, "170")

    field = handset.tap("Campaign").find("Add to The log")
    field.send_keys("The gate")
    handset.post("mark/", key="track.gold", by=12)
    handset.shows('.stepper[data-mark="track.gold"]', "17")
    field.send_keys(" held", Keys.ENTER)
    handset.shows(".items", "The gate held")

    handset.driver.back()
    handset.shows(".view.current", "You play")
    assert handset.errors == []


def test_the_vaults_pieces_are_moved_added_and_removed(handset):
    handset.start(games.QUEST_104).visit("boards/vault/")
    handset.tap("F-7, Wall").shows("#dock", "Wall, from F-7")
    handset.tap("E-2, empty").find("E-2, Wall")
    handset.tap("J-8, empty", "Chest").find("J-8, Chest")
    handset.tap("K-7, Wall", "Remove").has_saved("piece.vault.wall", ["E-2"])
    assert handset.errors == []


def test_a_photo_taken_with_the_phone_upright_stays_upright(handset, tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # its pixels lie on their side
    Image.new("RGB", (400, 200), "teal").save(tmp_path / "table.jpg", exif=exif)
    handset.start("siege").visit("pack-up/")
    field = handset.run('return document.querySelector("[name=photo]")')
    field.send_keys(str(tmp_path / "table.jpg"))
    size = """const photo = document.querySelector(".photo img");
        return photo && [photo.naturalWidth, photo.naturalHeight];"""
    handset.awaits(lambda: handset.run(size), [200, 400])
    assert handset.errors == []
