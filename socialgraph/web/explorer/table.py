"""The rows of an object's tokens. A template would spend half of the page's time here."""

from django.template.defaultfilters import truncatechars
from django.utils.safestring import SafeString
from django.utils.timezone import get_default_timezone

from socialgraph.collection.ties import GRACE
from socialgraph.markup import markup
from socialgraph.models.tie import HAND_OVER
from socialgraph.mongo import Doc
from socialgraph.templatetags.browse import token_place
from socialgraph.templatetags.display import object_link, token_link
from socialgraph.wording import span

_NOTE = '<div class="text-secondary small"><bdi>{}</bdi></div>'


def tie_rows(items: list[Doc], grouped: bool) -> SafeString:
    return SafeString("".join([_row(item, grouped) for item in items]))


def tie_badges(tie: Doc) -> SafeString:
    """Listed or quoted, and how late."""
    depth = ("secondary", "quoted") if tie["link_depth"] else ("blue", "listed")
    badges = markup('<span class="badge bg-{}-lt">{}</span>', *depth)
    if tie["late"]:
        why = "hand-over" if tie["late"] == HAND_OVER else "account made after launch"
        badges += markup(' <span class="badge bg-orange-lt">late: {}</span>', why)
    return badges


def seen_after(tie: Doc) -> str:
    gap = tie["observed_at"] - tie["started_at"]
    return f"seen {span(gap)} later" if gap > GRACE else ""


def started(token: Doc) -> str:
    moment = token["started_at"].astimezone(get_default_timezone()).isoformat(" ", "seconds")[:19]
    note = '{}<div class="text-secondary small">first sighting</div>'
    return moment if token["launched_at"] else markup(note, moment)


def _row(item: Doc, grouped: bool) -> str:
    token = item["token"]
    handle = markup("<bdi>@{}</bdi>", item["handle"]) if item["handle"] else ""
    through = " ".join(map(_member, item["ties"])) if grouped else handle
    return (
        f'<tr><td class="wraps">{token_link(token)} {markup(_NOTE, token_place(token))}</td> '
        f'<td class="text-nowrap">{started(token)}</td> '
        f"<td>{tie_badges(item)} {markup(_NOTE, seen_after(item))}</td> "
        f'<td class="wraps">{through} {markup(_NOTE, _cut(item["entry_url"], 70))}</td></tr> '
    )


def _member(tie: Doc) -> str:
    stored = tie["stored"]
    key = markup(
        '<span class="text-secondary small">id <bdi>{}</bdi></span>', _cut(stored["platform_key"], 40)
    )
    return f"<div>{object_link(stored)} {key}</div>"


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else truncatechars(text, length)
