"""The notes and photos that players attach to a move."""

from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign
from campaigns.models.journal import UID_LENGTH
from campaigns.models.people import Guest


class Note(models.Model):
    """A player's note. It names its move by `uid`, so that it follows the move through repairs."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    entry_uid = models.CharField(max_length=UID_LENGTH)
    moment = models.DateTimeField(help_text="When that move was made.")
    whole_evening = models.BooleanField(default=False)
    author = models.CharField(max_length=150)
    guest = models.ForeignKey(Guest, models.SET_NULL, null=True)
    text = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Photo(models.Model):
    """A picture of the real table. Like a note, it belongs to a move by that move's `uid`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="photos")
    entry_uid = models.CharField(max_length=UID_LENGTH)
    battle = models.TextField(blank=True)
    taken_at = models.DateTimeField(default=timezone.now)
    author = models.CharField(max_length=150)
    jpeg = models.BinaryField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.author}, {self.taken_at:%Y-%m-%d %H:%M}"
