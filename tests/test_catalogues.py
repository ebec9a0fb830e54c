"""The PO files follow the source, and compile. A missing translation fails nothing."""

import gettext
import re
import shutil
import subprocess
from pathlib import Path

import polib
import pytest

from campaigns.catalogue import library, starters, translations
from campaigns.languages import LANGUAGES, TRANSLATED
from campaigns.management.commands.updatemessages import SOURCES, extract, po_path
from scripts_engine.translation import Message, messages_in

REMEDY = "Run `python manage.py updatemessages`."
MARKS = re.compile(r"%\(\w+\)[sdr]|%[sd%]|</?[a-z]+[^>]*>|\*\*")
PACK_FILES = [
    path for folder in library.shipped_folders() for path in translations.paths_in(folder)
]

needs_gettext = pytest.mark.skipif(not shutil.which("xgettext"), reason="needs GNU gettext")
each_language = pytest.mark.parametrize("language", TRANSLATED)


def originals(path):
    entries = [entry for entry in polib.pofile(path) if not entry.obsolete]
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


def compiled(path):
    with path.open("rb") as file:
        return {key: words for key, words in gettext.GNUTranslations(file)._catalog.items() if key}


@needs_gettext
def test_every_string_is_extracted(settings, tmp_path):
    committed = {language: originals(po_path(language)) for language in TRANSLATED}
    for name in SOURCES:
        caches = shutil.ignore_patterns("__pycache__")
        shutil.copytree(settings.ASSETS_DIR / name, tmp_path / name, ignore=caches)
    settings.ASSETS_DIR, settings.LOCALE_PATHS = tmp_path, [tmp_path / "campaigns" / "locale"]
    extract(["de"])
    in_source = originals(po_path("de"))
    assert len(in_source) > 1000
    for language in TRANSLATED:
        assert not in_source - committed[language], REMEDY


@needs_gettext
@each_language
def test_a_catalogue_compiles_to_its_mo_file(language, tmp_path):
    path, fresh = po_path(language), tmp_path / "django.mo"
    command = ["msgfmt", "--check-format", "--output-file", fresh, path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert compiled(path.with_suffix(".mo")) == (compiled(fresh) if fresh.exists() else {}), REMEDY


@each_language
def test_a_translation_keeps_its_placeholders_and_its_markup(language):
    po = polib.pofile(po_path(language))
    assert po.metadata["Plural-Forms"] == LANGUAGES[language].plural_forms
    wrong = []
    for entry in po.translated_entries():
        marks = [set(MARKS.findall(each)) for each in (entry.msgid, entry.msgid_plural) if each]
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        if entry.msgid_plural and f"nplurals={len(forms)};" not in po.metadata["Plural-Forms"]:
            wrong.append(f"line {entry.linenum}: {len(forms)} plural forms")
        for form in forms:
            keeps_marks = set.intersection(*marks) <= set(MARKS.findall(form)) <= set.union(*marks)
            has_half_a_bold = form.count("**") % 2 > entry.msgid.count("**") % 2
            ends_an_attribute = '"' in MARKS.sub("", form) and '"' not in entry.msgid
            if not keeps_marks or has_half_a_bold or ends_an_attribute:
                wrong.append(f"line {entry.linenum}: {form}")
    assert not wrong


@pytest.mark.parametrize("path", PACK_FILES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_shipped_packs_file_has_all_its_words_and_no_fault(path: Path):
    translations.check({path.name: path.read_bytes()})
    wanted = messages_in(library.find(path.parent.name).pack) | starters.messages_in(path.parent)
    held = {Message(words, plural) for _context, words, plural in originals(path)}
    assert not wanted.keys() - held, REMEDY


@each_language
def test_the_starter_layouts_keep_their_ids_and_lines(language):
    for name, layout in starters.in_language(language).items():
        english = starters.in_language("en")[name]
        assert [field.id for field in layout.fields] == [field.id for field in english.fields]
        assert len({field.identity for field in layout.fields}) == len(layout.fields)
        assert layout.after_scenario == english.after_scenario
