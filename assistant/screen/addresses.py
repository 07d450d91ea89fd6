"""This computer's addresses, the one that a phone at home can most likely reach first."""

import socket
from ipaddress import ip_address

import ifaddr

LOOPBACK = "127.0.0.1"
BEYOND_THE_ROUTER = ("192.0.2.1", 9)
"""Reserved for documentation, so it is nobody's."""
TUNNEL_PREFIX = 32
"""An address with no neighbours, as most VPNs give."""


def _routed() -> str | None:
    """The address on the default route. Connecting a datagram socket sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        return None if probe.connect_ex(BEYOND_THE_ROUTER) else str(probe.getsockname()[0])


def on_the_network() -> list[str]:
    """IPv4 only. Loopback is given only while there is no other."""
    prefixes = {
        it.ip: it.network_prefix
        for adapter in ifaddr.get_adapters()
        for it in adapter.ips
        if isinstance(it.ip, str) and not ip_address(it.ip).is_loopback
    }
    routed = _routed()

    def doubts(ip: str) -> tuple[bool, ...]:
        is_unreachable = prefixes[ip] == TUNNEL_PREFIX or ip_address(ip).is_link_local
        return is_unreachable, ip != routed, not ip.startswith("192.168."), ip.startswith("172.")

    return sorted(prefixes, key=doubts) or [LOOPBACK]
