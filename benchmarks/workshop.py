"""Plays the campaigns of `samples`, in a process that has Django set up and an empty database."""

from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client

from benchmarks import games
from campaigns.catalogue import library
from campaigns.saves.position import Position
from campaigns.writes.game import play
from tests.web import sheets


@transaction.atomic
def long_journal(moves: int) -> None:
    game, gm = games.long_game(moves), User.objects.create_user("GM")
    installed = library.find(game.pack)
    assert installed
    position = Position.load(play.begin(gm, installed, "", game.setup))
    for move in game.moves:
        position = play.append_move(position, move, gm.username)


def settlement() -> None:
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_user("GM"), "django.contrib.auth.backends.ModelBackend")
    sheets.settlement(client)
