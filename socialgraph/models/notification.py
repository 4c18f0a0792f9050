"""Alerts, who has read them, and where they are sent."""

from django.db import models
from django_mongodb_backend.fields import ArrayField, ObjectIdField

from socialgraph.models.parts import DocumentField, MongoIndex

KEPT_DAYS = 30


class Notification(models.Model):
    # Names the event, so that noticing it twice alerts once.
    key = models.TextField()
    # Rises in the order of commits, which ids do not.
    number = models.IntegerField()
    kind = models.TextField()
    at = models.DateTimeField()
    # The title, then the rest. A line is [[text, the path it links to or null]].
    lines = DocumentField()
    token_id = ObjectIdField(null=True)
    object_id = ObjectIdField(null=True)
    # The destinations that are still to get it.
    unsent = ArrayField(ObjectIdField(), default=list)
    # Both are null until a destination has taken it.
    idempotency_key = models.TextField(null=True)
    sent_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "notifications"
        indexes = [
            MongoIndex("key", name="notification_identity", unique=True),
            MongoIndex("number", name="notification_order", unique=True),
            MongoIndex("kind", "number", name="notification_kind"),
            MongoIndex("unsent", "number", name="notification_unsent"),
            MongoIndex("at", name="notification_expiry", expireAfterSeconds=KEPT_DAYS * 86_400),
        ]


class InboxReader(models.Model):
    """What the user with this id has read: every number up to one, and some beyond it."""

    read_through = models.IntegerField(default=0)
    read = ArrayField(models.IntegerField(), default=list)

    class Meta:
        db_table = "inbox_readers"


class Destination(models.Model):
    name = models.TextField()
    service = models.TextField()
    # A secret.
    url = models.TextField()
    added_by = models.TextField()
    next_attempt_at = models.DateTimeField()
    last_sent_at = models.DateTimeField(null=True)
    # Failed sends in a row, why the last failed, and which notification it was.
    failures = models.IntegerField(default=0)
    failure = models.TextField(null=True)
    failed_number = models.IntegerField(default=0)

    class Meta:
        db_table = "alert_destinations"
