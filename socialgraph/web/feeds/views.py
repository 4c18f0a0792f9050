from bson import ObjectId
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from socialgraph import flags, paging
from socialgraph.feeds import overview, sources
from socialgraph.feeds.feed import BadSource
from socialgraph.feeds.registry import FEEDS
from socialgraph.models.feed import RUN_DAYS, FeedRun
from socialgraph.models.token import Token
from socialgraph.mongo import Doc, rows
from socialgraph.web.access import Role, requires
from socialgraph.web.download import download, download_format
from socialgraph.web.htmx import render_page, wants_fragment


@require_safe
@requires(Role.OPERATOR)
def source_list(request: HttpRequest) -> HttpResponseBase:
    if wanted := download_format(request):
        return download(wanted, "feed_sources", overview.SOURCE_COLUMNS, overview.described_sources())
    return render_page(request, "feeds/list.html", "feeds/_sources.html", _list_context())


@require_safe
@requires(Role.OPERATOR)
def run_list(request: HttpRequest, source_id: ObjectId) -> HttpResponseBase:
    source, trouble = _source(source_id), bool(request.GET.get("trouble"))
    query: Doc = {"source_id": source_id, **({"trouble": True} if trouble else {})}
    if wanted := download_format(request):
        return download(wanted, "feed_runs", overview.RUN_COLUMNS, overview.run_rows(query))
    runs = paging.page(rows(FeedRun), query, [("_id", -1)], request.GET.get("after"))
    context = {"source": source, "runs": runs, "trouble": trouble, "days": RUN_DAYS}
    return render(request, "feeds/runs.html", context)


@require_safe
@requires(Role.OPERATOR)
def first_tokens(request: HttpRequest) -> HttpResponse:
    """The empty token list asks this, and reloads once there is something to show."""
    return (
        HttpResponseClientRefresh() if rows(Token).find_one({}, {"_id": True}) else HttpResponse(status=204)
    )


@require_POST
@requires(Role.STAFF)
def start(request: HttpRequest) -> HttpResponse:
    sources.start_discovering(request.user.get_username())
    return HttpResponseClientRefresh() if wants_fragment(request) else redirect("feeds")


@require_POST
@requires(Role.STAFF)
def switch_flag(request: HttpRequest) -> HttpResponse:
    flags.switch(flags.FEED_COLLECTION, request.POST.get("position") == "on", request.user.get_username())
    return redirect("feeds")


@require_POST
@requires(Role.STAFF)
def enable(request: HttpRequest) -> HttpResponse:
    feed, keyword = request.POST.get("feed", ""), request.POST.get("keyword", "")
    try:
        source = sources.enable(feed, keyword, request.user.get_username())
    except BadSource as error:
        refused = {"feed": feed, "keyword": keyword, "reason": str(error)}
        return render(request, "feeds/list.html", _list_context() | {"refused": refused}, status=400)
    messages.success(request, f"{sources.label(source)} is on.")
    return redirect("feeds")


@require_POST
@requires(Role.STAFF)
def disable(request: HttpRequest, source_id: ObjectId) -> HttpResponse:
    source = _source(source_id)
    sources.disable(source["feed"], source["keyword"], request.user.get_username())
    messages.success(request, f"{source['label']} is off. What it brought stays.")
    return redirect("feeds")


@require_POST
@requires(Role.STAFF)
def run_now(request: HttpRequest, source_id: ObjectId) -> HttpResponse:
    label = _source(source_id)["label"]
    if sources.ask_to_run(source_id):
        messages.success(request, f"{label} runs in a moment.")
    else:
        messages.error(request, f"{label} cannot run while it or feed collection is off.")
    return redirect("feeds")


def _list_context() -> Doc:
    collecting = flags.is_on(flags.FEED_COLLECTION)
    return {"sources": overview.described_sources(), "feeds": FEEDS.values(), "collecting": collecting}


def _source(source_id: ObjectId) -> Doc:
    for source in overview.described_sources():
        if source["_id"] == source_id:
            return source
    raise Http404
