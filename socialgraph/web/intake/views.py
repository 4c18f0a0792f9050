from bson import ObjectId
from django.core.files.uploadhandler import MemoryFileUploadHandler, TemporaryFileUploadHandler
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_GET, require_POST

from socialgraph.intake import uploads
from socialgraph.intake.addresses import CHAINS
from socialgraph.intake.files.records import BadFile
from socialgraph.intake.listing import Origin
from socialgraph.intake.preview import Preview, preview
from socialgraph.intake.store import add_tokens
from socialgraph.models.upload import PREVIEW, Upload
from socialgraph.mongo import Doc, rows
from socialgraph.web.access import Role, requires
from socialgraph.web.download import download, download_format
from socialgraph.web.htmx import render_page
from socialgraph.web.intake.forms import FileForm, ReadingForm, TokenForm

RECENT = 8
SHOWN_REFUSALS = 100
TOO_LARGE = "The file is too large. Split it, or use the import_tokens command."


@require_GET
@requires(Role.STAFF)
def start(request: HttpRequest) -> HttpResponse:
    return _start_page(request, FileForm(), TokenForm())


@csrf_exempt  # The check would read the body. `_keep_file` makes it, once the handlers are chosen.
@require_POST
@requires(Role.STAFF)
def upload_file(request: HttpRequest) -> HttpResponse:
    too_large = int(request.META.get("CONTENT_LENGTH") or 0) > uploads.MAX_UPLOAD
    # The memory handler reads past a large file and keeps none of it; the browser still hears why.
    request.upload_handlers = [
        (MemoryFileUploadHandler if too_large else TemporaryFileUploadHandler)(request)
    ]
    return _keep_file(request, too_large)


@csrf_protect
def _keep_file(request: HttpRequest, too_large: bool) -> HttpResponse:
    form = FileForm(request.POST, None if too_large else request.FILES)
    if too_large:
        form.fields["file"].error_messages["required"] = TOO_LARGE
    if not form.is_valid():
        return _start_page(request, form, TokenForm())
    file = form.cleaned_data["file"]
    return redirect("upload", uploads.keep(file, file.name, file.size, request.user.get_username()))


@require_POST
@requires(Role.STAFF)
def add_token(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if form.is_valid():
        [added] = add_tokens([form.token], Origin(f"person:{request.user.get_username()}"))
        if added.outcome != "refused":
            return redirect(f"/tokens/{added.token_id}/")
        form.refuse(added.reason)
    return _start_page(request, FileForm(), form)


@require_GET
@requires(Role.STAFF)
def show_upload(request: HttpRequest, upload_id: ObjectId) -> HttpResponseBase:
    if wanted := download_format(request):
        refusals = _upload(upload_id, uploads.KEPT_REFUSALS)["refusals"]
        return download(wanted, "refused-rows", ("place", "reason"), refusals)
    upload = _upload(upload_id, SHOWN_REFUSALS)
    if upload["state"] != PREVIEW:
        context = {"upload": upload, "kept": uploads.KEPT_REFUSALS}
        return render_page(request, "intake/result.html", "intake/_result.html", context)
    form = ReadingForm(request.GET)
    try:
        with uploads.opened(upload_id) as stream:
            seen = preview(stream, *form.choices())
    except BadFile as error:
        seen = Preview(problem=str(error))
    page = {"upload": upload, "form": form, "preview": seen, "chains": CHAINS}
    return render_page(request, "intake/preview.html", "intake/_preview.html", page)


@require_POST
@requires(Role.STAFF)
def confirm(request: HttpRequest, upload_id: ObjectId) -> HttpResponse:
    if (form := ReadingForm(request.POST)).is_valid():
        uploads.confirm(upload_id, *form.choices())
    return redirect("upload", upload_id)


@require_POST
@requires(Role.STAFF)
def discard(request: HttpRequest, upload_id: ObjectId) -> HttpResponse:
    uploads.discard(upload_id)
    return redirect("import")


def _start_page(request: HttpRequest, file_form: FileForm, token_form: TokenForm) -> HttpResponse:
    recent = list(rows(Upload).find({}, {"refusals": False}, sort=[("_id", -1)], limit=RECENT))
    context = {"file_form": file_form, "token_form": token_form, "recent": recent, "chains": CHAINS}
    return render(request, "intake/start.html", context)


def _upload(upload_id: ObjectId, refusals: int) -> Doc:
    if upload := rows(Upload).find_one({"_id": upload_id}, {"refusals": {"$slice": refusals}}):
        return upload
    raise Http404
