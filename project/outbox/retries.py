from datetime import timedelta

from project.faults import LONGEST_WAIT

#: About eight hours. A receiver may be gone for good, whereas a fault of ours gets mended.
MOST_OUTGOING_ATTEMPTS = 20


class TryLaterError(Exception):
    """A receiver is down or busy. The reason is logged, so it holds no address or secret."""

    def __init__(self, reason: str, *, wait: timedelta = timedelta()) -> None:
        super().__init__(reason)
        self.wait = min(wait, LONGEST_WAIT)
