from datetime import date, timedelta

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_safe

from generators.platforms import PLATFORMS
from socialgraph.explorer import periods
from socialgraph.explorer.ranking import COLUMNS, RANKED_BY, Ranking
from socialgraph.mongo import now
from socialgraph.web.asking import choice, is_raw
from socialgraph.web.download import download, download_format
from socialgraph.web.explorer.lists import paged
from socialgraph.web.htmx import render_page

YEARS = range(1970, 3000)


@require_safe
def shared(request: HttpRequest) -> HttpResponseBase:
    length, day = choice(request, "period", periods.LENGTHS, periods.ALL), _day(request)
    platform, by = choice(request, "platform", PLATFORMS), choice(request, "by", RANKED_BY, "tokens")
    ranking = Ranking(periods.name(length, day), platform or None, by, is_raw(request))
    if wanted := download_format(request):
        return download(wanted, "most-shared", COLUMNS, ranking.download())
    context = paged(request, request.path, ranking.page(request.GET.get("after")))
    context |= {"ranking": ranking, "length": length, "day": day}
    context |= {"lengths": periods.LENGTHS, "platforms": PLATFORMS, "ranked_by": RANKED_BY}
    if length != periods.ALL:
        first, following = periods.bounds(length, day)
        one = timedelta(days=1)
        context["days"] = {"before": first - one, "first": first, "last": following - one, "after": following}
    return render_page(request, "explorer/shared.html", "explorer/_shared.html", context)


def _day(request: HttpRequest) -> date:
    try:
        day = date.fromisoformat(request.GET["on"]) if request.GET.get("on") else now().date()
    except ValueError:
        day = date.min
    if day.year not in YEARS:
        raise BadRequest("on is a date, such as 2027-01-31.")
    return day
