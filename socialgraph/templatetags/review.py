from django import template

from socialgraph.review.describing import about_object

register = template.Library()
register.simple_tag(about_object, name="review_of")


@register.filter
def verdict_colour(verdict: str) -> str:
    """For a verdict, or the state of the same name."""
    return {"open": "azure", "same": "green", "different": "red", "unsure": "yellow"}.get(
        verdict, "secondary"
    )
