from django.urls import path

from socialgraph.models.objects import MODEL_OF
from socialgraph.web.objects import views

urlpatterns = [path(f"{kind}s/<id:object_id>/", views.object_page, {"kind": kind}, kind) for kind in MODEL_OF]
