"""The PO files that translate a pack. Each is beside its YAML, and is named like `de.po`."""

from collections.abc import Mapping
from pathlib import Path, PurePath

from campaigns.languages import LANGUAGES
from scripts_engine import PackError, decoded
from scripts_engine.pack import Pack
from scripts_engine.translation import Catalogue, Message, translated, updated_po

MAX_PO_BYTES = 4_000_000


def is_po(path: PurePath) -> bool:
    return path.suffix.lower() == ".po" and path.stem.lower() in LANGUAGES


def paths_in(folder: Path) -> list[Path]:
    """Returns a pack's PO files. One that is a link, or too big, is left out as a cover is."""
    paths = [path for path in sorted(folder.glob("*")) if is_po(path) and not path.is_symlink()]
    return [path for path in paths if path.is_file() and path.stat().st_size <= MAX_PO_BYTES]


def files_in(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in paths_in(folder)}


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


def catalogue_among(files: Mapping[str, bytes], language: str) -> Catalogue:
    """Returns a language's translations, which are none if it has no file."""
    for file, content in files.items():
        if language_of(file) == language:
            return Catalogue(file, decoded(file, content))
    return Catalogue("", "")


def check(files: Mapping[str, bytes]) -> None:
    """Raises `PackError` with the faults of these PO files."""
    for file, content in files.items():
        if faults := Catalogue(file, decoded(file, content)).faults:
            raise PackError(*faults)


def update_file(messages: Mapping[Message, str], folder: Path, language: str) -> Path:
    path = folder / f"{language}.po"
    text = decoded(str(path), path.read_bytes()) if path.exists() else ""
    header = [("Language", language), ("Plural-Forms", LANGUAGES[language].plural_forms)]
    path.write_text(updated_po(str(path), text, messages, header), encoding="utf-8")
    return path
