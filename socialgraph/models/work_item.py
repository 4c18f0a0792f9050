from django.db import models
from django_mongodb_backend.fields import ObjectIdField

from socialgraph.models.parts import DocumentField, MongoIndex

# Lower goes first.
URGENT, BACKLOG, RETRY = PRIORITIES = 0, 1, 2


class WorkItem(models.Model):
    """One target. Fields without a value are absent, so that `$min` and the partial index see them so."""

    # `source_type:source_key`
    id = models.TextField(primary_key=True)
    platform = models.TextField()
    source_type = models.TextField()
    url = models.TextField()
    due_at = models.DateTimeField(null=True)
    priority = models.IntegerField(null=True)
    asked_by = models.TextField(null=True)
    # Changes with every request for it, which makes a transaction that is finishing it start again.
    requests = models.IntegerField(default=0)
    # No look-up from before this time may answer it.
    not_before = models.DateTimeField(null=True)
    # The lease: it lasts while this `Collector` row is alive.
    owner = ObjectIdField(null=True)
    # The times at which its listed URLs are to be tried again.
    retries = DocumentField(null=True)
    # The last look-up, as `collection.outcome.Verdict` keeps it.
    verdict = DocumentField(null=True)
    forget_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "work_items"
        indexes = [
            MongoIndex(
                "source_type",
                "priority",
                "due_at",
                name="work_due",
                partialFilterExpression={"due_at": {"$exists": True}},
            ),
            MongoIndex("forget_at", name="work_forgotten", sparse=True, expireAfterSeconds=0),
        ]
