"""What refresh keeps beside the objects themselves."""

from django.db import models
from django_mongodb_backend.fields import ObjectIdField

from socialgraph.models.parts import DocumentField, MongoIndex

UNAVAILABLE = "unavailable"
ERASED = "erased_at"


class ObjectChange(models.Model):
    """One value that a refresh replaced."""

    object = models.TextField()
    object_id = ObjectIdField()
    at = models.DateTimeField()
    # A stored field. For UNAVAILABLE the values are {status, cause, since}; for ERASED there are none.
    field = models.TextField()
    before = DocumentField(null=True)
    after = DocumentField(null=True)
    # When `before` was last read, from which retention counts. Null where it holds none of a platform's data.
    last_seen_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "object_changes"
        indexes = [MongoIndex("object_id", "at", "_id", name="object_change_order")]


class RefreshRequest(models.Model):
    """Someone waits for this object, whose id it has, so it goes ahead of the schedule."""

    object = models.TextField()
    platform = models.TextField()
    at = models.DateTimeField()
    asked_by = models.TextField()

    class Meta:
        db_table = "refresh_requests"
        indexes = [MongoIndex("platform", "at", name="refresh_request_order")]
