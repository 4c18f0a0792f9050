from dataclasses import asdict

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from generators.contract.graph import MAX_CHAIN_LENGTH
from generators.platforms import PLATFORMS
from socialgraph.graph import files
from socialgraph.graph import view as limits
from socialgraph.graph.draw import draw
from socialgraph.graph.drawing import Drawing
from socialgraph.graph.view import View
from socialgraph.graph.walk import NoSuchStart
from socialgraph.mongo import Doc
from socialgraph.web.access import Role, requires
from socialgraph.web.download import download, download_format
from socialgraph.web.graph.forms import view_of


@require_safe
@requires(Role.OPERATOR)
def graph(request: HttpRequest) -> HttpResponseBase:
    view = view_of(request.GET)
    if view is None:
        return render(request, "graph/no_start.html")
    drawing = _drawn(view)
    if wanted := download_format(request):
        return download(wanted, "graph", files.COLUMNS, files.edge_rows(drawing))
    context = {
        "start": drawing.nodes[0],
        "state": _state(view, drawing),
        "limits": limits,
        "hops": range(1, limits.MAX_HOPS + 1),
        "chains": range(1, MAX_CHAIN_LENGTH + 1),
        "overlaps": range(1, limits.MAX_OVERLAP + 1),
        "platforms": PLATFORMS,
    }
    return render(request, "graph/page.html", context)


@require_safe
@requires(Role.OPERATOR)
def graph_state(request: HttpRequest) -> HttpResponse:
    view = view_of(request.GET)
    return JsonResponse(_state(view, _drawn(view)))


@require_safe
@requires(Role.OPERATOR)
def graph_graphml(request: HttpRequest) -> HttpResponse:
    return HttpResponse(
        files.graphml(_drawn(view_of(request.GET))),
        content_type="application/graphml+xml; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="graph.graphml"'},
    )


def _drawn(view: View | None) -> Drawing:
    if view is None:
        raise Http404
    try:
        return draw(view)
    except NoSuchStart:
        raise Http404 from None


def _state(view: View | None, drawing: Drawing) -> Doc:
    controls = {
        name: getattr(view, name) for name in ("hops", "chain", "overlap", "platform", "listed", "raw")
    }
    return asdict(drawing) | {"controls": controls}
