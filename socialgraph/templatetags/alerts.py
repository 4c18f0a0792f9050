from bson import ObjectId
from django import template
from django.template import Context

from socialgraph.alerts import watching
from socialgraph.mongo import Doc

register = template.Library()


@register.simple_tag(takes_context=True)
def is_watching(context: Context, thing: Doc) -> bool:
    user_id: ObjectId = context["user"].pk
    return watching.is_watching(user_id, thing["_id"])
