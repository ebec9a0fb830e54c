from typing import Any

from django.conf import settings
from django.core.management.commands import runserver

from campaigns import laptop, startup


class Command(runserver.Command):
    """Django's development server, made ready as `loremark` is, with a sign-in link."""

    def handle(self, *args: Any, **options: Any) -> None:
        startup.prepare()
        super().handle(*args, **options)

    def on_bind(self, server_port: int) -> None:
        if settings.HOSTED_URL:
            super().on_bind(server_port)
        else:
            self.stdout.write(
                f"Sign in with this link:\n\n  {laptop.sign_in_link(server_port)}\n\n"
            )
            self.stdout.flush()
