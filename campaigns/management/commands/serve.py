import socket
import threading
import webbrowser
from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from campaigns.hosting import laptop, network, startup, upkeep
from campaigns.hosting.network import sharing
from campaigns.server import listeners


class Command(BaseCommand):
    help = (
        "Serves Loremark. This is what `loremark` does; `loremark help` lists the other commands."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8420, help="default: %(default)s")
        parser.add_argument("--no-browser", action="store_true", help="only print the link")
        parser.add_argument(
            "--lan",
            nargs="?",
            const="",
            metavar="ADDRESS",
            help="let phones on this network join, at the given one of this computer's addresses",
        )
        parser.add_argument("--host", help="with LOREMARK_URL, the address to listen on")

    def handle(self, *, port: int, lan: str | None, host: str | None, **options: Any) -> None:
        if settings.HOSTED_URL and lan is not None:
            raise CommandError("--lan is for a laptop. With LOREMARK_URL, give --host.")
        if host and not settings.HOSTED_URL:
            raise CommandError("--host needs LOREMARK_URL. For a home network, give --lan.")
        if lan is not None:
            check_network(lan)
            sharing.is_on = True
            sharing.chosen = lan
        listening = listen(host or "127.0.0.1", port)
        startup.prepare()
        # The views and the engine are imported only now, into the memory that migrating has freed.
        from campaigns.server import process

        import_module(settings.ROOT_URLCONF)
        with upkeep.running():
            process.run(listening, lambda: self.announce(listening, not options["no_browser"]))

    def announce(self, listening: socket.socket, browser: bool) -> None:
        host, port = listening.getsockname()[:2]
        if sharing.trouble:
            self.stderr.write(sharing.trouble)
        if sharing.url:
            self.stdout.write(f"Phones reach this table at {sharing.url}. Invite them from Share.")
        if settings.HOSTED_URL:
            self.stdout.write(f"Loremark is serving {settings.HOSTED_URL} on {host}:{port}.")
        else:
            self.welcome(laptop.sign_in_link(port), browser=browser)
        self.stdout.flush()

    def welcome(self, link: str, *, browser: bool) -> None:
        self.stdout.write(f"Your campaigns are kept in {settings.DATA_DIR}")
        self.stdout.write(
            f"Loremark is running; Ctrl+C stops it. Sign in with this link:\n\n  {link}\n\n"
        )
        if browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def check_network(chosen: str) -> None:
    addresses = network.addresses()
    if not addresses:
        raise CommandError("This computer is on no network. Join one, or leave out --lan.")
    if chosen and chosen not in addresses:
        raise CommandError(f"--lan takes one of this computer's addresses: {', '.join(addresses)}.")


def listen(host: str, port: int) -> socket.socket:
    try:
        return listeners.listen(host, port)
    except (OSError, OverflowError) as error:
        raise CommandError(listeners.listen_error(host, port, error)) from None
