from django.db import models
from django_mongodb_backend.fields import ObjectIdField

from socialgraph.models.parts import MongoIndex

HAND_OVER = "hand_over"
MADE_AFTER_LAUNCH = "made_after_launch"


class Tie(models.Model):
    """Derived: of all the links between one token and one object, the first of the strongest."""

    token_id = ObjectIdField()
    object = models.TextField()
    object_id = ObjectIdField()
    platform = models.TextField()
    link_depth = models.IntegerField()
    entry_url = models.TextField()
    observed_at = models.DateTimeField()
    handle = models.TextField(null=True)
    # The token's.
    started_at = models.DateTimeField()
    # Why the token can never be this object's first user: HAND_OVER or MADE_AFTER_LAUNCH.
    late = models.TextField(null=True)

    class Meta:
        db_table = "ties"
        indexes = [
            MongoIndex("token_id", "object_id", name="tie_identity", unique=True),
            MongoIndex(
                "object_id", "link_depth", "started_at", "token_id", "late", "handle", name="tie_order"
            ),
        ]
