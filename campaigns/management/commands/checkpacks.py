import json
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

import yaml
from django.core.management.base import BaseCommand, CommandError

from campaigns import library
from scripts_engine import Pack, PackError, load_pack
from scripts_engine.checker import MOVES, Findings, check_pack
from scripts_engine.graph import mermaid
from scripts_engine.loader import json_schema
from scripts_engine.upgrades import public_names


class Command(BaseCommand):
    help = (
        "Checks packs by reading and playing them: the shipped ones, or those in the folders given."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
        parser.add_argument("--moves", type=int, default=MOVES, help="random moves for each pack")
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument("--graph", action="store_true", help="print the story as Mermaid")
        instead.add_argument("--names", action="store_true", help="print a released.yaml")
        instead.add_argument("--schema", action="store_true", help="print the JSON Schema")

    def handle(self, *, folders: list[Path], **options: Any) -> None:
        if options["schema"]:
            self.stdout.write(json.dumps(json_schema(), indent=1))
            return
        faulty = 0
        for folder in folders or library.shipped_folders():
            try:
                self.examine(load_pack(folder), folder, options)
            except PackError as error:
                self.stdout.write(str(error))
                faulty += 1
        if faulty:
            raise CommandError(f"Packs with faults: {faulty}.")

    def examine(self, pack: Pack, folder: Path, options: dict[str, Any]) -> None:
        if options["graph"]:
            self.stdout.write(mermaid(pack))
        elif options["names"]:
            names = {"released": json.loads(json.dumps(public_names(pack)))}
            self.stdout.write(yaml.safe_dump(names, default_flow_style=None, allow_unicode=True))
        else:
            self.play(pack, folder, options["moves"])

    def play(self, pack: Pack, folder: Path, moves: int) -> None:
        name = folder.resolve().name
        provided = {"icon": library.icons(), "topic": library.topics()}
        found = check_pack(pack, folder, provided, moves, partial(self.show_progress, name, moves))
        endings = found.reached["stop"].intersection(pack.endings)
        self.stdout.write(
            f"{name}: reached {len(found.reached['passage'])} of {len(pack.passages)} passages and "
            f"{len(endings)} of {len(pack.endings)} endings, in {found.walkthroughs} walkthroughs "
            f"and {found.games} random games of {found.moves} moves in all."
        )
        if found.faults:
            raise PackError(*sorted(found.faults))

    def show_progress(self, name: str, moves: int, found: Findings) -> None:
        if self.stdout.isatty():
            self.stdout.write(f"{name}: {min(found.moves, moves)} of {moves} moves", ending="\r")
            self.stdout.flush()
