"""A page is keyed by the address asked for, wherever that leads; only a shortener is a hop."""

from dataclasses import dataclass, field

from generators.contract.errors import Code, ExternalFetchError, blocked, unreadable
from generators.contract.generator import Absent, Answer, Generator, Kind, Known, LeadsTo, alone
from generators.contract.objects import Content
from generators.contract.target import Target
from generators.routing import words
from generators.transport.executor import Executor
from generators.transport.provider import Provider
from generators.transport.sharing import Shared
from generators.website import mapping, walls
from generators.website.client import SITES, File, visit
from generators.website.fields import PROMISES
from generators.website.markup import Markup

MAX_REDIRECTS = 10
SHORTENERS = words(
    "bit.ly bitly.com buff.ly cutt.ly dub.sh goo.gl is.gd j.mp ow.ly rb.gy rebrand.ly shorturl.at"
    " t.ly tiny.cc tinyurl.com v.gd"
)


@dataclass(frozen=True, slots=True)
class Address:
    """Spellings of one key share one look-up, which asks for the first of them as it is written."""

    key: str
    url: str = field(compare=False)


@dataclass(frozen=True, slots=True)
class Wall:
    """Kept like any other answer, so that a site which refused us is not asked again at once."""

    cause: str


class WebsiteGenerator(Generator):
    platform = "website"
    label = "Website"
    kinds = {"website_page": Kind("the page or file; for a short link, whatever it leads to", calls=2)}
    promises = PROMISES

    def __init__(self, executor: Executor) -> None:
        super().__init__(executor)
        self.providers = {SITES: "https://example.com/"}
        self._answers = Shared(self._fetch, executor.config.reuse_seconds)

    def provider_for(self, source_type: str) -> Provider:
        return SITES

    def is_hop(self, target: Target) -> bool:
        return _is_short_link(target.source_key)

    async def generate(self, target: Target, url: str) -> Answer:
        answer = await self._answer(Address(target.source_key, url))
        return answer if isinstance(answer, LeadsTo) else alone(answer)

    async def reread(self, known: Known) -> Content | Absent:
        answer = await self._answer(Address(known.platform_key, known.url))
        if isinstance(answer, LeadsTo):
            raise unreadable("now_a_short_link")
        return answer

    async def _answer(self, address: Address) -> Content | LeadsTo | Absent:
        answer = await self._answers.get(address)
        if isinstance(answer, Wall):
            raise blocked(answer.cause)
        return answer

    async def _fetch(self, address: Address) -> Content | LeadsTo | Absent | Wall:
        try:
            return await (self._hop(address) if _is_short_link(address.key) else self._page(address))
        except ExternalFetchError as error:
            if error.code is Code.TARGET_BLOCKED:
                return Wall(error.detail)
            raise

    async def _hop(self, address: Address) -> LeadsTo | Absent:
        found = await visit(self.executor, address.url, short_link=True)
        if isinstance(found, Markup | File):
            raise unreadable("no_destination")
        return found

    async def _page(self, address: Address) -> Content | Absent:
        url = address.url
        for _ in range(MAX_REDIRECTS + 1):
            match await visit(self.executor, url):
                case Markup() as markup:
                    return mapping.page(address.key, address.url, url, markup)
                case File() as file:
                    return mapping.file(address.key, address.url, url, file)
                case Absent() as absent:
                    return absent
                case LeadsTo(url):
                    walls.refuse_login_redirect(url)
            if mapping.is_social(url):
                # Only a platform's own generator calls it, so a forward to a profile is kept as a link.
                return mapping.page(address.key, address.url, url, Markup(links=[url]))
        raise unreadable("redirect_loop")


def _is_short_link(key: str) -> bool:
    host, _, code = key.partition("?")[0].partition("/")
    return host in SHORTENERS and bool(code) and "/" not in code


GENERATOR = WebsiteGenerator
