"""The review queue and what finds it. All derived, and none of it holds a title or a text."""

from django.db import models
from django_mongodb_backend.fields import ArrayField, ObjectIdField

from socialgraph.models.parts import DocumentField, MongoIndex

SAME_TITLE, MISSING_KEY = "same_title", "missing_key"


class Candidate(models.Model):
    """Its id is a hash of the title key or the target, so it is the same after a rebuild."""

    kind = models.TextField()
    rule = models.TextField()
    # Null for a bare @name.
    platform = models.TextField(null=True)
    target = models.TextField(null=True)
    size = models.IntegerField()
    # [{object, object_id}] of the newest members.
    sample = DocumentField(default=list)
    evidence = ArrayField(models.TextField())
    # The members that the evidence is about.
    leads = ArrayField(ObjectIdField())
    boilerplate = models.BooleanField()
    rank = models.IntegerField()
    state = models.TextField()
    # Changes with its members and their decisions, which tells a stale screen.
    stamp = ObjectIdField()

    class Meta:
        db_table = "review_candidates"
        indexes = [
            MongoIndex("state", "rank", "_id", "kind", "platform", name="candidate_order"),
            MongoIndex("sample.object_id", name="candidate_member"),
        ]


class Title(models.Model):
    """One for each object with a title key, under the object's id. Most have no candidate."""

    candidate_id = ObjectIdField()
    object = models.TextField()
    # A hash of the title with its punctuation.
    spelling = models.BigIntegerField()

    class Meta:
        db_table = "review_titles"
        indexes = [MongoIndex("candidate_id", "_id", "spelling", "object", name="title_members")]


class Name(models.Model):
    """A handle that has at some time given no object, under the id its candidate would have."""

    target = models.TextField()
    name = models.TextField()
    platform = models.TextField(null=True)

    class Meta:
        db_table = "review_names"
        indexes = [MongoIndex("name", name="name_spelling")]


class Unsettled(models.Model):
    """The id of a candidate that has changed while the follower is working through a backlog."""

    class Meta:
        db_table = "review_unsettled"


class Bookmark(models.Model):
    """Where a reviewer stopped, under their user id."""

    candidate_id = ObjectIdField()
    rank = models.IntegerField()
    filters = DocumentField()

    class Meta:
        db_table = "review_bookmarks"
