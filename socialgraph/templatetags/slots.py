"""Lets an area add to another's page: `{% slot "name" %}` renders every `templates/*/slots/name.html`."""

from functools import cache

from django import template
from django.template import Context
from django.utils.safestring import SafeString

from socialgraph.runtime.home import ASSETS

register = template.Library()


@cache
def _fillers(name: str) -> list[str]:
    folder = ASSETS / "templates"
    return sorted(file.relative_to(folder).as_posix() for file in folder.glob(f"*/slots/{name}.html"))


@register.simple_tag(takes_context=True)
def slot(context: Context, name: str) -> SafeString:
    assert context.template
    engine = context.template.engine
    return SafeString("".join(engine.get_template(filler).render(context) for filler in _fillers(name)))
