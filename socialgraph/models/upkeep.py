from django.db import models

from socialgraph.models.parts import DocumentField


class UpkeepMark(models.Model):
    """How things stood when an upkeep chore last did its work, so that it can tell when there is none."""

    id = models.TextField(primary_key=True)
    seen = DocumentField()

    class Meta:
        db_table = "upkeep_marks"
