"""The sentences that the scripts show. static/js/words.js fills in their placeholders."""

import json

from django import template
from django.utils.translation import gettext as _

register = template.Library()


@register.simple_tag
def script_words() -> str:
    """Returns the translated sentences that the scripts show, as a JSON object."""
    return json.dumps(_names_of_taps() | _notices() | _hints() | _labels(), ensure_ascii=False)


def _names_of_taps() -> dict[str, str]:
    return {
        "counter": _("%(name)s %(number)s"),
        "counterSet": _("%(name)s to %(number)s"),
        "chosen": _("%(name)s: %(choice)s"),
        "typed": _("%(name)s: “%(text)s”"),
        "quoted": _("“%(text)s”"),
        "undoOf": _("Undo %(name)s"),
        "moveTo": _("The move to %(square)s"),
        "tapOn": _("The tap on %(square)s"),
    }


def _notices() -> dict[str, str]:
    return {
        "notice": _("%(title)s. %(detail)s"),
        "notSaved": _("Not saved: %(names)s"),
        "refused": _("Loremark could not do that. Check where the game stands."),
        "turnedAway": _("The campaign was no longer open to this device."),
        "oneMoveWaits": _("Only one move can wait, and “%(name)s” was waiting already."),
        "pageChanged": _("The page changed as you tapped. Check where the game stands."),
        "changedWhileTyping": _("The game moved on while you were typing."),
        "tapBeforeFailed": _("The tap before it had not counted."),
        "photoIsLost": _("This browser could not keep the photo. Add it again."),
        "stillSend": _("Not sent yet: %(names)s"),
        "justDone": _("Someone else has just done the same. Do you want to do it again?"),
        "justChanged": _("Someone else changed the game just as you tapped."),
        "waiting": _("Waiting for the network"),
        "kept": _("Kept to send: %(names)s"),
        "keptAndMore": _("Kept to send: %(names)s and %(count)s more"),
        "outOfReach": _("Loremark is out of reach"),
        "tapsAreKept": _("Your taps are kept until it is back."),
        "notStored": _("Keep this page open to send: %(names)s"),
        "storageIsFull": _("This browser’s storage is full. Leaving the page now would lose that."),
        "notSavedYet": _("Not saved yet: %(name)s"),
        "serverFails": _("The server answers with an error. Loremark keeps trying."),
    }


def _hints() -> dict[str, str]:
    return {
        "back": _("Loremark is back."),
        "updated": _("This page has been updated."),
        "cannotOpen": _("That cannot be opened until Loremark is back."),
        "countedOnce": _("You tapped “%(name)s” twice. It counts once."),
        "secondTapIgnored": _("Your second tap did nothing, because the page had just changed."),
        "atLowest": _("%(name)s is at %(number)s, and goes no lower."),
        "atHighest": _("%(name)s is at %(number)s, and goes no higher."),
        "noLowerThan": _("This number goes no lower than %(number)s."),
        "noHigherThan": _("This number goes no higher than %(number)s."),
        "typeANumber": _("Type a whole number first."),
        "chooseAVerb": _("Now choose Subtract, Set to or Add."),
        "photoIsSaved": _("The photo is saved."),
        "longWork": _("%(doing)s A long campaign can take a minute."),
    }


def _labels() -> dict[str, str]:
    return {
        "takeVerb": _("Subtract %(number)s"),
        "setVerb": _("Set to %(number)s"),
        "addVerb": _("Add %(number)s"),
        "takeResult": _("leaves %(number)s"),
        "addResult": _("makes %(number)s"),
        "empty": _("Empty"),
        "timeIsUp": _("Time is up"),
        "startAgain": _("Start again"),
    }
