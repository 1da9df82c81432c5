"""Which of this computer's addresses the phones in the room can reach."""

import contextlib
import ipaddress
import socket
from typing import NamedTuple

import psutil

import simcore

_CARRIER_NETWORK = ipaddress.ip_network("100.64.0.0/10")  # also used by hotspots and campuses
_ANY_REMOTE = "203.0.113.1", 9  # reserved for examples


class LocalAddress(NamedTuple):
    interface: str
    address: str
    is_tunnel: bool

    def __str__(self) -> str:
        return f"{self.address} ({self.interface})"


def _default_route_address() -> str | None:
    """Connecting a UDP socket only asks the system for a route. Nothing is sent."""
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_ANY_REMOTE)
        return str(probe.getsockname()[0])
    return None


def _is_local(text: str) -> bool:
    address = ipaddress.ip_address(text)
    is_private = address.is_private or address in _CARRIER_NETWORK
    return is_private and not (address.is_loopback or address.is_link_local)


def local_addresses() -> list[LocalAddress]:
    """The likeliest first: that of the default route, unless it is a VPN's tunnel."""
    states, default = psutil.net_if_stats(), _default_route_address()
    found = [
        LocalAddress(name, each.address, bool(each.ptp) or each.netmask == "255.255.255.255")
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in states and states[name].isup
        if _is_local(each.address)
    ]
    return sorted(
        found, key=lambda a: (a.is_tunnel, a.address != default, a.address[:8] != "192.168.")
    )


def shared_address(named: str | None) -> str:
    if not (found := local_addresses()):
        raise simcore.InputError(
            "This computer is on no local network. Join one, or leave out --share."
        )
    for each in found:
        if named in (None, each.interface, each.address):
            return each.address
    raise simcore.InputError(
        f"This computer has no local address or interface {named!r}. Choose from: "
        f"{', '.join(map(str, found))}."
    )
