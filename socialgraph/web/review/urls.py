from django.urls import path

from socialgraph.review import queue
from socialgraph.web.navigation import LARGEST_BADGE, NavItem
from socialgraph.web.review import deciding, item, lists

urlpatterns = [
    path("review/", lists.candidates, name="review_queue"),
    path("review/start/", item.start, name="review_start"),
    path("review/reject/", deciding.reject_many, name="review_reject"),
    path("review/log/", lists.decisions, name="review_log"),
    path("review/log/<id:decision_id>/undo/", deciding.undo, name="review_undo"),
    path("review/<id:candidate_id>/", item.show, name="review_item"),
    path("review/<id:candidate_id>/skip/", item.skip, name="review_skip"),
    path("review/<id:candidate_id>/preview/", item.preview, name="review_preview"),
    path("review/<id:candidate_id>/decide/", deciding.decide, name="review_decide"),
]

NAV = [
    NavItem("Review", "review_queue", order=40, count=lambda: queue.count(queue.Filters(), LARGEST_BADGE + 1))
]
