from django.urls import path

from socialgraph.web.navigation import NavItem
from socialgraph.web.tokens import list_view, page_view

urlpatterns = [
    path("", list_view.token_list, name="token_list"),
    path("tokens/more/<int:shown>/<slug:cursor>/", list_view.more_rows, name="token_rows"),
    path("tokens/<id:token_id>/", page_view.token_page, name="token"),
]

NAV = [NavItem("Tokens", "token_list", order=0)]
