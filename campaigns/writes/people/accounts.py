"""GMs' accounts on a hosted server."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns import limits, sessions
from campaigns.models import PasswordLink, invite_key
from campaigns.writes import shelf
from scripts_engine import Refused


def _password_tokens(user: User) -> PasswordResetTokenGenerator:
    """Returns a generator salted with the account's key, so that a new key ends old links."""
    key = PasswordLink.objects.filter(user=user).values_list("key", flat=True).first()
    generator = PasswordResetTokenGenerator()
    generator.key_salt += key or ""
    return generator


def new_password_token(user: User) -> str:
    """Returns the token of a new password link, and ends the account's earlier links."""
    _end_password_links(user)
    return _password_tokens(user).make_token(user)


def may_set_password(user: User, token: str) -> bool:
    return user.is_active and _password_tokens(user).check_token(user, token)


def _end_password_links(user: User) -> None:
    PasswordLink.objects.update_or_create(user=user, defaults={"key": invite_key()})


def add(name: str) -> User:
    """Creates an account for the host. It has no password until its link is used."""
    user = User(username=name)
    user.set_unusable_password()
    try:
        user.full_clean()
    except ValidationError as error:
        problem = _("That name cannot be used. %(reasons)s")
        raise Refused(problem % {"reasons": " ".join(error.messages)}) from None
    user.save()
    return user


def sign_up(user: User) -> None:
    """Stores a new account. Its password is hashed already, since that is slow."""
    with transaction.atomic():
        # Sign-ups take turns by locking the one row that stands for all accounts.
        ContentType.objects.select_for_update().get(app_label="auth", model="user")
        recent = User.objects.filter(date_joined__gt=timezone.now() - timedelta(hours=1))
        if recent.count() >= limits.SIGN_UPS_AN_HOUR:
            message = ngettext(
                "This server takes %(count)d new account an hour. "
                "Try again later, or ask the host for one.",
                "This server takes %(count)d new accounts an hour. "
                "Try again later, or ask the host for one.",
                limits.SIGN_UPS_AN_HOUR,
            )
            raise Refused(message % {"count": limits.SIGN_UPS_AN_HOUR})
        if User.objects.filter(username=user.username).exists():
            raise Refused(_("An account with that name already exists."))
        user.save()


@transaction.atomic
def set_enabled(user: User, enabled: bool) -> None:
    """Enables or disables an account. A disabled account's tables are closed to their guests.

    Either change ends its sessions and its password links for good.
    """
    if not User.objects.filter(pk=user.pk).exclude(is_active=enabled).update(is_active=enabled):
        return
    sessions.sign_out_everywhere(user)
    _end_password_links(user)
    user.campaign_set.update(updates=F("updates") + 1)


def delete(user: User) -> None:
    set_enabled(user, False)
    user.campaign_set.update(binned=True)
    shelf.empty_bin(user, list(user.campaign_set.values_list("pk", flat=True)))
    user.delete()
