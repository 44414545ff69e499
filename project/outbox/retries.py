from datetime import timedelta

LONGEST_WAIT = timedelta(hours=1)

#: About eight hours. A receiver may be gone for good, whereas a fault of ours gets mended.
MOST_OUTGOING_ATTEMPTS = 20


class TryLaterError(Exception):
    """A receiver is down or busy. The reason is logged, so it holds no address or secret."""

    def __init__(self, reason: str, *, wait: timedelta = timedelta()) -> None:
        super().__init__(reason)
        self.wait = min(wait, LONGEST_WAIT)


def back_off(failures: int) -> timedelta:
    """How long a row rests after failing so many times: 1 s, 2 s, 4 s, ... up to an hour."""
    return min(timedelta(seconds=2 ** min(failures - 1, 30)), LONGEST_WAIT)
