from django.urls import path

from socialgraph.web.feeds import views
from socialgraph.web.navigation import NavItem

urlpatterns = [
    path("feeds/", views.source_list, name="feeds"),
    path("feeds/start/", views.start, name="feeds_start"),
    path("feeds/first-tokens/", views.first_tokens, name="feeds_first_tokens"),
    path("feeds/flag/", views.switch_flag, name="feeds_flag"),
    path("feeds/enable/", views.enable, name="feed_enable"),
    path("feeds/<id:source_id>/", views.run_list, name="feed_runs"),
    path("feeds/<id:source_id>/disable/", views.disable, name="feed_disable"),
    path("feeds/<id:source_id>/run/", views.run_now, name="feed_run"),
]

NAV = [NavItem("Feeds", "feeds", order=65)]
