"""Who may reach a campaign or an account: roles, guests, TV codes and password links."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns import limits
from campaigns.models.campaign import Campaign


class Role(models.IntegerChoices):
    """What a person may do in a campaign. Each role includes the ones before it."""

    VIEWER = 1, "viewer"
    PLAYER = 2, "player"
    GM = 3, "GM"


class SeatedGuests(models.Manager["Guest"]):
    def get_queryset(self) -> "models.QuerySet[Guest]":
        return super().get_queryset().filter(removed=False)


class Guest(models.Model):
    """Someone who joined by an invite. Their credential is their session, or their account."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="guests")
    name = models.CharField(max_length=limits.NAME)
    role = models.PositiveSmallIntegerField(choices=Role)
    joined_at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    ticket = models.CharField(
        max_length=32,
        blank=True,
        help_text="Identifies the last browser that joined as this guest.",
    )
    repeats = models.PositiveSmallIntegerField(
        default=0, help_text="How often that browser has repeated its request to join."
    )
    returns = models.PositiveIntegerField(
        default=0, help_text="Counts returns by link. Each return ends the earlier sessions."
    )
    removed = models.BooleanField(
        default=False, help_text="A removed guest's row stays, so that they can be told why."
    )

    objects = SeatedGuests()
    with_removed = models.Manager["Guest"]()

    class Meta:
        ordering = ["pk"]
        constraints = [models.CheckConstraint(name="guest_is_no_gm", condition=Q(role__lt=Role.GM))]

    def __str__(self) -> str:
        return self.name


class TvCode(models.Model):
    """The code with which a TV may join a campaign as a viewer, once."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    digits = models.CharField(max_length=6, unique=True)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"The TV code of campaign {self.campaign_id}"


class TvGuess(models.Model):
    """A recent try at a TV code that did not work. Every process counts the same rows."""

    address = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.address


class PasswordLink(models.Model):
    """Goes into the token of an account's password link, so that a new key ends the old links."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    key = models.CharField(max_length=32)

    def __str__(self) -> str:
        return str(self.user)
