from django.db import models
from django_mongodb_backend.fields import ArrayField

from socialgraph.models.parts import DocumentField, MongoIndex


class Change(models.Model):
    """What one transaction did, kept until each follower has read it. An empty list is left out."""

    at = models.DateTimeField()
    unread = ArrayField(models.TextField())
    # From intake: [{token_id, created, redated, added, dropped, bare, origin, seeding}].
    # `added` and `dropped` sample the texts of a known token; `bare` has the targets of new bare @names.
    tokens = DocumentField(default=list)
    # Results: [{token_id, url, target, before, status, cause, root_id, moved, observation_id, job_id}].
    urls = DocumentField(default=list)
    # New or strengthened ties: [{token_id, object, object_id, link_depth, entry_url, new}].
    ties = DocumentField(default=list)
    # [{object, object_id, fields}]. `fields` is null for a new object, and else names what changed.
    objects_changed = DocumentField(default=list)

    class Meta:
        db_table = "changes"
        indexes = [MongoIndex("unread", "_id", name="change_unread")]
