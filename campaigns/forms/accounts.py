"""Account names, the forms for signing in and up, and the secrets in links."""

import re
import unicodedata
from typing import Any

from django.contrib.auth import forms as auth
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from scripts_engine import tidy

MAX_ACCOUNT_NAME = 150  # Django's own
INVITE_KEY = re.compile(r"[A-Za-z0-9_-]{23,24}")
INVITE_KEY_LENGTH = 24
TOKEN = re.compile(r"[0-9a-z]{1,13}-[0-9a-f]{32}")  # as Django makes them


def account_name(typed: str) -> str:
    """Returns a name as it is stored: in small letters, since phones capitalise unasked."""
    return unicodedata.normalize("NFKC", tidy(typed)).lower()


def find_account(typed: str) -> User | None:
    """Returns the account with this name, even one with capitals, such as a laptop's "GM"."""
    return User.objects.filter(username__iexact=account_name(typed)).first()


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Returns the name that sign-in attempts are counted against."""
    typed = (credentials or request.POST).get("username") or ""
    return account_name(typed[:MAX_ACCOUNT_NAME])[:MAX_ACCOUNT_NAME]  # normalising can lengthen it


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": gettext_lazy("That name and password do not match."),
    }

    def clean_username(self) -> str:
        typed = self.cleaned_data["username"]
        return user.username if (user := find_account(typed)) else typed


class SignUpForm(auth.UserCreationForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        self.cleaned_data["username"] = account_name(self.cleaned_data["username"])
        return super().clean_username()


def invite_keys(sent: str) -> list[str]:
    """Returns the invite keys that a link may have had. A chat drops a last `-` or `_`."""
    if not (found := INVITE_KEY.match(sent.strip())):
        return []
    key = found[0]
    return [key] if len(key) == INVITE_KEY_LENGTH else [f"{key}-", f"{key}_"]


def link_token(sent: str) -> str:
    """Returns the token in a link, without whatever a chat or a mail stuck to its end."""
    found = TOKEN.match(sent.strip())
    return found[0] if found else ""
