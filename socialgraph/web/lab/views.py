import json
from dataclasses import asdict

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from generators.contract.rules import RULE_OF, RULES
from socialgraph.lab import gallery, what_if
from socialgraph.web.access import Role, requires
from socialgraph.web.htmx import render_page
from socialgraph.web.lab.forms import ACCOUNTS, VENUES, scenario_of

EXAMPLES = {
    "Three authors": "length=3",
    "An author quotes themself": "length=3&author=A&author=A&author=C",
    "The author founded the venue": "length=2&venue=V&venue=V&founder_V=A",
    "A deleted original": "length=1&deleted=on",
    "Past the cap": f"length={what_if.LONGEST}" + "&author=A&author=B" * (what_if.LONGEST // 2),
}


@require_safe
@requires(Role.OPERATOR)
def lab(request: HttpRequest) -> HttpResponse:
    scenario = scenario_of(request.GET)
    outcome = what_if.outcome_of(scenario)
    context = {
        "scenario": scenario,
        "posts": list(zip(scenario.authors, scenario.venues, strict=True)),
        "outcome": outcome,
        "drawing": json.dumps(asdict(outcome.drawing)),
        "entry_url": what_if.ENTRY_URL,
        "lengths": range(1, what_if.LONGEST + 1),
        "accounts": ACCOUNTS,
        "venues": VENUES,
        "examples": EXAMPLES,
    }
    return render_page(request, "lab/what_if.html", "lab/_what_if.html", context)


@require_safe
@requires(Role.OPERATOR)
def lab_gallery(request: HttpRequest) -> HttpResponse:
    groups: dict[str, list[object]] = {"Shapes that pass": [], "Shapes that are refused": []}
    passing, refused = groups.values()
    for verdict in map(gallery.verdict_on, gallery.SHAPES):
        rule = RULE_OF[verdict.refusal.rule] if verdict.refusal else None
        (refused if rule else passing).append((verdict, rule, json.dumps(asdict(verdict.drawing))))
    return render(request, "lab/gallery.html", {"groups": groups})


@require_safe
@requires(Role.OPERATOR)
def lab_checklist(request: HttpRequest) -> HttpResponse:
    return render(request, "lab/checklist.html", {"rules": RULES})
