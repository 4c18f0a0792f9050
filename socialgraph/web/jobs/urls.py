from django.urls import path

from socialgraph.web.jobs import starting, views
from socialgraph.web.navigation import NavItem

urlpatterns = [
    path("jobs/", views.job_list, name="jobs"),
    path("jobs/new/", starting.new, name="job_new"),
    path("jobs/selected/", starting.selected, name="job_selected"),
    path("jobs/start/", starting.start, name="job_start"),
    path("jobs/<id:job_id>/", views.job_page, name="job"),
    path("jobs/<id:job_id>/objects/", views.changed_objects, name="job_objects"),
    path("jobs/<id:job_id>/cancel/", starting.cancel, name="job_cancel"),
]

NAV = [NavItem("Jobs", "jobs", order=69)]
