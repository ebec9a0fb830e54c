import socket
import threading
import webbrowser
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.management.base import BaseCommand, CommandError
from waitress.server import create_server

from campaigns import limits
from campaigns.hosting import laptop, startup, upkeep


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
        addresses = [] if lan is None else network_addresses(lan)
        listener = listen("0.0.0.0" if addresses else host or "127.0.0.1", port)
        host, port = listener.getsockname()[:2]
        startup.prepare()
        server = create_server(WSGIHandler(), sockets=[listener], **server_options())
        with upkeep.running():
            if addresses:
                self.open_to_phones(addresses, port)
            if settings.HOSTED_URL:
                self.stdout.write(f"Loremark is serving {settings.HOSTED_URL} on {host}:{port}.")
            else:
                self.welcome(laptop.sign_in_link(port), browser=not options["no_browser"])
            self.stdout.flush()
            server.run()

    def open_to_phones(self, addresses: list[str], port: int) -> None:
        settings.ALLOWED_HOSTS += addresses
        settings.LAN_URL = f"http://{addresses[0]}:{port}"
        self.stdout.write(f"Phones reach this table at {settings.LAN_URL}. Invite them from Share.")
        if others := " or ".join(f"--lan {each}" for each in addresses[1:]):
            self.stdout.write(f"If they cannot, start again with {others}.")

    def welcome(self, link: str, *, browser: bool) -> None:
        self.stdout.write(f"Your campaigns are kept in {settings.DATA_DIR}")
        self.stdout.write(
            f"Loremark is running; Ctrl+C stops it. Sign in with this link:\n\n  {link}\n\n"
        )
        if browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def network_addresses(chosen: str) -> list[str]:
    """This computer's addresses, with the one for invites first."""
    if not (addresses := laptop.lan_addresses()):
        raise CommandError("This computer is on no network. Join one, or leave out --lan.")
    if chosen and chosen not in addresses:
        raise CommandError(f"--lan takes one of this computer's addresses: {', '.join(addresses)}.")
    return sorted(addresses, key=lambda each: each != chosen)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise CommandError(
            f"Port {port} on {host} cannot be used: {reason}. Choose another with --port."
        ) from None


def server_options() -> dict[str, Any]:
    options: dict[str, Any] = {
        # The default of 100 counts idle connections, which every phone keeps several of.
        "connection_limit": 2_000,
        "asyncore_use_poll": True,
        # Above the import's own limit, so that a file a little too big gets a page that says so.
        "max_request_body_size": 2 * limits.FILE_BYTES,
    }
    if settings.HOSTED_URL:
        options["trusted_proxy"] = settings.TRUSTED_PROXY
        options["trusted_proxy_headers"] = {"x-forwarded-for", "x-forwarded-proto"}
    return options
