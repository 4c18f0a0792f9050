from django.db import models
from django_mongodb_backend.fields import ObjectIdField

from socialgraph.models.parts import DocumentField, MongoIndex


class MetricPoint(models.Model):
    object = models.TextField()
    object_id = ObjectIdField()
    at = models.DateTimeField()
    metrics = DocumentField()

    class Meta:
        db_table = "metric_series"
        indexes = [MongoIndex("object_id", "at", name="metric_order")]
