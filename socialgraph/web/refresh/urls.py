from django.urls import path

from socialgraph.web.refresh import views

urlpatterns = [
    path("history/<id:object_id>/metrics/", views.metrics, name="object_metrics"),
    path("history/<id:object_id>/changes/", views.changes, name="object_changes"),
]
