"""Where a request may go. Users choose some URLs, and must not reach our own network by them."""

import re
import socket
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from django.conf import settings

Address = IPv4Address | IPv6Address
Resolver = Callable[[str], list[str]]

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Not public, though Python before 3.11.10 says that most of it is.
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")
_HOST_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?")


class RefusedError(Exception):
    """The URL may not be called. The message never quotes it: its path may be a secret."""


@dataclass(frozen=True)
class Target:
    host: str
    port: int
    path: str

    @property
    def origin(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"https://{host}" if self.port == 443 else f"https://{host}:{self.port}"


def target_of(url: str) -> Target:
    """Check all that can be checked without the network."""
    malformed = RefusedError("Must be an https URL, in ASCII, with no name or password.")
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        raise malformed from None
    if parts.scheme != "https" or "@" in parts.netloc or port == 0 or re.search("[^!-~]", url):
        raise malformed
    if address := _literal(host):
        _check(address)
    elif not _HOST_NAME.fullmatch(host):
        raise malformed
    query = f"?{parts.query}" if parts.query else ""
    return Target(host, port or 443, (parts.path or "/") + query)


def checked_addresses(target: Target, resolve: Resolver) -> list[str]:
    """Resolve once. Connect only to these: asked again, the name could give another answer."""
    addresses = resolve(target.host)
    for address in addresses:
        _check(ip_address(address))
    return addresses


def system_resolver(host: str) -> list[str]:
    return [str(info[4][0]) for info in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def _literal(host: str) -> Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def _check(address: Address) -> None:
    is_allowed = any(address in network for network in settings.OUTGOING_ALLOWED_NETWORKS)
    if not (is_allowed or _is_public(address)):
        raise RefusedError("The host is not on the public internet.")


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and not (address.is_multicast or address in _PROTOCOL_ASSIGNMENTS)
    # Several kinds of IPv6 address only wrap an IPv4 one, which may be private.
    if address in _NAT64:
        return _is_public(IPv4Address(address.packed[-4:]))
    return address.is_global and address in _GLOBAL_UNICAST and address.sixtofour is None
