"""Which addresses a message may go to, and sending one through Apprise."""

import logging
import re
from ipaddress import ip_address
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, urlencode, urlsplit
from urllib.request import getproxies, proxy_bypass

from django.conf import settings

from generators.transport.config import Config
from socialgraph.alerts.message import Message

if TYPE_CHECKING:
    from apprise import NotifyBase

SERVICES = {
    "slack": "Slack",
    "tgram": "Telegram",
    "mailto": "E-mail",
    "mailtos": "E-mail",
    "json": "Webhook",
    "jsons": "Webhook",
}
# Others name files to read or write, keys to fetch, or markup.
OPTIONS = {
    "to",
    "from",
    "name",
    "cc",
    "bcc",
    "reply",
    "user",
    "pass",
    "smtp",
    "mode",
    "topic",
    "silent",
    "verify",
}
# A webhook's own headers, query and fields.
OWN_PREFIXES = ("+", "-", ":")
MAX_URL = 2000
_UNREADABLE = "That address is not complete. Compare it with the examples."


class BadDestination(ValueError):
    """Its text never repeats the address."""


class NotSent(Exception):
    """Its text never repeats the address."""


def checked(text: str) -> tuple[str, str]:
    """The name of the service, and the address as Apprise spells it."""
    if len(text) > MAX_URL or not text.isprintable() or " " in text:
        raise BadDestination(f"Give one address with no spaces, of at most {MAX_URL:,} characters.")
    url = _as_apprise(text)
    _service(url)
    return SERVICES[url.partition("://")[0]], url


def send(url: str, message: Message) -> None:
    from apprise import Apprise, NotifyFormat

    try:
        service = _service(url)
    except BadDestination as error:
        raise NotSent(error) from None
    if (settings.DEMO or Config.from_environment().upstream) and not _stays_on_loopback(url, service):
        raise NotSent("In the demo and with SOCIALGRAPH_UPSTREAM, messages go only to this machine.")
    said: list[str] = []
    if not Apprise(service).notify(
        message.body,
        message.title,
        body_format=NotifyFormat.TEXT,
        log_callback=lambda entry, _: said.append(entry.message),
    ):
        status = re.search(r"error=(\d{3})\b", " ".join(said))
        raise NotSent(
            f"It answered with status {status[1]}." if status else "It could not be reached, or refused."
        )


def _as_apprise(text: str) -> str:
    """A plain web address is Slack's own, or a webhook."""
    scheme, _, rest = text.partition("://")
    if scheme.lower() not in ("http", "https"):
        return f"{scheme.lower()}://{rest}"
    if hook := re.fullmatch(r"hooks\.slack\.com/services/([\w/]+)", rest):
        return f"slack://{hook[1]}"
    try:
        parts = urlsplit(text)
    except ValueError:
        raise BadDestination(_UNREADABLE) from None
    query = urlencode([(f"-{name}", value) for name, value in parse_qsl(parts.query)]).replace("+", "%20")
    webhook = "jsons" if parts.scheme == "https" else "json"
    return f"{webhook}://{parts.netloc}{parts.path}?{query}".rstrip("?")


def _service(url: str) -> "NotifyBase":
    # Imported here because it is slow.
    from apprise import Apprise, AppriseAsset
    from apprise.utils.parse import parse_qsd

    # Its records can quote the address. `send` alone reads its warnings, for the status in them.
    records = logging.getLogger("apprise")
    records.propagate = False
    records.setLevel(logging.WARNING)
    if url.partition("://")[0] not in SERVICES:
        raise BadDestination("Use a Slack, Telegram, e-mail or webhook address, as in the examples.")
    options = parse_qsd(url.partition("?")[2])["qsd"]  # type: ignore[no-untyped-call]
    if any(name and name not in OPTIONS and not name.startswith(OWN_PREFIXES) for name in options):
        raise BadDestination(f"The options that an address may have are {', '.join(sorted(OPTIONS))}.")
    asset = AppriseAsset(
        app_id="socialgraph",
        app_desc="socialgraph",
        image_url_mask="",
        image_url_logo="",
        http_redirects=False,
    )
    service = Apprise.instantiate(url, asset)
    if service is None:
        raise BadDestination(_UNREADABLE)
    return service


def _stays_on_loopback(url: str, service: "NotifyBase") -> bool:
    if url.startswith("json"):
        host = service.host
        if getproxies().keys() & {"http", "https", "all"} and not proxy_bypass(host):
            return False
    else:
        host = getattr(service, "smtp_host", "")
    try:
        return host == "localhost" or ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False
