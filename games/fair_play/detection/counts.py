from msgspec import Struct


class Count(Struct, frozen=True):
    """So many `hits` in so many `tries`."""

    hits: int = 0
    tries: int = 0

    def __add__(self, other: "Count") -> "Count":
        return Count(self.hits + other.hits, self.tries + other.tries)

    def __sub__(self, other: "Count") -> "Count":
        return Count(self.hits - other.hits, self.tries - other.tries)
