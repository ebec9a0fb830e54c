"""The sentences of the pages that are shown without Python: the installer's and the worker's."""

from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.languages import LANGUAGES


def by_language() -> dict[str, dict[str, str]]:
    found = {}
    for language in LANGUAGES:
        with translation.override(language):
            found[language] = _installer() | _worker()
    return found


def _installer() -> dict[str, str]:
    return {
        "tryAgain": _("Try again"),
        "cleared": _(
            "This browser no longer has Loremark, so it may have cleared your campaigns too. "
            "If they are gone, import your last export, or scan your save sheet."
        ),
        "oneDownload": _(
            "After this one download it needs no network. Your campaigns stay on this device."
        ),
        "sharedStorage": _(
            "Any other site on this host name shares their storage, and can read or clear them."
        ),
        "tooOld": _(
            "This browser is too old. Loremark needs Safari 16.4, Firefox 147 or a current Chrome."
        ),
        "notInstalled": _("Loremark could not be installed."),
        "settingUp": _("Setting up the games…"),
        "networkDown": _("The network may be down."),
        "needsHttps": _("Its address must start with https."),
        "privateWindow": _("Open it in an ordinary window, and not in a private one."),
        "downloading": _("Downloading…"),
        "stopped": _("The browser stopped it."),
        "looking": _("Looking for Loremark…"),
        "noPage": _("There is no page at this address."),
    }


def _worker() -> dict[str, str]:
    return {
        "full": _("This browser has no room left. Free some space on the device, and try again."),
        "home": _("My campaigns"),
        "waking": _("Waking Loremark…"),
        "notSaved": _("Not saved."),
        "unchanged": _("Your campaign has not changed, and you can still export it."),
        "notOpened": _("Loremark could not open."),
        "doNotClear": _(
            "Nothing has been changed. Do not clear this site's data: your campaigns are in it."
        ),
        "restore": _(
            "Loremark on a computer can restore your campaigns from either of these files."
        ),
        "database": _("Download the database"),
        "copy": _("Download its copy from before the last upgrade"),
        "noFile": _("There is no such file on this device."),
    }
