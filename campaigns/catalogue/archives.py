"""Reads uploaded zips in memory and within limits, and writes zips."""

import io
import zlib
from collections.abc import Mapping
from pathlib import PurePosixPath, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaigns import limits
from scripts_engine import Refused

DAMAGED = gettext_noop("That zip is damaged or incomplete. Compress the folder again.")
LISTING = b"PK\x01\x02"  # starts each line of a zip's own list of files
ENCRYPTED = 0x1


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Archive:
    """A zip that stays within itself and within the limits. Nothing is unpacked until asked for."""

    def __init__(self, content: bytes) -> None:
        if content.count(LISTING) > limits.FILES_A_ZIP:
            problem = _("That zip has more than %(limit)s files.")
            raise Refused(problem % {"limit": intcomma(limits.FILES_A_ZIP)})
        try:
            self._zip = ZipFile(io.BytesIO(content))
        except (BadZipFile, NotImplementedError, OSError, ValueError):
            raise Refused(_(DAMAGED)) from None
        members = self._zip.infolist()
        if sum(member.file_size for member in members) > limits.FILE_BYTES:
            problem = _("That zip unpacks to over %(limit)s MB.")
            raise Refused(problem % {"limit": limits.FILE_BYTES // 10**6})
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
            raise Refused(_("That zip has a password. Compress it again without one."))
        # The other methods unpack a whole block at once, whatever size the zip claims.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Refused(
                _(
                    "That zip uses a rare kind of compression. Make it again with your "
                    "computer’s own zip tool."
                )
            )
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)
        except (BadZipFile, EOFError, NotImplementedError, OSError, ValueError, zlib.error):
            raise Refused(_(DAMAGED)) from None


def _path_of(member: ZipInfo) -> PurePosixPath:
    path = PureWindowsPath(member.filename)  # which reads either kind of slash
    if path.anchor or ".." in path.parts:
        raise Refused(_("That zip contains a file whose path leads outside the zip."))
    return PurePosixPath(*path.parts)


def _is_content(path: PurePosixPath, member: ZipInfo) -> bool:
    """Returns whether a member is a real file, and not a folder or a hidden system file."""
    is_hidden = any(part.startswith(".") or part == "__MACOSX" for part in path.parts)
    return bool(path.parts) and not (is_hidden or member.filename.endswith(("/", "\\")))


def zipped(folder: str, files: Mapping[str, bytes]) -> bytes:
    """Returns a zip of the files. None is dated, so the same files always give the same bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            member = ZipInfo(f"{folder}/{name}")
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, ZIP_DEFLATED)
    return buffer.getvalue()
