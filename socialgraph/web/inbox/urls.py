from django.urls import path, re_path

from socialgraph.web.inbox import destinations, views, watches
from socialgraph.web.navigation import NavItem

urlpatterns = [
    path("inbox/", views.notification_list, name="inbox"),
    path("inbox/read/", views.mark_read, name="inbox_read"),
    path("inbox/watching/", watches.watch_list, name="watch_list"),
    re_path(
        r"^inbox/watching/(?P<subject>token|account)/(?P<id>[0-9a-f]{24})/$", watches.switch, name="watch"
    ),
    path("inbox/destinations/", destinations.destination_list, name="destinations"),
    path("inbox/destinations/<id:destination_id>/test/", destinations.try_out, name="destination_test"),
    path("inbox/destinations/<id:destination_id>/remove/", destinations.remove, name="destination_remove"),
]

NAV = [NavItem("Inbox", "inbox", order=45, count=views.unread_count)]
