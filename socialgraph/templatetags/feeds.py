from django import template

from socialgraph import flags
from socialgraph.feeds import overview, sources
from socialgraph.mongo import Doc

register = template.Library()


@register.simple_tag
def listings_of(token: Doc) -> list[Doc]:
    return overview.listings_of(token["_id"])


@register.simple_tag
def feeds_are_on() -> bool:
    return flags.is_on(flags.FEED_COLLECTION) and any(each["enabled"] for each in sources.all_sources())
