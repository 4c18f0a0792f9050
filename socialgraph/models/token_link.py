from django.db import models
from django_mongodb_backend.fields import ObjectIdField

from socialgraph.models.parts import MongoIndex


class TokenLink(models.Model):
    """Append-only. Count tokens through `Tie`, which has one row for each pair."""

    token_id = ObjectIdField()
    object = models.TextField()
    object_id = ObjectIdField()
    platform = models.TextField()
    subtype = models.TextField(null=True)
    link_depth = models.IntegerField()
    entry_url = models.TextField()
    observation_id = ObjectIdField()
    observed_at = models.DateTimeField()
    # The object's handle at that time.
    handle = models.TextField(null=True)
    # The URL led to another object before, or another held its handle after the token started.
    hand_over = models.BooleanField()

    class Meta:
        db_table = "token_links"
        indexes = [MongoIndex("token_id", "observation_id", "object_id", name="link_identity", unique=True)]
