"""Accounts, venues and contents. They share most fields, and code reaches them through `MODEL_OF`."""

from django.db import models
from django_mongodb_backend.fields import ArrayField, ObjectIdField

from socialgraph.models.parts import DocumentField, MongoIndex


class StoredObject(models.Model):
    platform = models.TextField()
    platform_key = models.TextField()
    url = models.TextField()
    outbound_urls = ArrayField(models.TextField(), default=list)
    data = DocumentField(default=dict)
    # The numbers of the newest `metric_series` point; null for a kind that has none.
    metrics_latest = DocumentField(null=True)
    # {status, cause, since}, set and cleared by refresh alone.
    unavailable = DocumentField(null=True)
    first_seen_at = models.DateTimeField()
    read_at = models.DateTimeField()
    refresh_due_at = models.DateTimeField(null=True)
    # When its platform's retention terms made us blank its fields.
    erased_at = models.DateTimeField(null=True)

    # Derived: distinct tokens that link it, and how many of those at depth 0.
    token_count = models.IntegerField(default=0)
    listed_count = models.IntegerField(default=0)

    class Meta:
        abstract = True


def _indexes(kind: str, *more: MongoIndex) -> list[models.Index]:
    return [
        MongoIndex("platform_key", "platform", name=f"{kind}_identity", unique=True),
        MongoIndex("platform", "refresh_due_at", name=f"{kind}_refresh"),
        *more,
    ]


class Account(StoredObject):
    handle = models.TextField(null=True)
    # [{handle, key, first_seen_at, last_seen_at}], oldest first. `key` is the handle in lower case.
    handles = DocumentField(default=list)
    name = models.TextField(null=True)
    bio = models.TextField(null=True)
    created_at = models.DateTimeField(null=True)
    private = models.BooleanField()

    class Meta:
        db_table = "accounts"
        indexes = _indexes("account", MongoIndex("handles.key", "platform", name="account_handle"))


class Venue(StoredObject):
    subtype = models.TextField()
    handle = models.TextField(null=True)
    handles = DocumentField(default=list)
    title = models.TextField(null=True)
    description = models.TextField(null=True)
    created_at = models.DateTimeField(null=True)
    creator_id = ObjectIdField(null=True)

    class Meta:
        db_table = "venues"
        indexes = _indexes("venue", MongoIndex("handles.key", "platform", name="venue_handle"))


class Content(StoredObject):
    subtype = models.TextField()
    title = models.TextField(null=True)
    text = models.TextField(null=True)
    published_at = models.DateTimeField(null=True)
    # [{platform_key, handle}]
    mentions = DocumentField(default=list)
    creator_id = ObjectIdField(null=True)
    venue_id = ObjectIdField(null=True)
    parent_content_id = ObjectIdField(null=True)
    # "unavailable" or "capped": why a content that quotes something has no parent.
    original = models.TextField(null=True)

    class Meta:
        db_table = "contents"
        indexes = _indexes("content", MongoIndex("parent_content_id", "_id", name="content_quoted_by"))


MODEL_OF: dict[str, type[StoredObject]] = {"account": Account, "venue": Venue, "content": Content}
