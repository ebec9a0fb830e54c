from typing import Any

from django.conf import settings
from django.core.management.commands import runserver
from django.utils.autoreload import BaseReloader, autoreload_started

from campaigns.hosting import laptop, startup, upkeep


class Command(runserver.Command):
    """Django's development server, made ready as `loremark` is, with a sign-in link."""

    def handle(self, *args: Any, **options: Any) -> None:
        startup.prepare()
        autoreload_started.connect(watch_static_files)
        with upkeep.running():
            super().handle(*args, **options)

    def on_bind(self, server_port: int) -> None:
        if settings.HOSTED_URL:
            super().on_bind(server_port)
        else:
            self.stdout.write(
                f"Sign in with this link:\n\n  {laptop.sign_in_link(server_port)}\n\n"
            )
            self.stdout.flush()


def watch_static_files(sender: BaseReloader, **details: Any) -> None:
    """Restarts the server when a static file changes, since they are collected at the start."""
    sender.watch_dir(settings.ASSETS_DIR / "static", "**/*.*")
