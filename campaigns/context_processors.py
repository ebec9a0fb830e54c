from django.http import HttpRequest

from campaigns import device
from campaigns.hosting import upkeep


def backup_failure(request: HttpRequest) -> dict[str, str]:
    """Gives every page the reason why the last automatic backup failed, if it did."""
    return {"backup_failure": upkeep.backup_failure}


def device_settings(request: HttpRequest) -> dict[str, dict[str, str]]:
    """Gives every page what this device has chosen in Settings."""
    return {"device": device.chosen(request)}
