"""What reviewers said. Nothing here is ever deleted."""

from django.db import models
from django_mongodb_backend.fields import ObjectIdField

from socialgraph.models.parts import DocumentField, MongoIndex

SAME, DIFFERENT, UNSURE = VERDICTS = "same", "different", "unsure"
UNDO = "undo"


class Decision(models.Model):
    """An entry of the log. An undo repeats the description of what it undoes."""

    verdict = models.TextField()
    by = models.TextField()
    at = models.DateTimeField()
    reason = models.TextField()
    candidate_id = ObjectIdField()
    kind = models.TextField()
    rule = models.TextField()
    target = models.TextField(null=True)
    size = models.IntegerField()
    # [{object, object_id}] of the first few. The marks have them all.
    sample = DocumentField(default=list)
    undoes = ObjectIdField(null=True)
    undone_by = ObjectIdField(null=True)
    # Who, why, the rule and the target, folded for searching.
    words = models.TextField()

    class Meta:
        db_table = "review_decisions"
        indexes = [
            MongoIndex("at", "_id", "verdict", "words", name="decision_order"),
            MongoIndex("candidate_id", "at", "_id", name="decision_candidate"),
            MongoIndex("undoes", name="decision_undoes"),
            MongoIndex("by", "at", "_id", name="decision_reviewer"),
        ]


class Mark(models.Model):
    """One object's part in one decision.

    With a `target`, the verdict is between that name and the object. Without one, "different" and "unsure"
    hold between two marks of a decision if either is `fresh` and they were not on one `side`.
    """

    decision_id = ObjectIdField()
    verdict = models.TextField()
    object = models.TextField()
    object_id = ObjectIdField()
    target = models.TextField(null=True)
    # The group it was in at the time.
    side = ObjectIdField(null=True)
    fresh = models.BooleanField()
    undone = models.BooleanField()

    class Meta:
        db_table = "review_marks"
        indexes = [
            MongoIndex("object_id", "undone", name="mark_object"),
            MongoIndex("decision_id", "object_id", name="mark_decision"),
        ]


class Turn(models.Model):
    """The one row that every transaction of the review area writes, so that no two overlap."""

    id = models.TextField(primary_key=True)
    count = models.BigIntegerField()

    class Meta:
        db_table = "review_turn"
