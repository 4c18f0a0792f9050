"""The token list's rows. A template would spend most of the page's time here, so they are written out.

Every outside text goes through `escape`; the rest is ids, numbers and our own words.
"""

from datetime import datetime, tzinfo
from functools import cache
from html import escape

from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone

from socialgraph import wording
from socialgraph.explorer import limits
from socialgraph.explorer.flags import FLAGS, REUSED
from socialgraph.models.token import WATCHED
from socialgraph.mongo import Doc, now
from socialgraph.reading import token_label
from socialgraph.templatetags.browse import short_address
from socialgraph.templatetags.display import COLOUR_OF, platform_label, token_url

MAX_BADGES = 6


def table_rows(tokens: list[Doc]) -> SafeString:
    at, zone = now(), get_current_timezone()
    return SafeString("".join([_row(token, at, zone) for token in tokens]))


def _row(token: Doc, at: datetime, zone: tzinfo) -> str:
    label, short = escape(token_label(token)), short_address(token["address"])
    watched = " · watched" if token["tracking"] == WATCHED else ""
    return (
        f'<tr><td><input class="form-check-input" type="checkbox" name="token" value="{token["_id"]}"'
        f' aria-label="Select {label}"></td>'
        f'<td><a href="{token_url(token)}"><bdi>{label}</bdi></a>'
        f"<small>{escape(token['chain'])} · {escape(short)}{watched}</small></td>"
        f"<td>{_statuses(token['social_urls'])}</td><td>{_signals(token.get('signals'))}</td>"
        f"<td>{_started(token, at, zone)}</td></tr>"
    )


def _statuses(urls: list[Doc]) -> str:
    badges = list(dict.fromkeys([_status(url["platform"], url["status"]) for url in urls]))
    if len(badges) > MAX_BADGES:
        badges[MAX_BADGES:] = [f"<small>and {len(badges) - MAX_BADGES} more</small>"]
    return " ".join(badges) or "<small>No URLs</small>"


@cache
def _status(platform: str | None, status: str) -> str:
    name, words = platform_label(platform), wording.status(status)
    text = words if not name else f"{name} ✓" if status == "ok" else f"{name}: {words.lower()}"
    return f'<span class="badge bg-{COLOUR_OF.get(status, "secondary")}-lt" title="{words}">{text}</span>'


def _signals(signals: Doc | None) -> str:
    if not signals:
        return ""
    earlier = signals["earlier"]
    words = (
        f"{earlier}+ earlier tokens"
        if earlier >= limits.MAX_EARLIER
        else wording.counted(earlier, "earlier token")
    )
    count = f"<strong>{words}</strong>" if earlier else ""
    flags = [FLAGS[flag] for flag in signals["flags"] if flag in FLAGS and not (earlier and flag == REUSED)]
    return f"{count}<small>{escape(' · '.join(flags))}</small>"


def _started(token: Doc, at: datetime, zone: tzinfo) -> str:
    moment = token["started_at"]
    exact = moment.astimezone(zone).isoformat(" ", "seconds")
    words = wording.ago(at - moment) if abs(at - moment) < wording.DATED_FROM else exact[:16]
    note = "" if token["launched_at"] else "<small>first seen</small>"
    return f'<time datetime="{exact}" title="{exact}">{words}</time>{note}'
