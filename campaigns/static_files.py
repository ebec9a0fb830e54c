"""Collects the static files under names that change with their content, so they cache for good."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath

from django.core.files.base import ContentFile, File
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage as Compressed

IMPORT = r'(?P<matched>\b(?P<keyword>from|import) ?"(?P<url>\.[^"]+)";)'
RENAMED_IMPORT = '%(keyword)s "%(url)s";'
MINIFIERS = {"css": cssmin, "js": jsmin}  # by folder


class Storage(Compressed):  # type: ignore[misc]
    """Also renames our modules' imports, and leaves our comments out.

    Django's own switch for imports trips on the files that django-htmx ships.
    """

    patterns = (*Compressed.patterns, ("js/*.js", [(IMPORT, RENAMED_IMPORT)]))
    max_post_process_passes = 20  # one for each link in the longest chain of imports

    def save(self, name: str, content: "File[bytes]", max_length: int | None = None) -> str:
        if minify := MINIFIERS.get(str(PurePath(name).parent)):
            content = ContentFile(minify(b"".join(content.chunks())))
        saved_name: str = super().save(name, content, max_length)
        return saved_name

    def post_process(self, paths: Iterable[str], **options: object) -> Iterator[object]:
        """Hashes the minified copies, where Django would read the sources again."""
        yield from super().post_process({path: (self, path) for path in paths}, **options)
