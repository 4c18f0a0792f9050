"""What alerts remember for a short while, to tell news from history without reading every token."""

from django.db import models
from django_mongodb_backend.fields import ArrayField, ObjectIdField

from socialgraph.models.parts import MongoIndex

NEWS_DAYS = 7
_DAY = 86_400


class Arrival(models.Model):
    """The token with this id came, or gained a URL, neither in a seeding nor in bulk."""

    at = models.DateTimeField()
    origins = ArrayField(models.TextField())
    # Present if a feed created it, which puts it in a digest.
    discovered_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "alert_arrivals"
        indexes = [
            MongoIndex("at", name="arrival_expiry", expireAfterSeconds=NEWS_DAYS * _DAY),
            MongoIndex("discovered_at", "_id", name="arrival_discovered"),
        ]


class BroughtBatch(models.Model):
    """How many tokens a person or a file brought in the `Change` with this id."""

    origin = models.TextField()
    at = models.DateTimeField()
    count = models.IntegerField()

    class Meta:
        db_table = "alert_batches"
        indexes = [MongoIndex("at", name="batch_expiry", expireAfterSeconds=NEWS_DAYS * _DAY)]


class WatchedLister(models.Model):
    """Derived, for the much-listed object with this id: one watched token that lists it, or null."""

    token_id = ObjectIdField(null=True)
    at = models.DateTimeField()

    class Meta:
        db_table = "alert_listers"
        indexes = [
            MongoIndex("token_id", name="lister_token"),
            MongoIndex("at", name="lister_expiry", expireAfterSeconds=_DAY),
        ]
