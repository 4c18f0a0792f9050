from django.urls import URLPattern, include, path, re_path

from socialgraph.api.site import ROOT, api
from socialgraph.web.api import views
from socialgraph.web.navigation import NavItem

_operations = [
    path(str(each.pattern), views.served(each.callback), name=each.name)
    for each in api.urls[0]
    if isinstance(each, URLPattern) and str(each.pattern)
]

urlpatterns = [
    path(f"{ROOT}docs", views.served(views.docs), name="api_docs"),
    path(f"{ROOT}openapi.json", views.served(views.openapi), name="api_document"),
    path(ROOT, include((_operations, "api"))),
    re_path(r"^api(?:/|$)", views.served(views.nowhere)),
]

NAV = [NavItem("API reference", "api_docs", order=86, menu="account")]
