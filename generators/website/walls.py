"""Answers that stand in for a page: bot checks, login walls and parking pages. None is ever stored."""

import re
from urllib.parse import urlsplit

from generators.contract.errors import blocked
from generators.routing import fold_text, words
from generators.transport.reply import Reply
from generators.website.markup import Markup

# A stub that only loads a check or a parking page is small; an article about one is not.
STUB_SIZE = 20_000

_REFUSALS = {
    401: "login_wall",
    402: "payment_required",
    403: "forbidden",
    451: "taken_down",
    999: "bot_check",
}
_CHECK_TITLE = re.compile(
    r"(?:just a moment|one moment, please|attention required! \| cloudflare|vercel security checkpoint"
    r"|ddos-guard|checking your browser.{0,80}|pardon our interruption|access denied|client challenge"
    r"|(?:human|bot) verification|are you a (?:robot|human)|verify you are human"
    r"|robot (?:check|challenge screen))[.…?! ]*"
)
_CHECK_MARKS = (
    "_cf_chl_opt",
    "captcha-delivery.com",
    "/_Incapsula_Resource?SWUDNSAI",
    "/.well-known/sgcaptcha",
)
_LOGIN = r"(?:log|sign)[ -]?in"
_LOGIN_TITLE = re.compile(rf"(?:^|[|·•:–—-] ){_LOGIN}(?: or sign up)?(?:$|:| [|·•–—-])")
_LOGIN_WORD = re.compile(rf"\b{_LOGIN}")
_LOGIN_PATH = re.compile(r"/(?:log[_-]?in|sign[_-]?in|servicelogin|authwall)(?:\.\w+)?(?:/|$)", re.IGNORECASE)
_SELLERS = words(
    "afternic.com atom.com buydomains.com dan.com domainmarket.com forsale.dynadot.com forsale.godaddy.com"
    " hugedomains.com sedo.com sedoparking.com"
)
_PARKED_TITLE = re.compile(
    r"(?:\S+\.\w+|(?:this|the) (?:domain|website)(?: name)?)(?: is| may be) for sale\b|parked domain\b"
)
_PARKED_MARKS = ('location.href="/lander', "sedoparking.com/", "parkingcrew.net/", "window.park = ")


def judge(reply: Reply) -> None:
    """A challenge can come under any status, so it is looked for first."""
    if "challenge" in (reply.headers.get("cf-mitigated"), reply.headers.get("x-vercel-mitigated")):
        raise blocked("bot_check")
    if reply.status >= 400 and b"_cf_chl_opt" in reply.body:
        raise blocked("bot_check")
    if reply.status in _REFUSALS:
        raise blocked(_REFUSALS[reply.status])


def refuse_wall(page: str, markup: Markup) -> None:
    title = fold_text(markup.title)
    if _CHECK_TITLE.fullmatch(title) or _is_stub(page, markup, _CHECK_MARKS):
        raise blocked("bot_check")
    if _LOGIN_TITLE.search(title) or (markup.asks_password and _LOGIN_WORD.search(title)):
        raise blocked("login_wall")


def refuse_login_redirect(destination: str) -> None:
    if _LOGIN_PATH.search(urlsplit(destination).path):
        raise blocked("login_wall")


def is_parked(page: str, markup: Markup) -> bool:
    return bool(_PARKED_TITLE.match(fold_text(markup.title))) or _is_stub(page, markup, _PARKED_MARKS)


def leads_to_seller(url: str, destination: str) -> bool:
    return _host(destination) in _SELLERS and _host(url) not in _SELLERS


def _is_stub(page: str, markup: Markup, marks: tuple[str, ...]) -> bool:
    return len(page) < STUB_SIZE and "og:title" not in markup.meta and any(mark in page for mark in marks)


def _host(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")
