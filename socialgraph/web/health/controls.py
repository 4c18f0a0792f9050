"""What staff change from the health page. Collectors read both within a second."""

import logging

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from generators.platforms import PLATFORMS
from socialgraph import flags
from socialgraph.collection import budget
from socialgraph.health.setup import current
from socialgraph.templatetags.display import platform_label
from socialgraph.web.access import Role, requires

log = logging.getLogger(__name__)


@require_POST
@requires(Role.STAFF)
def switch_platform(request: HttpRequest, platform: str) -> HttpResponse:
    if platform not in PLATFORMS:
        raise Http404
    if (position := request.POST.get("position")) not in ("paused", "resumed"):
        raise BadRequest("A platform is either paused or resumed.")
    flags.switch(flags.platform_paused(platform), position == "paused", request.user.get_username())
    messages.success(request, f"{platform_label(platform)} is {position}.")
    return redirect("health")


@require_POST
@requires(Role.STAFF)
def change_budget(request: HttpRequest, name: str) -> HttpResponse:
    provider = current().providers.get(name)
    if provider is None or not provider.paid:
        raise Http404
    try:
        dollars = float(request.POST.get("dollars", ""))
        budget.set_budget(name, dollars)
    except ValueError:
        messages.error(request, f"A daily budget is a number of dollars from 0 to {budget.MAX_BUDGET:,}.")
    else:
        log.info("%s set the daily budget of %s to $%s", request.user.get_username(), name, dollars)
        messages.success(request, f"The daily budget of {name} is now ${dollars:,.2f}.")
    return redirect("health")
