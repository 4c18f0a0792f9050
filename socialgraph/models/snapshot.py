from django.db import models

from socialgraph.models.parts import DocumentField


class Snapshot(models.Model):
    """Figures that cost too much to work out for a page."""

    id = models.TextField(primary_key=True)
    taken_at = models.DateTimeField()
    seconds = models.FloatField()
    figures = DocumentField()

    class Meta:
        db_table = "snapshots"
