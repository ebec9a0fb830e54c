"""A made-up language with no Latin letters, 40% longer than English, and a game written in it.

Any Latin word on a page in this language has not gone through gettext.
"""

import json
import re
import string
import sys
from pathlib import Path

import yaml
from django.utils import translation
from django.utils.safestring import SafeData, mark_safe

LETTERS = "ąвçđęƒğħįĵķłмñøρǫřşţųνŵхýž"
LOOKALIKES = str.maketrans(string.ascii_letters, LETTERS + LETTERS.upper())
# Placeholders, tags and entities stay as they are.
PARTS = re.compile(r"%(?:\(\w+\))?[sdr%]|\{\w*\}|<[^>]*>|&#?\w+;|(?P<word>[A-Za-z]+)")
# A `loremark` command that speaks it.
PROGRAM = [sys.executable, "-c", "from tests.pseudo_language import serve; serve()"]

PACK = """
about: {title: The Gate, box: Tales, blurb: Get through the gate, players: Any group,
  stickers: Stickers, battle: battle}
setup: {start: gate}
tracks:
  nightfall: {label: Nightfall, max: 20, marker: true, mark: true}
stickers:
  K1: {label: Iron Key, where: by the gate}
boards:
  camp: {label: Camp, grid: [A-1, D-4], marker: true}
pieces:
  tent: {label: Tent}
parts:
  part-1: {label: Part 1, title: At the gate}
  part-2: {label: Part 2, title: On the road}
stops:
  gate: {at: part-1, status: In battle}
  road: {at: part-2, status: Walking, question: "Which way home?"}
moves:
  - {name: dig, at: all, label: Dig, do: [{add: nightfall}]}
  - {name: won, at: gate, label: Won, do: [{read: scene-1}, {goto: road}]}
passages:
  scene-1: {label: Scene 1, title: A key in the mud, text: It shines., do: [{stick: K1}]}
blanks:
  rations: {label: Rations, at: all}
entries:
  part-2: {label: Part 2, carries: [nightfall, K1], script: walk}
scripts:
  walk: [{goto: road}]
"""
WORDED = {"title", "box", "blurb", "players", "label", "where", "status", "question", "text"}
MOVES = ["won", "dig"]
SAMPLE = Path(__file__).parents[1] / "fixtures/packs/any-game/samples/salt-road.json"
WORDED_IN_A_BOOK = {"title", "label", "note", "question", "item", "has"}
BOOK_MOVES = [
    *("join name=Ида", "play scenario=1", "finish outcome=Won"),
    *("play scenario=2", "finish outcome=Won", "play scenario=4"),
]


def translated(text):
    def one(part):
        word = part["word"]
        if not word:
            return part[0]
        # The space after a word grows too.
        return word.translate(LOOKALIKES) + "ø" * round(0.4 * (len(word) + 1))

    result = PARTS.sub(one, text)
    return mark_safe(result) if isinstance(text, SafeData) else result  # as Django's gettext does


def install(set_attribute=setattr):
    """Replaces the functions that all of Django's gettext calls end in."""

    def plural(one, several, number):
        return translated(one if number == 1 else several)

    set_attribute(translation._trans, "gettext", translated)
    set_attribute(translation._trans, "pgettext", lambda context, text: translated(text))
    set_attribute(translation._trans, "ngettext", plural)
    set_attribute(translation._trans, "npgettext", lambda context, *rest: plural(*rest))


def serve():
    from campaigns.cli import main

    install()
    main()


def write_pack(data_dir):
    """Puts the game into a data folder, as `gate`."""
    pack = _worded(yaml.safe_load(PACK))
    pack["about"] |= {name: translated(pack["about"][name]) for name in ("stickers", "battle")}
    folder = data_dir / "packs" / "gate"
    folder.mkdir(parents=True)
    text = yaml.safe_dump(pack, allow_unicode=True, sort_keys=False)
    (folder / "pack.yaml").write_text(text, encoding="utf-8")


def game_file():
    """Returns the sample of a group's own game, in this language."""
    return json.dumps(_worded(json.loads(SAMPLE.read_bytes()), WORDED_IN_A_BOOK)).encode()


def _worded(node, keys=WORDED, key=""):
    if isinstance(node, dict):
        return {name: _worded(each, keys, name) for name, each in node.items()}
    if isinstance(node, list):
        return [_worded(each, keys) for each in node]
    return translated(node) if key in keys else node
