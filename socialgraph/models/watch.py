from django.db import models
from django_mongodb_backend.fields import ObjectIdField

from socialgraph.models.parts import MongoIndex

TOKEN = "token"
ACCOUNT = "account"


class Watch(models.Model):
    user_id = ObjectIdField()
    # TOKEN or ACCOUNT.
    subject = models.TextField()
    subject_id = ObjectIdField()
    at = models.DateTimeField()
    # Tokens only: it was merely discovered until somebody watched it.
    was_discovered = models.BooleanField(null=True)
    # Rewritten by whoever relies on this row, so that deleting it meanwhile is a conflict.
    touched = ObjectIdField(null=True)
    # Accounts only: when its refresh is next asked for.
    refresh_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "watches"
        indexes = [
            MongoIndex("subject_id", "user_id", name="watch_identity", unique=True),
            MongoIndex("user_id", "_id", name="watch_order"),
            MongoIndex("refresh_at", name="watch_refresh", sparse=True),
        ]
