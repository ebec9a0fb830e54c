"""The packs that GMs have uploaded."""

from django.conf import settings
from django.db import models


class UploadedPack(models.Model):
    """A pack that one GM has imported. It is kept as the zip that they can download."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="packs", db_index=False
    )
    name = models.CharField(max_length=255, help_text="The id that a campaign's `pack` gives.")
    digest = models.CharField(
        max_length=64, help_text="The archive's SHA-256, which keys the cache of loaded packs."
    )
    archive = models.BinaryField()
    summary = models.JSONField(
        default=dict, help_text="What lists of games show, so that they need not load the pack."
    )

    class Meta:
        constraints = [models.UniqueConstraint(name="pack_name", fields=["owner", "name"])]

    def __str__(self) -> str:
        return self.name
