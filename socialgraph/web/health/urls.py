from django.urls import path

from socialgraph.health import problems
from socialgraph.web.health import controls, monitoring, views
from socialgraph.web.navigation import NavItem

urlpatterns = [
    path("health/", views.overview, name="health"),
    path("health/urls/", views.url_list, name="url_list"),
    path("health/attempts/<id:token_id>/<int:place>/", views.attempts, name="url_attempts"),
    path("health/platforms/<str:platform>/", controls.switch_platform, name="platform_switch"),
    path("health/budgets/<str:name>/", controls.change_budget, name="provider_budget"),
    path("healthz", monitoring.healthz, name="healthz"),
    path("metrics", monitoring.metrics, name="metrics"),
]

NAV = [NavItem("Health", "health", order=68, count=problems.last_count)]
