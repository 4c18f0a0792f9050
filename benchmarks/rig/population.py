"""Who lists what: mostly a token's own socials, some shared by a power law, and one famous account."""

import random
from datetime import datetime

from bson import ObjectId

from benchmarks.rig.invented import Place, channel, post, profile, site, skewed

# The status of a URL, and its cause, by weight.
RESULTS = {
    ("ok", None): 70,
    ("not_found", "no_such_thing"): 16,
    ("suspended", "suspended"): 6,
    ("blocked", "private"): 3,
    ("skipped_paid", "paid_off"): 2,
    ("error", "upstream_unavailable"): 2,
    ("pending", None): 1,
}
OK = ("ok", None)
ORDINARY_TOKENS = 12
CHAIN_LENGTH = 5
_DRAWN = [result for result, weight in RESULTS.items() for _ in range(weight)]

Listing = tuple[Place, tuple[str, str | None]]


class Population:
    """The objects whose pages are timed have the same shape at every size, but for the famous one's fame."""

    def __init__(self, size: int, at: datetime) -> None:
        # Objects that more tokens may yet link.
        self.shared: set[ObjectId] = set()
        self.famous, self.ordinary = self._share(profile(at)), self._share(profile(at))
        self.famous_post = self.chain = self._share(post(at, self.famous.root))
        for _ in range(CHAIN_LENGTH - 1):
            self.chain = self._share(post(at, profile(at).root, self.chain))
        self._famous_ways = [self.famous, self.famous_post, self.chain]
        self._places: list[Place | None] = [None] * (size // 10)
        # Never a multiple of ten, since those link the famous account.
        self.ordinary_numbers = [size * n // ORDINARY_TOKENS // 10 * 10 + 1 for n in range(ORDINARY_TOKENS)]
        self.famous_number = size // 20 * 10

    def listings(self, number: int, at: datetime) -> list[Listing]:
        if number in self.ordinary_numbers:
            return [(self.ordinary, OK), (site(at), OK), (channel(at), OK)]
        if number == self.famous_number:
            return [(self.chain, OK), (self.famous, OK), (site(at), OK)]
        listings: list[Listing] = []
        if number % 10 == 0:
            way = random.choices(self._famous_ways, (60, 38, 2))[0]
            listings.append((post(at, profile(at).root, way) if way is self.chain else way, OK))
        if random.random() < 0.35:
            listings.append((self._popular(at), OK))
        for chance, own in ((0.55, profile), (0.3, site), (0.2, channel)):
            if random.random() < chance:
                listings.append((own(at), random.choice(_DRAWN)))
        return listings

    def _popular(self, at: datetime) -> Place:
        rank = skewed(len(self._places))
        place = self._places[rank]
        if place is None:
            place = random.choice((profile, profile, channel, site))(at)
            if place.platform == "x" and random.random() < 0.5:
                quoted = self._places[skewed(len(self._places))] if random.random() < 0.3 else None
                is_post = quoted and quoted.target.startswith("x_tweet")
                place = post(at, place.root, quoted if is_post else None)
            self._places[rank] = self._share(place)
        return place

    def _share(self, place: Place) -> Place:
        self.shared.update(stored["_id"] for _, stored, _ in place.graph)
        return place
