"""Any list as a file: the page's own address with `download=csv` or `download=jsonl`."""

from collections.abc import Iterable, Sequence

from django.core.exceptions import BadRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

from socialgraph.export.formats import CONTENT_TYPES, chunks
from socialgraph.mongo import Doc


def download_format(request: HttpRequest) -> str | None:
    wanted = request.GET.get("download") or None
    if wanted and wanted not in CONTENT_TYPES:
        raise BadRequest("A download is csv or jsonl.")
    return wanted


def download(wanted: str, name: str, columns: Sequence[str], rows: Iterable[Doc]) -> StreamingHttpResponse:
    response = StreamingHttpResponse(chunks(wanted, columns, rows), content_type=CONTENT_TYPES[wanted])
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{wanted}") or ""
    return response
