"""The text that people type beside a game. A move's answers are the engine's to judge."""

import unicodedata
from typing import Any

from django.contrib.auth import forms as auth
from django.http import HttpRequest, QueryDict

from scripts_engine import Refused
from scripts_engine.links import RESERVED_ARGUMENTS
from scripts_engine.spelling import tidy
from scripts_engine.state import Answers


def answers_in(data: QueryDict) -> dict[str, list[str]]:
    return {name: typed for name, typed in data.lists() if name not in RESERVED_ARGUMENTS}


def pairs(answers: Answers) -> list[tuple[str, str]]:
    """Answers as a form's hidden fields."""
    return [(name, each) for name, typed in answers.items() for each in typed]


def line(typed: str, what: str, limit: int, *, required: bool = False) -> str:
    return _within(tidy(typed), what, limit, required)


def paragraphs(typed: str, what: str, limit: int, *, required: bool = False) -> str:
    return _within("\n".join(map(tidy, typed.splitlines())).strip(), what, limit, required)


def _within(text: str, what: str, limit: int, required: bool) -> str:
    if required and not text:
        raise Refused(f"{what} is needed.")
    if len(text) > limit:
        raise Refused(f"{what} can have {limit:,} characters, and this has {len(text):,}.")
    return text


def account_name(typed: str) -> str:
    """Phones capitalise a first letter unasked, so names are kept in small letters."""
    return unicodedata.normalize("NFKC", tidy(typed)).lower()


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name that sign-in attempts are counted against."""
    return account_name((credentials or request.POST).get("username") or "")[:150]


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }

    def clean_username(self) -> str:
        return account_name(self.cleaned_data["username"])


class SignUpForm(auth.UserCreationForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        self.cleaned_data["username"] = account_name(self.cleaned_data["username"])
        return super().clean_username()
