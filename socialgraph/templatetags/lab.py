import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def code_spans(text: str) -> SafeString:
    return SafeString(re.sub("`([^`]+)`", r"<code>\1</code>", escape(text)))
