"""The sources that staff switch on, what each lists, and its runs."""

from django.db import models
from django_mongodb_backend.fields import ArrayField, ObjectIdField

from socialgraph.models.parts import DocumentField, MongoIndex

RUN_DAYS = 14


class Source(models.Model):
    feed = models.TextField()
    # What narrows the feed, or the address of a list. Never null, so that uniqueness holds.
    keyword = models.TextField(default="")
    enabled = models.BooleanField()
    changed_by = models.TextField()
    next_run_at = models.DateTimeField()
    # A copy of its newest `FeedRun`.
    last_run = DocumentField(null=True)
    # When its last successful run began. While it is null the source is seeding.
    last_success_at = models.DateTimeField(null=True)
    seeded_at = models.DateTimeField(null=True)
    # The newest dedup keys of that run, which the next poll should meet again.
    window = ArrayField(models.TextField(), default=list)
    # The first of an unbroken series of abnormal runs.
    failing_since = models.DateTimeField(null=True)
    broken_since = models.DateTimeField(null=True)
    last_gap_at = models.DateTimeField(null=True)
    # {runs, gaps, listings, closed, tokens}, where `tokens` are those that it was the first to bring.
    counts = DocumentField(default=dict)

    class Meta:
        db_table = "feed_sources"
        indexes = [MongoIndex("feed", "keyword", name="source_identity", unique=True)]


class Listing(models.Model):
    source_id = ObjectIdField()
    token_id = ObjectIdField()
    # `chain:address`
    dedup_key = models.TextField()
    name = models.TextField()
    symbol = models.TextField()
    launched_at = models.DateTimeField(null=True)
    # [[text, the platform that its field named]]
    urls = DocumentField(default=list)
    # Of the four fields above.
    hash = models.TextField()
    # It came before the source's first successful run had ended.
    seeding = models.BooleanField()
    # False until its links have been read once in full.
    links_read = models.BooleanField()
    first_seen_at = models.DateTimeField()
    last_seen_at = models.DateTimeField()
    # The last run that read it.
    run_id = ObjectIdField()
    changed_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)
    # Present only where links cost a call each: what to ask for, and its place in the line.
    detail_key = models.TextField(null=True)
    detail_due_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "feed_listings"
        indexes = [
            MongoIndex("source_id", "dedup_key", name="listing_identity", unique=True),
            MongoIndex("token_id", name="listing_token"),
            MongoIndex(
                "source_id",
                "detail_due_at",
                "detail_key",
                name="listing_detail",
                partialFilterExpression={"detail_due_at": {"$exists": True}},
            ),
        ]


class FeedRun(models.Model):
    source_id = ObjectIdField()
    started_at = models.DateTimeField()
    seconds = models.FloatField()
    # "ok", or one of the abnormal three: "failed", "empty" and "cut_short".
    outcome = models.TextField()
    cause = models.TextField(null=True)
    # Why a detail call failed. The run itself can still be ok.
    detail_cause = models.TextField(null=True)
    seeding = models.BooleanField()
    gap = models.BooleanField()
    # Abnormal, or with a gap or a failed detail call.
    trouble = models.BooleanField()
    # By the names of `feeds.history.COUNTS`.
    counts = DocumentField(default=dict)

    class Meta:
        db_table = "feed_runs"
        indexes = [
            MongoIndex("source_id", "_id", name="run_history"),
            MongoIndex("source_id", "trouble", "_id", name="run_trouble"),
            MongoIndex("started_at", name="run_expiry", expireAfterSeconds=RUN_DAYS * 86_400),
        ]
