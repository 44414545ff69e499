import unicodedata

from django.contrib.auth.hashers import Argon2PasswordHasher

from project import cores

MIN_LENGTH = 8
MAX_LENGTH = 128


class Hasher(Argon2PasswordHasher):
    """Argon2id over the normalised password, so that it can be typed on any keyboard."""

    # 19 MiB on one core. At Django's 100 MiB, a room signing in at once would need gigabytes.
    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    @cores.on_any()
    def encode(self, password: str, salt: str) -> str:
        return super().encode(unicodedata.normalize("NFKC", password), salt)

    @cores.on_any()
    def verify(self, password: str, encoded: str) -> bool:
        return super().verify(unicodedata.normalize("NFKC", password), encoded)
