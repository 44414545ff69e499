"""Reads and checks the environment variables that shape outgoing requests."""

import json
import re
from importlib import import_module
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path

from project.environment import SetupError, text

_ACCOUNT_FIELDS = ("project_id", "client_email", "private_key", "token_uri")


def allowed_networks() -> list[IPv4Network | IPv6Network]:
    listed = text("OUTGOING_ALLOWED_NETWORKS").replace(",", " ").split()
    try:
        return [ip_network(network, strict=False) for network in listed]
    except ValueError:
        raise SetupError(
            "OUTGOING_ALLOWED_NETWORKS must list addresses or networks, like 10.0.0.0/8."
        ) from None


def vapid_subject() -> str:
    subject = text("VAPID_SUBJECT")
    if subject and not re.fullmatch(r"mailto:\S+@\S+|https://\S+", subject):
        raise SetupError("VAPID_SUBJECT must look like mailto:you@example.com or https://HOST.")
    return subject


def fcm_account() -> dict[str, str] | None:
    """The service account's key, from FCM_CREDENTIALS: its JSON, or the path of that."""
    value = text("FCM_CREDENTIALS")
    if not value:
        return None
    try:
        key = json.loads(value if value.startswith("{") else Path(value).expanduser().read_text())
        account = {name: str(key[name]) for name in _ACCOUNT_FIELDS}
        import_module("google.auth.crypt").RSASigner.from_string(account["private_key"])
    except ImportError:
        raise SetupError("FCM_CREDENTIALS needs the extra: install rummy-server[fcm].") from None
    except (OSError, ValueError, KeyError, TypeError):
        raise SetupError(
            "FCM_CREDENTIALS must be a service account's JSON key, or the path of one."
        ) from None
    return account
