from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from campaigns.forms.accounts import account_name, find_account
from campaigns.hosting import startup


class Command(BaseCommand):
    help = "Adds a GM's account if it is new, and prints a link for choosing its password."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *, name: str, **options: Any) -> None:
        if not settings.HOSTED_URL:
            raise CommandError("Accounts are for a hosted server. Set LOREMARK_URL.")
        startup.prepare_database()
        if not (user := find_account(name)):
            user = add_account(name)
            self.stdout.write(f"Added {user}.")
        path = reverse(
            "set-password",
            args=[urlsafe_base64_encode(str(user.pk).encode())],
            query={"token": default_token_generator.make_token(user)},
        )
        self.stdout.write(f"This link sets the password of {user}. It works once, within 3 days:")
        self.stdout.write(settings.HOSTED_URL + path)


def add_account(name: str) -> User:
    user = User(username=account_name(name))
    user.set_unusable_password()
    try:
        user.full_clean()
    except ValidationError as error:
        raise CommandError(f"That name cannot be used. {' '.join(error.messages)}") from None
    user.save()
    return user
