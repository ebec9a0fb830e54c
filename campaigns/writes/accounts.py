"""GMs' accounts on a hosted server."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaigns import limits
from campaigns.writes import shelf
from scripts_engine import Refused


def add(name: str) -> User:
    """An account that the host makes. It has no password until its link is used."""
    user = User(username=name)
    user.set_unusable_password()
    try:
        user.full_clean()
    except ValidationError as error:
        raise Refused(f"That name cannot be used. {' '.join(error.messages)}") from None
    user.save()
    return user


def sign_up(user: User) -> None:
    """Stores a new account. Its password is hashed already, since that is slow."""
    with transaction.atomic():
        # Sign-ups take turns by locking the one row that stands for all accounts.
        ContentType.objects.select_for_update().get(app_label="auth", model="user")
        recent = User.objects.filter(date_joined__gt=timezone.now() - timedelta(hours=1))
        if recent.count() >= limits.SIGN_UPS_AN_HOUR:
            raise Refused(
                f"This server takes {limits.SIGN_UPS_AN_HOUR} new accounts an hour. "
                "Try again later, or ask the host for one."
            )
        if User.objects.filter(username=user.username).exists():
            raise Refused("A user with that username already exists.")
        user.save()


@transaction.atomic
def set_enabled(user: User, enabled: bool) -> None:
    """A disabled account is signed out, and its tables are closed to their guests."""
    User.objects.filter(pk=user.pk).update(is_active=enabled)
    user.campaign_set.update(updates=F("updates") + 1)


def delete(user: User) -> None:
    set_enabled(user, False)
    user.campaign_set.update(binned=True)
    shelf.empty_bin(user, list(user.campaign_set.values_list("pk", flat=True)))
    user.delete()
