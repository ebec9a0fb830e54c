"""The PO files that translate a pack. Each is beside its YAML, and is named like `de.po`."""

from collections.abc import Mapping
from pathlib import Path, PurePath

from scripts_engine import PackError, decoded
from scripts_engine.pack import Pack
from scripts_engine.translation import Catalogue, messages_in, translated, updated_po

MAX_PO_BYTES = 4_000_000

# The languages that a pack can be translated into, each with its rule as gettext writes it.
PLURAL_FORMS = {
    "en": "nplurals=2; plural=(n != 1);",
    "de": "nplurals=2; plural=(n != 1);",
    "es": "nplurals=2; plural=(n != 1);",
    "fr": "nplurals=2; plural=(n > 1);",
    "pl": "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);",
}


def is_po(path: PurePath) -> bool:
    return path.suffix.lower() == ".po" and path.stem.lower() in PLURAL_FORMS


def paths_in(folder: Path) -> list[Path]:
    """Returns a pack's PO files. One that is a link, or too big, is left out as a cover is."""
    paths = [path for path in sorted(folder.glob("*")) if is_po(path) and not path.is_symlink()]
    return [path for path in paths if path.is_file() and path.stat().st_size <= MAX_PO_BYTES]


def files_among(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name: content for name, content in files.items() if is_po(PurePath(name))}


def language_of(file: str) -> str:
    return PurePath(file).stem.lower()


def translate(pack: Pack, file: str, content: bytes) -> Pack:
    """Returns the pack in a PO file's language, or as it is if the file cannot be read."""
    try:
        return translated(pack, language_of(file), Catalogue(file, decoded(file, content)))
    except PackError:
        return pack


def check(files: Mapping[str, bytes]) -> None:
    """Raises `PackError` with the faults of these PO files."""
    for file, content in files.items():
        if faults := Catalogue(file, decoded(file, content)).faults:
            raise PackError(*faults)


def update_file(pack: Pack, folder: Path, language: str) -> Path:
    path = folder / f"{language}.po"
    text = decoded(str(path), path.read_bytes()) if path.exists() else ""
    header = [("Language", language), ("Plural-Forms", PLURAL_FORMS[language])]
    path.write_text(updated_po(str(path), text, messages_in(pack), header), encoding="utf-8")
    return path
