from django.db import models


class Flag(models.Model):
    """A switch that takes effect without a restart. One with no row is off."""

    id = models.TextField(primary_key=True)
    on = models.BooleanField()
    changed_by = models.TextField()
    changed_at = models.DateTimeField()

    class Meta:
        db_table = "flags"
