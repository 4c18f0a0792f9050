from django.urls import path

from socialgraph.web.api_keys import views
from socialgraph.web.navigation import NavItem

urlpatterns = [
    path("api-keys/", views.key_list, name="api_keys"),
    path("api-keys/<id:key_id>/revoke/", views.revoke, name="api_key_revoke"),
]

NAV = [NavItem("API keys", "api_keys", order=85, menu="account")]
