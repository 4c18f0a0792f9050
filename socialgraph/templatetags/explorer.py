"""The explorer's parts of the token and object pages."""

from urllib.parse import parse_qs, urlsplit

from bson import ObjectId
from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString

from socialgraph.explorer import chains, limits, users
from socialgraph.explorer.answer import token_answer
from socialgraph.explorer.chart import chart
from socialgraph.explorer.facts import Fact, Part
from socialgraph.explorer.object_answer import object_answer
from socialgraph.explorer.standing import Standing
from socialgraph.explorer.subjects import Subject, subject_of
from socialgraph.markup import markup
from socialgraph.mongo import Doc
from socialgraph.reading import objects_by_id
from socialgraph.web.asking import is_raw
from socialgraph.web.explorer import objects, table
from socialgraph.web.htmx import wants_fragment
from socialgraph.wording import span

register = template.Library()

MEMBERS_NAMED = 10
# The kinds of fact that a reader should not skim past.
STRIKING = {"earlier_listed", "wrong_author", "handle_moved", "gone", "late"}


@register.inclusion_tag("explorer/_token_answer.html")
def answer_for_token(request: HttpRequest, token: Doc, linked: dict[ObjectId, Doc]) -> Doc:
    # The token page polls without its own options.
    shown_at = urlsplit(request.headers.get("HX-Current-URL", "") if wants_fragment(request) else "")
    raw = is_raw(request) or parse_qs(shown_at.query).get("raw") == ["1"]
    sections = token_answer(token, raw, linked)
    reviewed = any(each.kind in ("approved", "matched") for section in sections for each in section.facts)
    main = [section for section in sections if section.listed]
    return {"token": token, "main": main, "quoted": sections[len(main) :], "raw": raw, "reviewed": reviewed}


@register.inclusion_tag("explorer/_object_answer.html")
def answer_for_object(request: HttpRequest, stored: Doc) -> Doc:
    subject, whole, _ = _seen(request, stored)
    others = [id for id in subject.members if id != stored["_id"]]
    named = objects_by_id({"object": subject.object, "object_id": id} for id in others[:MEMBERS_NAMED])
    facts = object_answer(stored, subject, whole, is_raw(request))
    members = {"members": list(named.values()), "unnamed": len(others) - len(named)}
    return {"stored": stored, "facts": facts, "raw": is_raw(request), **members}


@register.inclusion_tag("explorer/_tokens.html")
def tokens_of_object(request: HttpRequest, stored: Doc) -> Doc:
    return objects.tokens_context(request, stored, _seen(request, stored)[0]) | {"request": request}


@register.inclusion_tag("explorer/_object_more.html")
def more_of_object(request: HttpRequest, stored: Doc) -> Doc:
    subject, whole, points = _seen(request, stored)
    context: Doc = {"request": request, "stored": stored, "whole": whole}
    context["chart"] = chart(points, stepped=subject.token_count <= limits.RARE)
    if stored["object"] == "content":
        if stored["parent_content_id"] or stored["original"]:
            context["chain"] = chains.chain_of(stored)
        context["quoted_by"] = objects.quoted_by_context(request, stored, subject)
    elif not is_raw(request) and (targets := objects.matched_targets(subject)):
        context["matched"] = objects.matched_context(request, stored, targets)
    return context


@register.inclusion_tag("explorer/_included.html")
def explorer_list(request: HttpRequest, name: str, context: Doc) -> Doc:
    return context | {"request": request, "fragment": f"explorer/{name}.html"}


@register.filter
def sentence(fact: Fact) -> SafeString:
    words = "".join(map(_part, fact.parts))
    if not any(part.link == fact.evidence for part in fact.parts):
        words += markup(' <a class="evidence" href="{}">evidence</a>', fact.evidence)
    return SafeString(f'<li class="{"striking" if fact.kind in STRIKING else "plain"}">{words}</li>')


@register.filter
def started_against(token: Doc, other: Doc) -> str:
    gap = token["started_at"] - other["started_at"]
    return f"{span(gap)} {'later' if gap.total_seconds() > 0 else 'earlier'}" if gap else "at the same moment"


def _part(part: Part) -> SafeString:
    if part.link:
        return markup('<a href="{}"><bdi>{}</bdi></a>', part.link, part.text)
    return markup("<bdi>{}</bdi>" if not part.text.isascii() else "{}", part.text)


def _seen(request: HttpRequest, stored: Doc) -> tuple[Subject, Standing, list[users.Point]]:
    """Read once for the three slots of the page."""
    if "_explored" not in request.__dict__:
        subject = subject_of(stored, is_raw(request))
        request.__dict__["_explored"] = subject, *users.history(subject)
    seen: tuple[Subject, Standing, list[users.Point]] = request.__dict__["_explored"]
    return seen


register.filter("tie_badges", table.tie_badges)
register.filter("seen_after", table.seen_after)
register.filter("started", table.started)
register.filter("tie_rows", table.tie_rows)
