from django.urls import path

from socialgraph.models.objects import MODEL_OF
from socialgraph.web.explorer import objects, ranking, tokens
from socialgraph.web.navigation import NavItem

urlpatterns = [
    path("shared/", ranking.shared, name="shared"),
    path("compare/", tokens.compare_tokens, name="compare"),
    path("same-target/", tokens.listing_target, name="same_target"),
    path("tokens/<id:token_id>/overlap/", tokens.overlap_of, name="overlap"),
    path("contents/<id:object_id>/quoted-by/", objects.quoted_by),
    *(path(f"{kind}s/<id:object_id>/tokens/", objects.tokens_of, {"kind": kind}) for kind in MODEL_OF),
    *(path(f"{kind}s/<id:object_id>/matched/", objects.matched_to, {"kind": kind}) for kind in MODEL_OF),
]

NAV = [NavItem("Most shared", "shared", order=10)]
