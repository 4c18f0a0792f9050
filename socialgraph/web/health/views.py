from bson import ObjectId
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from socialgraph import health
from socialgraph.health.attempts import COLUMNS, MOST, attempts_of
from socialgraph.models.attempt import LEDGER_DAYS
from socialgraph.paging import PAGE_SIZE
from socialgraph.reading import tokens_by_id
from socialgraph.recollection import finding
from socialgraph.recollection.asking import job_in
from socialgraph.web.download import download, download_format
from socialgraph.web.health import figures
from socialgraph.web.htmx import render_page
from socialgraph.web.jobs.forms import SelectionForm


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    report = health.report()
    context = report | {"grid": figures.grid(report), "charts": figures.charts(report["providers"])}
    context["today"] = report["at"].replace(hour=0, minute=0, second=0, microsecond=0)
    return render_page(request, "health/page.html", "health/_live.html", context)


@require_safe
def url_list(request: HttpRequest) -> HttpResponseBase:
    form = SelectionForm(request.GET)
    if not form.is_valid():
        return render(request, "health/urls.html", {"form": form}, status=400)
    selection = form.selection()
    if wanted := download_format(request):
        return download(wanted, "urls", finding.COLUMNS, finding.all_urls(selection))
    # A short page fetches its own rest, and says how many rows it has.
    had = request.headers.get("X-Shown", "")
    shown = int(had) if had.isdecimal() and len(had) < 3 else 0
    page = finding.url_page(selection, request.GET.get("after"), max(PAGE_SIZE - shown, 1))
    shown += len(page.items)
    context = {"form": form, "selection": selection, "page": page, "shown": shown, "full": shown >= PAGE_SIZE}
    return render_page(request, "health/urls.html", "health/_url_rows.html", context)


@require_safe
def attempts(request: HttpRequest, token_id: ObjectId, place: int) -> HttpResponseBase:
    token = tokens_by_id([token_id], {"social_urls": True}).get(token_id)
    if token is None or place >= len(token["social_urls"]):
        raise Http404
    url = token["social_urls"][place]
    if wanted := download_format(request):
        return download(wanted, "attempts", COLUMNS, attempts_of(url))
    found = [each | {"job": job_in(each["asked_by"])} for each in attempts_of(url, MOST)]
    context = {"attempts": found, "cut": len(found) == MOST, "days": LEDGER_DAYS}
    return render(request, "health/_attempts.html", context)
