"""Tags and filters that every template has."""

import re
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince
from django.utils.translation import gettext

from campaigns import languages
from campaigns.catalogue import library
from campaigns.display.dates import evening_of
from campaigns.hosting import laptop
from campaigns.models import Campaign
from campaigns.saves import summaries
from scripts_engine.expressions import JOINER, plain

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"  # of the scripts that run right to left
RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]+(?:(?:[ 0-9-]|&#x27;|&quot;)+[{_LETTERS}]+)*")

register = template.Library()
register.filter("plain", plain)
register.filter("evening_of", evening_of)
register.filter("person", laptop.shown_name)
register.filter("travel_notice", summaries.of_travel)
register.simple_tag(languages.active, name="page_language")


@register.filter
def rich(text: str) -> SafeString:
    """Returns a pack's text as escaped HTML, with its `**bold**` marks as the only markup."""
    bold = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", _isolated(text))
    return mark_safe(bold.replace(JOINER, ""))


@register.filter
def unbolded(text: str) -> SafeString:
    """Returns a pack's text as escaped HTML with no bold. An attribute needs `plain`."""
    return mark_safe(_isolated(plain(text)))


def _isolated(text: str) -> str:
    """Escaped. A typed name in Hebrew or Arabic would pull the numbers after it to its left."""
    return RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", escape(text))


@register.filter
@lru_cache(maxsize=256)
def icon(name: str) -> SafeString:
    """Returns an icon's markup. It is cached, since a page draws the same few dozens of times."""
    if not name:
        return SafeString()
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}"/></svg>', sprite(name))


@register.filter
def sprite(name: str) -> str:
    """Returns the URL of an icon's symbol in icons.svg."""
    return f"{static('icons.svg')}#{name}"


@register.filter
def get(mapping: dict[Any, Any], key: Any) -> Any:
    return mapping.get(key)


@register.filter
def padded(answers: list[str], count: int) -> list[str]:
    """Returns one answer for each of a question's boxes, padded with blanks."""
    return [*answers, *[""] * count][: max(count, min(len(answers), 24))]


@register.filter
def ago(moment: datetime) -> str:
    recent = timezone.now() - moment < timedelta(minutes=1)
    if recent:
        return gettext("just now")
    return gettext("%(time)s ago") % {"time": timesince(moment, depth=1)}


@register.filter
def own_name(language: str) -> str:
    return languages.LANGUAGES[language].name


@register.filter
def topic_title(name: str) -> str:
    return library.topics()[name][1].title if name in library.topics() else ""


@register.filter
def cover(game: library.Game | None) -> str:
    """Returns the URL of a game's cover picture, or "" if it has none."""
    if not (game and game.cover):
        return ""
    return f"{reverse('cover', args=[game.id])}?v={game.cover.version}"


@register.simple_tag
def follows(campaign: Campaign) -> str:
    """Returns the attribute by which live.js keeps a page in step with its campaign."""
    if not settings.LIVE_UPDATES:
        return ""
    address = reverse("events", args=[campaign.pk])
    return format_html('data-events="{}"', address)


@register.simple_tag
def lang(language: str) -> str:
    """Returns the `lang` attribute for words in a language, if that is not the page's."""
    return format_html(' lang="{}"', language) if language not in ("", languages.active()) else ""


@register.simple_tag
def posts(address: str, query: str = "") -> str:
    """Returns the attributes that send a form through the outbox, or plainly without scripts."""
    return format_html('method="post" action="{0}{1}" hx-post="{0}{1}"', address, query)


@register.inclusion_tag("parts/seen.html", takes_context=True)
def seen(context: template.Context, back: str = "") -> dict[str, str]:
    """Renders the hidden fields of a change. Without JavaScript, its answer leads `back`."""
    return {"revision": str(context["campaign"].revision), "back": back}
