"""What the tests of getting in share: a hosted server's settings, and what browsers do."""

import io

from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import override_settings

CLUB = "https://club.example"
PASSWORD = "lantern ferry 1907"

hosted = override_settings(HOSTED_URL=CLUB)


def account(*words):
    """What `loremark account WORDS` prints."""
    output = io.StringIO()
    call_command("account", *words, stdout=output)
    return output.getvalue()


def expire(client):
    Session.objects.filter(pk=client.session.session_key).delete()


def open_invite(client, key):
    """The address that the tab is left on."""
    link = f"/join/?key={key}"
    return client.get(link).get("Location", link)
