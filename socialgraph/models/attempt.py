"""The ledger, and its sums by the hour."""

from django.db import models

from socialgraph.models.parts import MongoIndex

LEDGER_DAYS = 30
TALLY_DAYS = 400


class Attempt(models.Model):
    at = models.DateTimeField()
    # A work item's id, or `kind:object id` for a refresh.
    target = models.TextField()
    platform = models.TextField()
    provider = models.TextField(null=True)
    # A status, or "hop" for a short link that was followed.
    status = models.TextField()
    cause = models.TextField(null=True)
    calls = models.FloatField()
    credits = models.FloatField()
    dollars = models.FloatField()
    asked_by = models.TextField()

    class Meta:
        db_table = "attempts"
        indexes = [
            MongoIndex("target", "at", name="attempt_history"),
            MongoIndex("at", name="attempt_expiry", expireAfterSeconds=LEDGER_DAYS * 86_400),
        ]


class Tally(models.Model):
    hour = models.DateTimeField()
    platform = models.TextField()
    provider = models.TextField(null=True)
    status = models.TextField()
    cause = models.TextField(null=True)
    count = models.IntegerField()

    class Meta:
        db_table = "tallies"
        indexes = [
            MongoIndex("hour", "platform", "provider", "status", "cause", name="tally_identity", unique=True),
            MongoIndex("hour", name="tally_expiry", expireAfterSeconds=TALLY_DAYS * 86_400),
        ]
