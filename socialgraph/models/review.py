"""What approvals amount to. Both are derived from the decisions."""

from django.db import models
from django_mongodb_backend.fields import ArrayField, ObjectIdField

from socialgraph.models.parts import MongoIndex


class Group(models.Model):
    """Objects that reviewers approved as one. Its id is that of its first member."""

    object = models.TextField()
    platform = models.TextField()
    members = ArrayField(ObjectIdField())
    # Distinct tokens that link any member, and how many of those at depth 0.
    token_count = models.IntegerField()
    listed_count = models.IntegerField()

    class Meta:
        db_table = "review_groups"
        indexes = [
            MongoIndex("members", name="group_member"),
            MongoIndex("token_count", "_id", name="group_size"),
        ]


class Match(models.Model):
    """The object that a reviewer says a name without a key meant."""

    targets = ArrayField(models.TextField())
    object = models.TextField()
    object_id = ObjectIdField()
    decision_id = ObjectIdField()

    class Meta:
        db_table = "review_matches"
        indexes = [MongoIndex("targets", name="match_target"), MongoIndex("object_id", name="match_object")]
