from django.urls import path

from socialgraph.web.access import Role
from socialgraph.web.lab import views
from socialgraph.web.navigation import NavItem

urlpatterns = [
    path("lab/", views.lab, name="lab"),
    path("lab/gallery/", views.lab_gallery, name="lab_gallery"),
    path("lab/checklist/", views.lab_checklist, name="lab_checklist"),
]

NAV = [NavItem("Rules lab", "lab", Role.OPERATOR, 90)]
