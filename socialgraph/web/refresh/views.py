import json

from bson import ObjectId
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_GET

from socialgraph.mongo import Doc
from socialgraph.refresh import history
from socialgraph.web.access import Role, requires
from socialgraph.web.download import download, download_format

LABELS = {"outbound_urls": "Outbound URLs", "unavailable": "Availability", "erased_at": "Erased"}


@require_GET
@requires(Role.OPERATOR)
def metrics(request: HttpRequest, object_id: ObjectId) -> HttpResponseBase:
    if wanted := download_format(request):
        return download(wanted, "metrics", history.POINT_COLUMNS, history.all_points(object_id))
    points = history.points(object_id)
    series = history.series(points)
    context = {
        "charts": [_chart(name, values) for name, values in series.items()],
        "times": json.dumps([point["at"].timestamp() for point in points]),
        "rows": [
            {"at": point["at"], "values": [_number(values[place]) for values in series.values()]}
            for place, point in reversed(list(enumerate(points)))
        ],
        "thinned": len(points) == history.MOST_POINTS,
    }
    return render(request, "refresh/_metrics.html", context)


@require_GET
@requires(Role.OPERATOR)
def changes(request: HttpRequest, object_id: ObjectId) -> HttpResponseBase:
    if wanted := download_format(request):
        return download(wanted, "changes", history.CHANGE_COLUMNS, history.all_changes(object_id))
    cursor = request.GET.get("after")
    page = history.changes(object_id, cursor)
    context = {
        "changes": [_shown(each) for each in page.items],
        "cursor": page.cursor,
        "object_id": object_id,
    }
    return render(request, "refresh/_change_rows.html" if cursor else "refresh/_changes.html", context)


def _label(name: str) -> str:
    return LABELS.get(name) or name.replace("_", " ").capitalize()


def _number(value: float | None, sign: str = "") -> str:
    return "–" if value is None else f"{round(value, 4):{sign},}"


def _chart(name: str, values: list[float | None]) -> Doc:
    known = [value for value in values if value is not None]
    return {
        "label": _label(name),
        "values": json.dumps(values),
        "latest": _number(values[-1]),
        "growth": _number(known[-1] - known[0], "+") if known[-1] != known[0] else None,
    }


def _shown(change: Doc) -> Doc:
    shown = change | {"label": _label(change["field"])}
    if change["field"] == "outbound_urls":
        before, after = change["before"], change["after"]
        shown["before"] = [url for url in before if url not in after]
        shown["after"] = [url for url in after if url not in before]
    return shown
