import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.catalogue import library
from scripts_engine import PackError, Refused, slug
from scripts_engine.authoring import Session, play_in_terminal
from scripts_engine.pack import Pack


class Command(BaseCommand):
    help = "Plays a pack in the terminal, or speaks JSON lines for programs. Nothing is stored."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("pack", nargs="?", help="a pack's id, or its folder")
        parser.add_argument("--json", action="store_true", help="answer each line with JSON")

    def handle(self, *, pack: str | None, **options: Any) -> None:
        try:
            if options["json"]:
                self.speak_json()
            elif pack:
                folder = Path(pack)
                chosen = library.read_pack(folder) if folder.is_dir() else find_pack(pack)
                play_in_terminal(chosen, sys.stdin, self.stdout.write)
            else:
                raise CommandError("Name a pack, or give --json.")
        except (PackError, Refused) as error:
            raise CommandError(error) from None

    def speak_json(self) -> None:
        session = Session(find_pack, Random())
        for line in sys.stdin:
            try:
                answer = session.send(line)
            except PackError as error:
                answer = session.refusal(error)
            self.stdout.write(json.dumps(answer))
            self.stdout.flush()


def find_pack(game_id: str) -> Pack:
    if not (game := library.find(slug(game_id))):
        known = ", ".join(each.id for each in library.games() if each.pack)
        raise Refused(f"There is no game called “{game_id}”. The games are: {known}.")
    if not game.pack:
        raise Refused(str(game.error))
    return game.pack
