from http import HTTPStatus

from bson import ObjectId
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_safe

from socialgraph.health import backlog
from socialgraph.recollection import reading
from socialgraph.web.download import download, download_format
from socialgraph.web.htmx import already_shows, render_page, state_of


@require_safe
def job_list(request: HttpRequest) -> HttpResponseBase:
    if wanted := download_format(request):
        return download(wanted, "jobs", reading.JOB_COLUMNS, reading.all_jobs())
    page = reading.job_page(request.GET.get("after"))
    context = {"page": page, "any_open": any(job["open"] for job in page.items)}
    return render_page(request, "jobs/list.html", "jobs/_list.html", context)


@require_safe
def job_page(request: HttpRequest, job_id: ObjectId) -> HttpResponseBase:
    if not (job := reading.job_by_id(job_id)):
        raise Http404
    if wanted := download_format(request):
        return download(wanted, f"job-{job_id}", reading.URL_COLUMNS, reading.all_urls(job_id))
    stalled = job["open"] and not backlog.collectors()["alive"]
    state = state_of(job, stalled)
    if already_shows(request, state):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = {
        "job": job,
        "state": state,
        "stalled": stalled,
        "urls": reading.url_page(job_id, request.GET.get("after")),
        "objects": reading.changed_objects(job_id, request.GET.get("objects_after")),
    }
    return render_page(request, "jobs/job.html", "jobs/_job.html", context)


@require_safe
def changed_objects(request: HttpRequest, job_id: ObjectId) -> HttpResponseBase:
    found = reading.all_changed_objects(job_id)
    return download(download_format(request) or "csv", f"job-{job_id}-objects", reading.OBJECT_COLUMNS, found)
