"""The things that are scripted for every platform, and the URLs that lead to them."""

from dataclasses import replace
from datetime import UTC, datetime

from generators import router
from socialgraph.demo.simulator.providers import module_of
from socialgraph.demo.simulator.world import Person, Place, Post

WRITTEN_LINK = "http://Twitter.com/Acme?utm_source=feed"
NORMAL_LINK = "https://x.com/Acme"
MADE = datetime(2024, 3, 5, 12, 30, tzinfo=UTC)

# What a platform needs beside a plain account, venue and post, to show every subtype and kind of URL.
VARIANTS = {
    "x": [("post", {"variant": "repost", "quotes": "20"})],
    "telegram": [
        ("place", {"variant": "shell"}),
        ("place", {"variant": "group"}),
        ("place", {"variant": "empty"}),
        ("place", {"handle": "+AbCdEfGhIjKl"}),
    ],
    "github": [("post", {"id": "0123456789abcdef0123"})],
    "youtube": [("post", {"id": "PLacme0123456789"})],
    "reddit": [("post", {"variant": "comment"})],
    "tiktok": [("post", {"variant": "photo"}), ("post", {"variant": "sound"})],
    "instagram": [("post", {"variant": name}) for name in ("reel", "video", "carousel")],
    "website": [("post", {"variant": "file"})],
}


class Cast:
    """Each call scripts one more thing. No number is 0, so that a false 0 shows."""

    def __init__(self, world, generator):
        self.world, self.platform, self.generator = world, generator.platform, generator
        self.module = module_of(self.platform)
        self._count = 0
        self._made = []
        self.kinds = {promise.kind for promise in generator.promises}

    def person(self, **changes):
        n = self._next()
        plain = {
            "id": 7_000_000_123 + n,
            "handle": f"acme_dev{n}",
            "name": f"Acme Dev {n}",
            "followers": 4321,
        }
        plain |= {"bio": f"Builds things {n}", "link": WRITTEN_LINK, "created": MADE}
        return self._add("account", Person(platform=self.platform, **plain | changes))

    def place(self, **changes):
        n = self._next()
        plain = {
            "id": 8_000_000_123 + n,
            "handle": f"acmeclub{n}",
            "title": f"Acme Club {n}",
            "members": 8765,
        }
        plain |= {"description": f"Holders {n} {WRITTEN_LINK}", "created": MADE, "founder": self.person().id}
        return self._add("venue", Place(platform=self.platform, **plain | changes))

    def post(self, **changes):
        n = self._next()
        plain = {"id": self.module.post_id(n), "title": f"Launch{n}", "text": f"Words number {n}."}
        plain |= {"author": self.person().id, "place": self.place().id, "link": WRITTEN_LINK}
        return self._add(
            "content", Post(platform=self.platform, published=MADE, likes=987, **plain | changes)
        )

    def chain(self, length, **changes):
        """Posts of which each quotes the next."""
        posts = [self.post(**changes)]
        while len(posts) < length:
            posts.insert(0, self.post(quotes=posts[0].id, **changes))
        return posts

    def change(self, thing, **changes):
        return self.world.add(replace(thing, **changes))

    def plain(self, **changes):
        """One of each kind of object that the platform has."""
        makers = {"account": self.person, "venue": self.place, "content": self.post}
        return [make(**changes) for kind, make in makers.items() if kind in self.kinds]

    def variants(self):
        return [getattr(self, maker)(**changes) for maker, changes in VARIANTS.get(self.platform, ())]

    def urls(self):
        """At least one for each subtype and each kind of URL; all of them are there."""
        things = self.plain() + self.variants()
        if "content" in self.kinds:
            things.append(self.chain(3)[0])
        urls = [self.url(thing) for thing in things]
        covered = {router.classify(url).source_type for url in urls}
        for kind in self.generator.kinds.keys() - covered:
            for example in router.examples().get(kind, [])[:1]:
                self.world.short_links[router.classify(example).url] = self.url(things[0])
                urls.append(example)
        return urls

    def url(self, thing):
        return self.module.url_of(thing)

    def listable(self):
        """All that has been scripted, authors and originals too, and that has a URL on this platform."""
        return [thing for kind, thing in self._made if kind in self.kinds]

    def _add(self, kind, thing):
        self._made.append((kind, thing))
        return self.world.add(thing)

    def _next(self):
        self._count += 1
        return self._count
