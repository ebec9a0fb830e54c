"""The pack guide, reference and schema say what the engine does."""

import json
import re
from pathlib import Path

import pytest
from django.core.management import call_command
from jsonschema import Draft202012Validator

from campaigns.catalogue import library
from scripts_engine.expressions import FUNCTIONS
from scripts_engine.source import parse_yaml

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "first-pack.md").read_text("utf-8")
REFERENCE = (DOCS / "packs.md").read_text("utf-8")
SCHEMA = json.loads((DOCS / "pack.schema.json").read_text("utf-8"))


def misfits(text):
    data = json.loads(json.dumps(parse_yaml(text, "pack.yaml")))
    return [error.json_path for error in Draft202012Validator(SCHEMA).iter_errors(data)]


def test_the_guides_example_is_the_shipped_one_and_passes_the_checker(tmp_path, capsys):
    files = dict(re.findall(r"(?ms)^`([\w/-]+\.(?:yaml|walk))` .*?^```\w+\n(.*?)^```", GUIDE))
    shipped = library.find(library.EXAMPLE).folder
    assert files == {
        path.relative_to(shipped).as_posix(): path.read_text("utf-8")
        for path in shipped.rglob("*.*")
        if path.suffix != ".po"  # The guide builds the pack, and leaves out its translations.
    }
    (tmp_path / "walkthroughs").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    call_command("checkpacks", tmp_path, moves=100)
    assert "5 of 5 passages and 2 of 2 endings. Walkthroughs: 1." in capsys.readouterr().out


def test_the_reference_names_every_key_and_function():
    models = [SCHEMA, *SCHEMA["$defs"].values()]
    keys = {key for model in models for key in model.get("properties", ())}
    words = set(re.findall(r"[\w-]+", " ".join(re.findall(r"(?s)```.*?```|`.*?`", REFERENCE))))
    assert {*keys, *(name.replace("-", "_") for name in FUNCTIONS)} - words == set()


def test_the_schema_is_current(capsys):
    """To renew it: `python manage.py checkpacks --schema > docs/pack.schema.json`."""
    call_command("checkpacks", schema=True)
    assert json.loads(capsys.readouterr().out) == SCHEMA
    Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("folder", library.shipped_folders(), ids=lambda folder: folder.name)
def test_every_shipped_file_fits_the_schema(folder):
    found = {path.name: misfits(path.read_text("utf-8")) for path in folder.glob("*.yaml")}
    assert found == {name: [] for name in ["pack.yaml", *found]}


@pytest.mark.parametrize(
    "text", ["trakcs: {}", "tracks: {a: {style: dial}}", "scripts: {a: [{add: a, to: 1}]}"]
)
def test_the_schema_marks_a_slip(text):
    assert misfits(text)
