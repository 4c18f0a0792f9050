from django.db import models


class Collector(models.Model):
    """A running collector's heartbeat. Its leases end when the heartbeat does."""

    host = models.TextField()
    pid = models.IntegerField()
    seen_at = models.DateTimeField()

    class Meta:
        db_table = "collectors"
