"""djhtml indents the templates in CI, but does not judge the length of their lines."""

from django.conf import settings

COLUMNS = 120


def test_no_line_of_a_template_is_too_long_to_read():
    paths = sorted((settings.ASSETS_DIR / "templates").rglob("*.html"))
    too_long = []
    for path in paths:
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            if len(line) > COLUMNS:
                too_long.append(f"{path.name}:{number}")
    assert paths
    assert too_long == []
