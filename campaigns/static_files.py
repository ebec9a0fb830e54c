"""Collects the static files under names that change with their content, so they cache for good."""

from whitenoise.storage import CompressedManifestStaticFilesStorage as Compressed

_, _IMPORTS = Compressed._js_module_import_aggregation_patterns


class Storage(Compressed):  # type: ignore[misc]
    """Also renames our modules' imports. Django's own switch for that trips on django-htmx's."""

    patterns = (*Compressed.patterns, ("js/*.js", _IMPORTS))
    max_post_process_passes = 20  # one for each link in the longest chain of imports
