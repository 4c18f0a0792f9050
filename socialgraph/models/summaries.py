"""Derived from the ties, so that no page walks those of a famous object.

A `subject` is an object's id, or the key of an approved group. Only a group's rows have `members`.
"""

from django.db import models
from django_mongodb_backend.fields import ArrayField, ObjectIdField

from socialgraph.models.parts import DocumentField, MongoIndex


class Checkpoint(models.Model):
    """Running totals of a subject's tokens in order, kept once for each block of them."""

    # `subject/number`, counted from 1.
    id = models.TextField(primary_key=True)
    subject = ObjectIdField()
    members = ArrayField(ObjectIdField(), null=True)
    # Every token that started up to this time is counted.
    through = models.DateTimeField()
    # An `explorer.standing.Standing`.
    standing = DocumentField()
    # By period that holds `through`: [tokens, listed] so far.
    periods = DocumentField()

    class Meta:
        db_table = "checkpoints"
        indexes = [
            MongoIndex("subject", "through", name="checkpoint_order"),
            MongoIndex("members", name="checkpoint_member", sparse=True),
        ]


class Share(models.Model):
    """How many of the tokens that started in a period link a subject, where that is at least two."""

    # `period/subject`
    id = models.TextField(primary_key=True)
    subject = ObjectIdField()
    members = ArrayField(ObjectIdField(), null=True)
    object = models.TextField()
    platform = models.TextField()
    period = models.TextField()
    ends_at = models.DateTimeField()
    tokens = models.IntegerField()
    listed = models.IntegerField()

    class Meta:
        db_table = "shares"
        indexes = [
            MongoIndex("period", "platform", "-tokens", "_id", name="share_linked"),
            MongoIndex("period", "platform", "-listed", "_id", name="share_listed"),
            MongoIndex("subject", "ends_at", name="share_subject"),
            MongoIndex("members", name="share_member", sparse=True),
        ]


class Lead(models.Model):
    """What one object, whose id it has, means to the signals of the tokens that list it."""

    # [[started_at, token_id]] of the first tokens to list it, where there are several.
    listers = DocumentField(default=list)
    # Its handles that another object holds now.
    lost = ArrayField(models.TextField(), default=list)

    class Meta:
        db_table = "leads"
