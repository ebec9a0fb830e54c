"""Running on the GM's own computer: one user, a sign-in link, and perhaps the home network."""

import ipaddress
import secrets

import ifaddr
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.urls import reverse

TOKEN = secrets.token_urlsafe(24)  # holds while this process runs


def gm() -> User:
    return User.objects.get_or_create(username="GM", defaults={"password": make_password(None)})[0]


def sign_in_link(port: int | str) -> str:
    return f"http://127.0.0.1:{port}{reverse('sign-in')}?token={TOKEN}"


def admits(token: str, address: str) -> bool:
    is_ours = secrets.compare_digest(token.encode(), TOKEN.encode())
    return is_ours and ipaddress.ip_address(address).is_loopback


def lan_addresses() -> list[str]:
    """This machine's addresses, with the one likeliest to be the home network first."""
    named = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4]
    addresses = [ipaddress.ip_address(str(name)) for name in named]
    usable = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
    return sorted(
        usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10."))
    )
