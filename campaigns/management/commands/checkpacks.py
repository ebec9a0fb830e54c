import json
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml
from django.core.management.base import BaseCommand, CommandError

from campaigns.catalogue import library, translations
from scripts_engine import PackError
from scripts_engine.authoring import MOVES, Findings, check_pack, mermaid
from scripts_engine.loading import json_schema
from scripts_engine.pack import Pack
from scripts_engine.saves import public_names


class Command(BaseCommand):
    help = "Checks packs by reading and playing them: those given, or the shipped ones."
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
                self.examine(library.read_pack(folder), folder, options)
            except PackError as error:
                self.stdout.write(str(error))
                faulty += 1
        if faulty:
            raise CommandError(f"Packs with faults: {faulty}.")

    def examine(self, pack: Pack, folder: Path, options: dict[str, Any]) -> None:
        if options["graph"]:
            self.stdout.write(mermaid(pack))
        elif options["names"]:
            names = {"released": public_names(pack)}
            self.stdout.write(yaml.safe_dump(names, default_flow_style=None, allow_unicode=True))
        else:
            translations.check({str(po): po.read_bytes() for po in translations.paths_in(folder)})
            self.play(pack, folder, options["moves"])

    def play(self, pack: Pack, folder: Path, moves: int) -> None:
        name = folder.resolve().name
        provided = {"icon": library.icons(), "topic": library.topics()}
        found = check_pack(pack, folder, provided, moves, self.progress(name, moves))
        endings = found.reached["stop"].intersection(pack.endings)
        self.stdout.write(
            f"{name}: reached {len(found.reached['passage'])} of {len(pack.passages)} passages and "
            f"{len(endings)} of {len(pack.endings)} endings. Walkthroughs: {found.walkthroughs}. "
            f"Random games: {found.games}, with {found.moves:,} moves in all."
        )
        for missed in found.unreached:
            self.stdout.write(f"Not a fault: {missed}")
        self.stdout.flush()
        if found.faults:
            raise PackError(*sorted(found.faults))

    def progress(self, name: str, moves: int) -> Callable[[Findings], None]:
        """Returns a callback that writes a line on standard error at each quarter of the moves."""
        reported: set[int] = set()

        def report(found: Findings) -> None:
            if found.moves < moves and (quarter := 4 * found.moves // moves) not in reported:
                reported.add(quarter)
                self.stderr.write(f"{name}: {found.moves:,} of {moves:,} moves …", style_func=str)

        return report
