"""HTTPS, which a proxy in front provides."""

from project import environment
from project.settings.api import TRUSTED_PROXIES

HTTPS = environment.switch("HTTPS", default="off")
if HTTPS and not TRUSTED_PROXIES:  # Every request would be redirected for ever.
    raise environment.SetupError("HTTPS=on needs TRUSTED_PROXIES: the proxy that provides TLS.")

SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
# Probes and scrapers call each process directly.
SECURE_REDIRECT_EXEMPT = [r"^health(/|$)", r"^metrics/?$"]
SECURE_HSTS_SECONDS = 365 * 86400 if HTTPS else 0

SILENCED_SYSTEM_CHECKS = [
    # These look for Django's session, user, message and CSRF middleware in MIDDLEWARE. The
    # dashboard does their work under /admin/ alone, as nothing else takes a cookie.
    "admin.E408",
    "admin.E409",
    "admin.E410",
    "security.W003",
    # HSTS for subdomains and preloading bind hosts that are not this service's.
    "security.W005",
    "security.W021",
]
