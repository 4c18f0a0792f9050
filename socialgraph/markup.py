"""Markup for what a page repeats by the hundred."""

from html import escape

from django.utils.safestring import SafeString


def markup(pattern: str, *texts: str) -> SafeString:
    """Like `format_html` in a quarter of the time, but it escapes every text, safe or not."""
    return SafeString(pattern.format(*map(escape, texts)))
