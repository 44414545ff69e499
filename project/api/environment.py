"""Reads and checks the environment variables that shape the API."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network

from project.environment import SetupError, text


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(proxy, strict=False) for proxy in _listed("TRUSTED_PROXIES")]
    except ValueError:
        raise SetupError(
            "TRUSTED_PROXIES must list addresses or networks, like 127.0.0.1,10.0.0.0/8."
        ) from None


def cors_origins() -> list[str]:
    origins = [origin.removesuffix("/").lower() for origin in _listed("CORS_ORIGINS")]
    if not all(re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/?#*\s]+", origin) for origin in origins):
        raise SetupError("CORS_ORIGINS must list origins, like https://app.example.com, or be *.")
    return origins


def _listed(name: str) -> list[str]:
    return text(name).replace(",", " ").split()
