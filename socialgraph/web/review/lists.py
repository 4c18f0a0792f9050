"""The queue and the log, which everyone may read."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.http import require_safe

from socialgraph.models.decision import UNDO, VERDICTS
from socialgraph.review import exports, log, queue, wording
from socialgraph.review.describing import described
from socialgraph.web.access import Role, requires
from socialgraph.web.download import download, download_format
from socialgraph.web.htmx import render_page
from socialgraph.web.review.reading import carried, choices, filters_of, item_url, search_text


@require_safe
@requires(Role.OPERATOR)
def candidates(request: HttpRequest) -> HttpResponseBase:
    filters = filters_of(request)
    if wanted := download_format(request):
        return download(wanted, "review_candidates", exports.COLUMNS, exports.candidate_rows(filters))
    page = queue.page(filters, request.GET.get("after"))
    stopped = queue.resume(request.user.pk)
    context = {
        "items": described(page.items),
        "cursor": page.cursor,
        "count": queue.count(filters),
        "counted": queue.COUNTED,
        "filters": filters,
        "selects": [(name, options, getattr(filters, name)) for name, options in choices().items()],
        "carried": carried(filters),
        "resume_url": stopped and item_url(stopped[0]["_id"], stopped[1]),
        "last": log.latest_by(request.user.get_username()),
        "reasons": wording.REASONS["same_title"]["different"],
    }
    return render_page(request, "review/queue.html", "review/_queue.html", context)


@require_safe
@requires(Role.OPERATOR)
def decisions(request: HttpRequest) -> HttpResponseBase:
    verdicts = (*VERDICTS, UNDO)
    text, verdict = search_text(request), request.GET.get("verdict", "")
    if verdict and verdict not in verdicts:
        raise BadRequest("There is no such verdict.")
    query = log.search(text, verdict)
    if wanted := download_format(request):
        return download(wanted, "review_decisions", log.COLUMNS, log.exported(query))
    page = log.page(query, request.GET.get("after"))
    context = {"entries": described(page.items), "cursor": page.cursor, "q": text, "verdict": verdict}
    return render_page(request, "review/log.html", "review/_log.html", context | {"verdicts": verdicts})
