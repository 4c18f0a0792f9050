from typing import Annotated

from bson import ObjectId
from django.http import Http404, HttpRequest
from ninja import Query, Router
from pydantic import Field

from generators import router as urls
from socialgraph import paging
from socialgraph.api.admission import STAFF
from socialgraph.api.asking import STORABLE, AnyPlatform, AnyStatus, Body, Cursor, Id
from socialgraph.api.errors import ApiError, wrong
from socialgraph.api.shapes import jobs as shapes
from socialgraph.collection.recollecting import TOKENS_AT_ONCE, Selection
from socialgraph.mongo import Doc
from socialgraph.recollection import jobs, reading
from socialgraph.recollection.preview import Preview, preview
from socialgraph.web.jobs.forms import SelectionForm

router = Router(tags=["Recollection"])

JOB = "/jobs/{id:job_id}"
Text = Annotated[str, Field(min_length=1, pattern=STORABLE)]
Moment = Annotated[Text, Field(json_schema_extra={"format": "date-time"})]


class GivenSelection(Body):
    """Listed URLs. Each part that is given narrows it."""

    token_ids: list[Id] | None = Field(None, min_length=1, max_length=TOKENS_AT_ONCE)
    status: AnyStatus = None
    platform: AnyPlatform = None
    cause: Text | None = Field(None, description="A whole cause, or its word before the colon.")
    since: Moment | None = Field(None, description="Last tried from then.")
    until: Moment | None = Field(None, description="Last tried before then.")
    url: Text | None = None
    everything: bool = Field(False, description="Must be true if nothing else is given.")

    def selection(self) -> Selection:
        given = self.model_dump(exclude_none=True)
        if self.url:
            given["url"] = urls.classify(self.url).url or self.url
        form = SelectionForm(given | {"token": given.get("token_ids")})
        if not form.is_valid():
            name, messages = next(iter(form.errors.items()))
            raise wrong(f"body.{name}", str(messages[0]))
        selection = form.selection()
        if not self.everything and not any(vars(selection).values()):
            raise ApiError(422, "Narrow the selection, or set `everything` to recollect every URL.")
        return selection


@router.get("/jobs", response=shapes.JobPage)
def list_jobs(request: HttpRequest, asked: Query[Cursor]) -> paging.Page:
    return reading.job_page(asked.cursor)


@router.post("/jobs/preview", response=shapes.Preview, auth=STAFF, summary="See what a job would cost")
def preview_job(request: HttpRequest, given: GivenSelection) -> Preview:
    return preview(given.selection())


@router.post("/jobs", response={202: shapes.Job}, auth=STAFF)
def start_job(request: HttpRequest, given: GivenSelection) -> Doc:
    """The same selection, asked for again while its URLs are waiting, is the same job."""
    return _job(jobs.start(given.selection(), request.user.get_username()))


@router.get(JOB, response=shapes.Job)
def get_job(request: HttpRequest, job_id: Id) -> Doc:
    return _job(job_id)


@router.post(f"{JOB}/cancel", response=shapes.Job, auth=STAFF)
def cancel_job(request: HttpRequest, job_id: Id) -> Doc:
    jobs.cancel(_job(job_id)["_id"], request.user.get_username())
    return _job(job_id)


@router.get(f"{JOB}/urls", response=shapes.JobUrlPage, summary="List its URLs, those that changed first")
def list_job_urls(request: HttpRequest, job_id: Id, asked: Query[Cursor]) -> paging.Page:
    return reading.url_page(_job(job_id)["_id"], asked.cursor)


@router.get(f"{JOB}/objects", response=shapes.JobObjectPage, summary="List the objects that it changed")
def list_job_objects(request: HttpRequest, job_id: Id, asked: Query[Cursor]) -> paging.Page:
    return reading.changed_objects(_job(job_id)["_id"], asked.cursor)


def _job(job_id: ObjectId) -> Doc:
    if job := reading.job_by_id(job_id):
        return job
    raise Http404
