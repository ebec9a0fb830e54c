"""A pack's cover, which may be a stranger's file."""

import re

import pytest

from tests.web.own_packs import install_ferry


def test_a_cover_is_an_image_that_can_run_nothing(gm):
    assert 'src="/covers/darkness/?v=' in gm.get("/").content.decode()
    response = gm.get("/covers/darkness/")
    assert response["Content-Type"] == "image/svg+xml"
    assert response["X-Content-Type-Options"] == "nosniff"
    assert {"default-src 'none'", "sandbox"} <= set(response["Content-Security-Policy"].split("; "))


def test_a_browser_keeps_a_cover_only_under_the_address_of_its_version(gm):
    address = re.search(r"/covers/darkness/\?v=\w+", gm.get("/").content.decode())[0]
    assert gm.get(address)["Cache-Control"] == "private, max-age=31536000"
    assert gm.get("/covers/darkness/?v=another")["Cache-Control"] == "private, max-age=0"


@pytest.mark.parametrize(("name", "kind"), [("cover.png", "png"), ("cover.jpg", "jpeg")])
def test_a_gms_own_pack_may_have_a_picture(gm, settings, tmp_path, name, kind):
    (install_ferry(settings, tmp_path) / name).write_bytes(b"<html>")
    response = gm.get("/covers/my-ferry/")
    assert (response.content, response["Content-Type"]) == (b"<html>", f"image/{kind}")


def test_a_cover_cannot_be_a_link_to_another_file(gm, settings, tmp_path):
    (tmp_path / "private").write_text("private")
    (install_ferry(settings, tmp_path) / "cover.svg").symlink_to(tmp_path / "private")
    assert gm.get("/covers/my-ferry/").status_code == 404


@pytest.mark.parametrize("game", ["last-ferry", "chess", "..", "%00"])
def test_there_may_be_no_cover(gm, game):
    assert gm.get(f"/covers/{game}/").status_code == 404


def test_guests_see_covers_and_strangers_do_not(viewer, stranger):
    assert viewer.get("/covers/darkness/").status_code == 200
    assert stranger.get("/covers/darkness/").status_code == 302
