from django.urls import path

from socialgraph.web.graph import views

urlpatterns = [
    path("graph/", views.graph, name="graph"),
    path("graph/state/", views.graph_state, name="graph_state"),
    path("graph/graphml/", views.graph_graphml, name="graph_graphml"),
]
