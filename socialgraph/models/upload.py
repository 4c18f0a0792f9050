from django.db import models

from socialgraph.models.parts import DocumentField, MongoIndex

PREVIEW = "preview"
IMPORTING = "importing"
DONE = "done"


class Upload(models.Model):
    """A file brought through the browser. Until it is done, its bytes are in GridFS under the same id."""

    name = models.TextField()
    size = models.BigIntegerField()
    username = models.TextField()
    # Set again when it is confirmed.
    uploaded_at = models.DateTimeField()
    state = models.TextField()
    chain = models.TextField()
    encoding = models.TextField()
    date_order = models.TextField()
    bytes_read = models.BigIntegerField()
    # Rows by outcome.
    counts = DocumentField(default=dict)
    # The first [{place, reason}].
    refusals = DocumentField(default=list)
    # Why reading stopped before the end.
    problem = models.TextField()

    class Meta:
        db_table = "uploads"
        indexes = [MongoIndex("state", "uploaded_at", name="upload_state")]
