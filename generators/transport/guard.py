"""The address guard: strangers write the URLs, so only public addresses are dialled."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx
from aiohttp import AddrInfoType

from generators.contract.errors import blocked

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Special-purpose space that some Python versions count as global.
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")


class NotPublic(OSError):
    """An OSError, so that the connector goes on to a host's other addresses."""


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        inner = address.ipv4_mapped or address.sixtofour
        if address in _NAT64:
            inner = IPv4Address(int(address) & 0xFFFFFFFF)
        return is_public(inner) if inner else address.is_global and address in _GLOBAL_UNICAST
    return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS


def public_socket(info: AddrInfoType) -> socket.socket:
    """Sees the very address about to be dialled, so a name cannot change its answer after the check."""
    family, kind, protocol, _, address = info
    if not is_public(ip_address(address[0])):
        raise NotPublic("not a public address")
    return socket.socket(family, kind, protocol)


def check_url(url: httpx.URL) -> None:
    """Refuse what the URL alone gives away, before any name is resolved."""
    if url.scheme not in ("http", "https") or url.port not in (None, 80, 443):
        raise blocked("port_or_scheme_not_allowed")
    host = url.raw_host.decode()
    if host.rstrip(".").rpartition(".")[2] == "localhost":
        raise blocked("address_not_public")
    if (":" in host or host[-1:].isdigit()) and not _is_name_or_public(host):
        raise blocked("address_not_public")


def _is_name_or_public(host: str) -> bool:
    try:
        return is_public(ip_address(host))
    except ValueError:
        return True
