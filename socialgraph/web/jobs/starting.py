"""Previewing, starting and cancelling a job."""

from urllib.parse import urlencode

from bson import ObjectId
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from socialgraph import wording
from socialgraph.recollection import jobs, reading
from socialgraph.recollection.preview import preview
from socialgraph.web.access import Role, requires
from socialgraph.web.htmx import wants_fragment
from socialgraph.web.jobs.forms import SelectionForm, selection_in


@require_safe
@requires(Role.STAFF)
def new(request: HttpRequest) -> HttpResponse:
    form = SelectionForm(request.GET)
    if not form.is_valid():
        return render(request, "jobs/new.html", {"form": form}, status=400)
    selection = form.selection()
    context = {"form": form, "selection": selection, "preview": preview(selection)}
    return render(request, "jobs/new.html", context)


@require_POST
@requires(Role.STAFF)
def selected(request: HttpRequest) -> HttpResponse:
    """From the token list's checkboxes to their preview."""
    if token_ids := selection_in(request.POST).token_ids:
        return redirect(f"{reverse('job_new')}?{urlencode({'token': token_ids}, doseq=True)}")
    messages.info(request, "Tick the tokens to recollect first.")
    return redirect("token_list")


@require_POST
@requires(Role.STAFF)
def start(request: HttpRequest) -> HttpResponse:
    job_id = jobs.start(selection_in(request.POST), request.user.get_username())
    if wants_fragment(request) and (job := reading.job_by_id(job_id)):
        text = f"Recollecting {wording.counted(job['counts']['urls'], 'URL')}."
        return trigger_client_event(HttpResponse(status=204), "toast", {"text": text})
    return redirect("job", job_id)


@require_POST
@requires(Role.STAFF)
def cancel(request: HttpRequest, job_id: ObjectId) -> HttpResponse:
    if not reading.job_by_id(job_id):
        raise Http404
    jobs.cancel(job_id, request.user.get_username())
    return redirect("job", job_id)
