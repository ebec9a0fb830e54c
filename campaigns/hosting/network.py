"""A laptop on a home network: its addresses, and whether phones may reach it there."""

import socket
from collections.abc import Callable
from dataclasses import dataclass, field
from ipaddress import ip_address

import ifaddr

ELSEWHERE = ("203.0.113.1", 9)  # set aside for documentation, so only a default route leads there


@dataclass
class Sharing:
    """The GM's Share switch, and where the server listens. It is not stored."""

    is_on: bool = False
    chosen: str = ""  # the address for invites, if not the default route's
    # The server fills in the rest. One that cannot share leaves `apply` unset.
    apply: Callable[[], None] | None = None
    port: int = 0
    addresses: list[str] = field(default_factory=list)  # listened at, the one for invites first
    trouble: str = ""

    @property
    def is_possible(self) -> bool:
        return self.apply is not None

    @property
    def url(self) -> str:
        """Returns the URL at which phones reach Loremark, or "" while they cannot."""
        first = next(iter(self.addresses), "")
        return f"http://{first}:{self.port}" if first else ""

    def switch(self, *, on: bool, chosen: str = "") -> None:
        """Turns sharing on or off, and returns once that has taken effect."""
        if self.apply:
            self.is_on = on
            self.chosen = chosen
            self.apply()


sharing = Sharing()


def addresses(first: str = "") -> list[str]:
    """Returns this computer's addresses: `first` if it has it, the default route's, the rest."""
    found = set()
    for adapter in ifaddr.get_adapters():
        found |= {ip_address(str(each.ip)) for each in adapter.ips if each.is_IPv4}
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    routed = _default_routes_address()

    def rank(address: str) -> tuple[bool, bool, bool, str]:
        return address != first, address != routed, not address.startswith("192.168."), address

    return sorted(usable, key=rank)


def _default_routes_address() -> str:
    """Returns the default route's own address. Connecting a UDP socket sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(ELSEWHERE)
            address: str = probe.getsockname()[0]
            return address
    except OSError:
        return ""
