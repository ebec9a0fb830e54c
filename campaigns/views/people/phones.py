"""A laptop and the phones round it: turning sharing on and off, and being the GM on one."""

from datetime import datetime
from math import ceil

from django.conf import settings
from django.contrib import auth, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns.display.sheet import qr_code
from campaigns.hosting import laptop
from campaigns.hosting.network import sharing
from campaigns.models import Role
from campaigns.views.access import Visit, campaign_view
from campaigns.views.people.accounts import BACKEND
from campaigns.writes.people import gm_phones


def share_context(request: HttpRequest) -> dict[str, object]:
    """Returns what the Share page shows on a laptop."""
    if settings.HOSTED_URL:
        return {}
    at_laptop = _is_at_laptop(request)
    context = {"sharing": sharing, "at_laptop": at_laptop, "gm_phones": gm_phones.signed_in()}
    offer = laptop.phone_pass.current()
    if offer and at_laptop and sharing.url:
        link = sharing.url + reverse("gm-phone", query={"key": offer.key})
        context["phone_pass"] = {
            "link": link,
            "qr": qr_code(link)[0],
            "until": offer.until,
            "seconds_left": seconds_until(offer.until),
        }
    return context


def seconds_until(moment: datetime) -> int:
    """Returns how long a page should wait before it drops a code that ends at this moment."""
    return max(1, ceil((moment - timezone.now()).total_seconds()))


def _is_at_laptop(request: HttpRequest) -> bool:
    return not settings.HOSTED_URL and laptop.is_own_address(request.META["REMOTE_ADDR"])


@campaign_view(post=Role.GM)
def switch_sharing(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not _is_at_laptop(request):
        raise Http404
    laptop.phone_pass.withdraw()
    sharing.switch(on=request.POST.get("sharing") != "off", chosen=request.POST.get("address", ""))
    gm_phones.notify_every_table()
    return redirect("share", visit.campaign.pk)


@campaign_view(post=Role.GM)
def offer_gm_phone(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Offers or withdraws the pass that signs a phone in as the GM.

    Only the laptop makes a pass, so a borrowed phone cannot sign in another.
    """
    if not _is_at_laptop(request):
        raise Http404
    if "withdraw" in request.POST:
        laptop.phone_pass.withdraw()
    else:
        laptop.phone_pass.offer(visit.campaign.get_absolute_url())
    return redirect(reverse("share", args=[visit.campaign.pk], fragment="gm-phones"))


@campaign_view(post=Role.GM)
def sign_out_gm_phone(request: HttpRequest, visit: Visit) -> HttpResponse:
    if settings.HOSTED_URL:
        raise Http404
    phone_id = request.POST.get("phone", "")
    if gm_phones.is_own(request.session, phone_id):
        auth.logout(request)
    else:
        messages.success(request, _("That phone is signed out."))
    gm_phones.sign_out(phone_id)
    return redirect("share", visit.campaign.pk)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def gm_phone(request: HttpRequest) -> HttpResponse:
    """Signs a phone in as the GM, by the laptop's pass.

    Only the button spends the pass: a camera or a chat may open the link to preview it.
    """
    if settings.HOSTED_URL:
        raise Http404
    key = request.GET.get("key", "").strip()
    is_post = request.method == "POST"
    offer = laptop.phone_pass.spend(key) if is_post else laptop.phone_pass.opened_by(key)
    if offer and is_post:
        auth.login(request, laptop.gm(), BACKEND)
        gm_phones.enrol(request.session, request.headers.get("User-Agent", ""))
        return redirect(offer.leads_to)
    if not offer and request.user.is_authenticated:
        return redirect("shelf")  # the code was scanned twice
    context = {"is_good": bool(offer)}
    return render(request, "accounts/gm-phone.html", context, status=200 if offer else 404)
