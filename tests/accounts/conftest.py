import pytest

from accounts import tokens
from accounts.passwords import Hasher
from tests.accounts.support import receiving


@pytest.fixture(autouse=True)
def cheap_hashing(monkeypatch):
    monkeypatch.setattr(Hasher, "memory_cost", 8)


@pytest.fixture
def mailbox(settings):
    with receiving() as mailbox:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mailbox.port
        settings.EMAIL_HOST_USER = settings.EMAIL_HOST_PASSWORD = ""
        settings.EMAIL_USE_TLS = settings.EMAIL_USE_SSL = False
        yield mailbox


@pytest.fixture
def woken(monkeypatch):
    """The keys whose streams a revocation has woken."""
    keys = []
    monkeypatch.setattr(tokens, "wake", keys.append)
    return keys
