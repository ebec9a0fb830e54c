from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError
from django.db.models import Count
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from campaigns.forms.accounts import account_name, find_account
from campaigns.hosting import startup
from campaigns.writes.people import accounts
from scripts_engine import Refused

CHANGES = {
    "disable": "sign it out, and close its tables to their guests",
    "enable": "take back --disable",
    "delete": "delete it and its campaigns for good; one with campaigns is disabled first",
}


class Command(BaseCommand):
    help = (
        "Adds a GM's account if it is new, and prints a link for choosing its password. "
        "Without a name, lists the accounts."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?")
        one_of = parser.add_mutually_exclusive_group()
        for change, meaning in CHANGES.items():
            one_of.add_argument(
                f"--{change}", dest="change", action="store_const", const=change, help=meaning
            )

    def handle(self, *, name: str | None, change: str | None, **options: Any) -> None:
        if not settings.HOSTED_URL:
            raise CommandError("Accounts are for a hosted server. Set LOREMARK_URL.")
        startup.prepare_database()
        if change:
            self.change(name or "", change)
        elif name is None:
            self.list_all()
        else:
            self.print_link(name)

    def list_all(self) -> None:
        self.stdout.write("name\tstate\tcampaigns\tjoined")
        for user in User.objects.annotate(campaigns=Count("campaign")).order_by("username"):
            state = "enabled" if user.is_active else "disabled"
            self.stdout.write(f"{user}\t{state}\t{user.campaigns}\t{user.date_joined:%Y-%m-%d}")

    def change(self, name: str, change: str) -> None:
        if not (user := find_account(name)):
            raise CommandError("There is no such account. `loremark account` lists them.")
        if change != "delete":
            accounts.set_enabled(user, change == "enable")
        elif user.is_active and user.campaign_set.exists():
            raise CommandError(
                f"{user} has campaigns, which would go for good. Export any that are wanted, "
                "then --disable the account, and then --delete it."
            )
        else:
            accounts.delete(user)
        self.stdout.write(f"{change.capitalize()}d {user}.")

    def print_link(self, name: str) -> None:
        if not (user := find_account(name)):
            try:
                user = accounts.add(account_name(name))
            except Refused as refusal:
                raise CommandError(refusal) from None
            self.stdout.write(f"Added {user}.")
        if not user.is_active:
            raise CommandError(f"{user} is disabled. Give --enable first.")
        path = reverse(
            "set-password",
            args=[urlsafe_base64_encode(str(user.pk).encode())],
            query={"token": accounts.new_password_token(user)},
        )
        self.stdout.write("Any earlier link for this account no longer works.")
        self.stdout.write(f"This link sets the password of {user}. It works once, within 3 days:")
        self.stdout.write(settings.HOSTED_URL + path)
