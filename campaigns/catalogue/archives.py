"""Zips: what a stranger's holds, read in memory and within limits, and our own written."""

import io
import zlib
from collections.abc import Mapping
from pathlib import PurePosixPath, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from campaigns import limits
from scripts_engine import Refused

DAMAGED = "That zip is damaged or cut short. Compress it again."
LISTING = b"PK\x01\x02"  # starts each line of a zip's own list of files
ENCRYPTED = 0x1


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Archive:
    """A zip that stays within itself and within the limits. Nothing is unpacked until asked for."""

    def __init__(self, content: bytes) -> None:
        if content.count(LISTING) > limits.FILES_A_ZIP:
            raise Refused(f"That zip holds over {limits.FILES_A_ZIP:,} files.")
        try:
            self._zip = ZipFile(io.BytesIO(content))
        except (BadZipFile, NotImplementedError, OSError, ValueError):
            raise Refused(DAMAGED) from None
        members = self._zip.infolist()
        if sum(member.file_size for member in members) > limits.FILE_BYTES:
            raise Refused(f"That zip unpacks to over {limits.FILE_BYTES // 10**6} MB.")
        paths = {_path_of(member): member for member in members}
        self._members = {path: each for path, each in paths.items() if _is_content(path, each)}

    @property
    def paths(self) -> list[PurePosixPath]:
        return sorted(self._members)

    def size(self, path: PurePosixPath) -> int:
        return self._members[path].file_size

    def read(self, path: PurePosixPath) -> bytes:
        member = self._members[path]
        if member.flag_bits & ENCRYPTED:
            raise Refused("That zip has a password. Compress it again without one.")
        # The other methods unpack a whole block at once, whatever size the zip claims.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Refused("That zip is compressed in a rare way. Use your system's own.")
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)
        except (BadZipFile, EOFError, NotImplementedError, OSError, ValueError, zlib.error):
            raise Refused(DAMAGED) from None


def _path_of(member: ZipInfo) -> PurePosixPath:
    path = PureWindowsPath(member.filename)  # which reads either kind of slash
    if path.anchor or ".." in path.parts:
        raise Refused("That zip names a path outside itself.")
    return PurePosixPath(*path.parts)


def _is_content(path: PurePosixPath, member: ZipInfo) -> bool:
    """Not a folder, nor what a system or a code host keeps beside the files."""
    is_hidden = any(part.startswith(".") or part == "__MACOSX" for part in path.parts)
    return bool(path.parts) and not (is_hidden or member.filename.endswith(("/", "\\")))


def zipped(folder: str, files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes, since none is dated."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            member = ZipInfo(f"{folder}/{name}")
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, ZIP_DEFLATED)
    return buffer.getvalue()
