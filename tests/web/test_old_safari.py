"""The styles and scripts use nothing that is known to break Safari on iOS 15.4.

No such Safari can be run here, so this looks for what a newer habit would bring in. The versions
are those of MDN's compatibility tables. What only looks plainer there (`text-wrap`,
`overscroll-behavior`), and what is asked for before it is used (`wakeLock`), is allowed.
"""

import re

import pytest
from django.conf import settings

# A pattern, and an example of what it finds.
NEWER_STYLES = {
    r"@media[^{]*[<>]": "@media (width > 40rem) {",
    r"&|\{[^{}]*;[^{}]*\{": "a { color: red; b { color: blue } }",
    r"@(container|property|scope|starting-style)\b": "@container (min-width: 9rem) {",
    r"\b(color-mix|light-dark|round|mod|anchor)\(": "color: light-dark(#000, #fff)",
    r"(?<!gradient)\(from ": "color: rgb(from red r g b)",
    r"\d(cq[whib]|cqmin|cqmax|r?lh)\b": "height: 2lh",
    r":(modal|open|popover-open|user-valid|user-invalid|dir|details-content)\b": "dialog:modal",
    r"\b(subgrid|field-sizing|content-visibility|scrollbar-gutter)\b": "grid: subgrid / 1fr",
    r"overflow(-[xy])?: clip": "overflow-x: clip",
    r"(?<!-webkit-)\b(backdrop-filter|user-select|line-clamp):": "user-select: none",
    r"(?<!-webkit-)(?<!-webkit-hyphens: auto; )\bhyphens:": "hyphens: auto",
    r"text-decoration: [\w-]+ ": "text-decoration: underline dotted",
    r"writing-mode": "writing-mode: vertical-lr",  # WebKit lays out tables and buttons in it badly
}
NEWER_SCRIPTS = {
    r"AbortSignal\.(timeout|any)|URL\.(canParse|parse)": "AbortSignal.timeout(9)",
    r"\.(toSorted|toReversed|toSpliced|with|groupBy|fromAsync|withResolvers)\(": "taps.toSorted()",
    r"\.(union|intersection|difference|isSubsetOf)\(": "seen.union(fresh)",
    r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|toArray)\(": "all.values().map(f)",
    r"\.(requestSubmit|checkVisibility|showPicker|showPopover|moveBefore)\(": "f.requestSubmit()",
    r"\b(requestIdleCallback|startViewTransition|OffscreenCanvas)\b": "requestIdleCallback(draw)",
    r"\.inert\b|\bscrollend\b": "view.inert = true",
    r"new FormData\(\w+,": "new FormData(form, button)",
    r"\(\?<[=!]": "/(?<=a)b/",
    r"\bstatic \{": "class Pad { static { } }",
    r"createImageBitmap\(\w+\)": "createImageBitmap(file)",  # it ignores which way is up
}
NEWER = {"css": NEWER_STYLES, "js": NEWER_SCRIPTS}
COMMENT = re.compile(r"/\*.*?\*/|(?<!\S)// [^\n]*", re.DOTALL)


@pytest.mark.parametrize("kind", NEWER)
def test_each_pattern_finds_its_example(kind):
    for pattern, example in NEWER[kind].items():
        assert re.search(pattern, example), pattern


@pytest.mark.parametrize("kind", NEWER)
def test_nothing_needs_a_newer_safari(kind):
    files = sorted(settings.ASSETS_DIR.glob(f"static/{kind}/*.{kind}"))
    found = []
    for file in files:
        code = COMMENT.sub("", file.read_text(encoding="utf-8"))
        for pattern in NEWER[kind]:
            found += [(file.name, match[0]) for match in re.finditer(pattern, code)]
    assert files
    assert found == []
