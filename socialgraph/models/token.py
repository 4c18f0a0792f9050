from django.db import models
from django_mongodb_backend.fields import ArrayField, EmbeddedModelArrayField, ObjectIdField
from django_mongodb_backend.models import EmbeddedModel

from socialgraph.models.parts import DocumentField, MongoIndex

WATCHED = "watched"
DISCOVERED = "discovered"


class ListedUrl(EmbeddedModel):  # type: ignore[misc]
    """The fields from `named_platform` down are absent from the document while they have no value."""

    raw = models.TextField()
    url = models.TextField(null=True)
    platform = models.TextField(null=True)
    source_type = models.TextField()
    # `source_type:source_key`; `bare:name` for a bare @name.
    target = models.TextField(null=True)
    # [{name, since, seeding, dropped_at}], one for each file, feed or person that lists it or did.
    origins = DocumentField(default=list)
    status = models.TextField()
    cause = models.TextField(null=True)
    attempts = models.IntegerField(default=0)

    # The platform that the field holding a bare handle named.
    named_platform = models.TextField(null=True)
    last_attempt_at = models.DateTimeField(null=True)
    # The target whose next result it takes, and from when. After a short link's hop it is the destination.
    awaits = models.TextField(null=True)
    next_attempt_at = models.DateTimeField(null=True)
    leads_to = models.TextField(null=True)
    # How many results in a row have had this status.
    streak = models.IntegerField(null=True)
    # Its newest set of links, and that set's root object. A later failure leaves both.
    observation_id = ObjectIdField(null=True)
    root_id = ObjectIdField(null=True)
    # [{at, status, cause, root_id}], an entry for each change of one of them.
    history = DocumentField(null=True)
    # The recollection job that is waiting for its result.
    job_id = ObjectIdField(null=True)


class Token(models.Model):
    chain = models.TextField()
    address = models.TextField()
    name = models.TextField()
    symbol = models.TextField()
    launched_at = models.DateTimeField(null=True)
    first_seen_at = models.DateTimeField()
    tracking = models.TextField(choices=[(WATCHED, WATCHED), (DISCOVERED, DISCOVERED)])
    social_urls = EmbeddedModelArrayField(ListedUrl, default=list)

    # Derived. The launch time, or our first sighting where there is none: the order of "who was first".
    started_at = models.DateTimeField()
    search_terms = ArrayField(models.TextField(), default=list)
    # Derived by the explorer: {earlier, flags}.
    signals = DocumentField(null=True)

    class Meta:
        db_table = "tokens"
        indexes = [
            MongoIndex("address", "chain", name="token_identity", unique=True),
            MongoIndex("social_urls.awaits", "social_urls.next_attempt_at", name="token_awaits", sparse=True),
            MongoIndex("social_urls.target", "started_at", "_id", name="token_target"),
            MongoIndex(
                "social_urls.status", "social_urls.platform", "started_at", "_id", name="token_status"
            ),
            MongoIndex("tracking", "started_at", "_id", name="token_newest"),
            MongoIndex("chain", "tracking", "started_at", "_id", name="token_chain"),
            MongoIndex("search_terms", "-started_at", "-_id", name="token_search"),
            MongoIndex(
                "signals.flags",
                "started_at",
                "_id",
                name="token_signal",
                partialFilterExpression={"signals.flags": {"$exists": True}},
            ),
            MongoIndex(
                "signals.earlier",
                "started_at",
                "_id",
                name="token_earlier",
                partialFilterExpression={"signals.earlier": {"$gt": 0}},
            ),
        ]
