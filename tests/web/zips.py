"""The example pack's files, and zips of them."""

import io
import zipfile

from campaigns.catalogue import library

FOLDER = library.find(library.EXAMPLE).folder
FERRY = {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in FOLDER.rglob("*.*")}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def under(prefix, files=FERRY):
    return {prefix + name: content for name, content in files.items()}


def edited(file, old, new):
    assert old in FERRY[file]
    return FERRY | {file: FERRY[file].replace(old, new)}
