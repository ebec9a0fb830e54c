"""A group's own book."""

from django.db import models
from django.db.models import Q

from campaigns.models.campaign import Campaign


class OwnBook(models.Model):
    """What a group's own book holds beside its passages. Like them, it is no part of the save."""

    campaign = models.OneToOneField(
        Campaign, models.CASCADE, primary_key=True, related_name="own_book"
    )
    scenario_word = models.TextField(blank=True)
    section_word = models.TextField(blank=True)
    after_scenario = models.JSONField(default=list, help_text="Lines, as a game file has them.")
    revision = models.PositiveIntegerField(default=0, help_text="The book's, as those were saved.")
    author = models.CharField(max_length=150, blank=True)

    def __str__(self) -> str:
        return f"The book of campaign {self.campaign_id}"


class OwnPassage(models.Model):
    """One scenario or section of a group's own book."""

    class Kind(models.TextChoices):
        SCENARIO = "scenario"
        SECTION = "section"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="passages", db_index=False)
    kind = models.CharField(max_length=8, choices=Kind)
    key = models.TextField(help_text="Its number, in small letters.")
    revision = models.PositiveIntegerField(
        default=0, help_text="The book's, as this was saved, or 0 if it was only named."
    )
    author = models.CharField(max_length=150, blank=True)
    falls_due = models.BooleanField(default=False, help_text="Has it a condition for being due?")
    size = models.PositiveIntegerField(help_text="Its bytes in a game file.")
    outline = models.JSONField(help_text="The same as `content`, without its lines or its note.")
    content = models.JSONField(help_text="All of it, as a game file has it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="passage_number", fields=["campaign", "kind", "key"])
        ]
        indexes = [
            models.Index(name="falling_due", fields=["campaign"], condition=Q(falls_due=True))
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"
