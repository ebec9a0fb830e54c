"""A GM's own pack, in a data folder that lasts for one test."""

import shutil

from campaigns.catalogue import library


def install_ferry(settings, tmp_path):
    """The example game again, as `my-ferry`. Returns its folder."""
    settings.DATA_DIR = tmp_path
    return shutil.copytree(library.find(library.EXAMPLE).folder, tmp_path / "packs" / "My Ferry")


def rewrite(path, old, new):
    before = path.read_text("utf-8")
    assert old in before
    path.write_text(before.replace(old, new), "utf-8")
