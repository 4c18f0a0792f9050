from django.urls import path

from socialgraph.web.access import Role
from socialgraph.web.intake import views
from socialgraph.web.navigation import NavItem

urlpatterns = [
    path("import/", views.start, name="import"),
    path("import/file/", views.upload_file, name="import_file"),
    path("import/token/", views.add_token, name="import_token"),
    path("import/<id:upload_id>/", views.show_upload, name="upload"),
    path("import/<id:upload_id>/confirm/", views.confirm, name="upload_confirm"),
    path("import/<id:upload_id>/discard/", views.discard, name="upload_discard"),
]

NAV = [NavItem("Import", "import", Role.STAFF, 70)]
