"""A campaign played through Django's test client, in the walkthroughs' own words."""

import html
import re
import shlex
from dataclasses import replace

from django.urls import resolve
from django.utils.html import strip_tags

from campaigns.catalogue import library
from campaigns.models import Campaign
from scripts_engine.authoring import parse_move

GAMES = [folder.name for folder in library.shipped_folders()]
DARKNESS = "darkness faction=reborn nightfall-end=10"


def seats_by_name(game):
    """A random game, with each seat that joined answered by name: its id is new in every play."""
    names, at_set_up = {}, None
    for move, outcome in game:
        answers = {
            argument: [names.get(answer, answer) for answer in typed]
            for argument, typed in move.answers.items()
        }
        yield replace(move, answers=answers), outcome
        seats = outcome.state["seats"]
        at_set_up = len(seats) if at_set_up is None else at_set_up
        names = {seat: outcome.state[f"name.{seat}"] for seat in seats[at_set_up:]}


def markup(response):
    """A page's HTML, without the templates that only its scripts use."""
    return re.sub(r"<template.*?</template>", "", response.content.decode(), flags=re.DOTALL)


def text(response):
    """What a page says, without its markup."""
    return " ".join(html.unescape(strip_tags(markup(response))).split())


def hidden_fields(response, action):
    """The hidden fields of the form whose address holds `action`."""
    forms = re.findall(r"<form[^>]*>.*?</form>", markup(response), re.DOTALL)
    form = next(form for form in forms if action in form.partition(">")[0])
    fields = {}
    for name, value in re.findall(r'type="hidden" name="([^"]*)" value="([^"]*)"', form):
        fields.setdefault(html.unescape(name), []).append(html.unescape(value))
    return fields


class Table:
    """One person's view of one campaign."""

    def __init__(self, client, campaign_id):
        self.client, self.id, self.url = client, campaign_id, f"/campaigns/{campaign_id}/"

    @classmethod
    def at(cls, client, redirect):
        assert redirect.status_code == 302, text(redirect)
        return cls(client, resolve(redirect.url).kwargs["campaign_id"])

    @classmethod
    def start(cls, client, line=DARKNESS, *moves):
        setup = parse_move(shlex.split(line))
        return cls.at(client, client.post(f"/new/{setup.name}/", setup.answers)).play(*moves)

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    @property
    def state(self):
        return self.get("state.json").json()

    @property
    def facts(self):
        return self.state["facts"]

    def seen_by(self, client):
        return Table(client, self.id)

    def get(self, path="", **options):
        return self.client.get(self.url + path, **options)

    def post(self, path, fields=None, **options):
        """Posts as a page that has seen the present revision, unless `fields` names another."""
        revision = Campaign.objects.values_list("revision", flat=True).get(pk=self.id)
        fields = {"revision": revision, **(fields or {})}
        return self.client.post(self.url + path, fields, **options)

    def send(self, line, **options):
        if line in ("undo", "redo"):
            return self.post(f"{line}/", **options)
        move = parse_move(shlex.split(line))
        return self.post("move/", {"move": move.name, **move.answers}, **options)

    def play(self, *lines):
        for line in lines:
            response = self.send(line)
            assert response.status_code == 302, f"{line}: {text(response)[:300]}"
        return self
