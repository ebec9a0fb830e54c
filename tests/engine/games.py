"""Tiny invented games, played through a JSON save at every move."""

import json
import shlex
from dataclasses import replace
from random import Random
from textwrap import dedent

import pytest

from scripts_engine import PackError, Refused
from scripts_engine.authoring import parse_move
from scripts_engine.loading import parse_pack
from scripts_engine.play import make_mark, roll_dice, start, step
from scripts_engine.scene import Scene

BASE = """
about: {title: Tiny}
setup: {start: camp}
parts: {one: {label: Part One}}
stops: {camp: {at: one}}
"""
TWO_SEATS = "setup: {seats: [red, blue]}\n"


def load(*texts):
    """A pack that adds these files to one that waits at `camp`. The first is `game.yaml`."""
    files = {f"game{n or ''}.yaml": dedent(text).lstrip("\n") for n, text in enumerate(texts)}
    return parse_pack({"base.yaml": BASE, **files})


def go(do="[]", args="{}"):
    """A file with one move, `go`."""
    return f"moves:\n- name: go\n  at: all\n  label: Go\n  args: {args}\n  do: {do}\n"


def fault(attempt, *args):
    """The one fault that an attempt raises."""
    with pytest.raises(PackError) as raised:
        attempt(*args)
    [found] = raised.value.faults
    assert found.where.file.endswith(".yaml")
    assert found.remedy
    return found


class Game:
    def __init__(self, *texts, setup=""):
        self.begin(load(*texts), setup)

    def begin(self, pack, setup):
        self.pack = pack
        self.marks = 0
        self.keep(start(pack, parse_move(["start", *shlex.split(setup)]).answers))

    def keep(self, outcome):
        self.last, self.state = outcome, json.loads(json.dumps(outcome.state))

    def play(self, *lines):
        for line in lines or ["go"]:
            self.move = roll_dice(self.pack, self.state, parse_move(shlex.split(line)), Random(1))
            self.keep(step(self.pack, self.state, self.move))
        return self

    def mark(self, line):
        """`track.gold by=2`."""
        self.marks += 1
        mark = replace(parse_move(shlex.split(line)), id=f"k{self.marks}")
        self.keep(make_mark(self.pack, self.state, mark))
        return self

    def refusal(self, line="go"):
        before = json.dumps(self.state)
        with pytest.raises(Refused) as raised:
            self.play(line)
        assert json.dumps(self.state) == before
        return str(raised.value)

    def __getitem__(self, key):
        return self.state.get(key)

    @property
    def scene(self):
        return Scene(self.pack, self.state)

    @property
    def said(self):
        return [reading.title for reading in self.last.readings]
