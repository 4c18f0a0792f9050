"""Recollection jobs, with each URL they asked for and each object they met."""

from django.db import models
from django_mongodb_backend.fields import ArrayField, ObjectIdField

from socialgraph.models.parts import DocumentField, MongoIndex

QUEUEING, RUNNING, CANCELLING = OPEN = "queueing", "running", "cancelling"
DONE, CANCELLED = "done", "cancelled"
# A job's URL or object is WAITING, then DONE or CANCELLED.
WAITING = "waiting"


class Job(models.Model):
    asked_by = models.TextField()
    asked_at = models.DateTimeField()
    # The fields of a `collection.recollecting.Selection`, and a hash of them.
    selection = DocumentField()
    key = models.TextField()
    # It has URLs left to queue or to wait for, so the same request joins it.
    busy = models.BooleanField()
    state = models.TextField()
    # Where queueing goes on.
    cursor = models.TextField(null=True)
    # By the names in `recollection.jobs.COUNTS`.
    counts = DocumentField()
    # {status before: {status after: URLs}}
    outcomes = DocumentField()
    cancelled_by = models.TextField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "jobs"
        indexes = [
            MongoIndex("key", name="job_once", unique=True, partialFilterExpression={"busy": True}),
            MongoIndex("key", "asked_at", name="job_repeat"),
            MongoIndex("state", name="job_state"),
        ]


class JobUrl(models.Model):
    job_id = ObjectIdField()
    token_id = ObjectIdField()
    # [raw, named_platform], which is the listed URL's identity.
    listed = DocumentField()
    url = models.TextField()
    target = models.TextField()
    state = models.TextField()
    # Both are {status, cause, root_id}.
    before = DocumentField()
    after = DocumentField(null=True)
    changed = models.BooleanField()
    # When it would have been tried had no job asked.
    otherwise_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "job_urls"
        indexes = [
            MongoIndex("token_id", "state", "job_id", name="job_url_token"),
            MongoIndex("job_id", "state", "target", name="job_url_target"),
            MongoIndex("job_id", "-changed", "_id", name="job_url_order"),
        ]


class JobObject(models.Model):
    job_id = ObjectIdField()
    object = models.TextField()
    object_id = ObjectIdField()
    state = models.TextField()
    # What its refresh replaced.
    fields = ArrayField(models.TextField())
    changed = models.BooleanField()
    # When it would have been refreshed had no job asked.
    otherwise_at = models.DateTimeField()

    class Meta:
        db_table = "job_objects"
        indexes = [
            MongoIndex("job_id", "object_id", name="job_object_identity", unique=True),
            MongoIndex("job_id", "state", "changed", "_id", name="job_object_order"),
        ]
