from django.db import models
from django_mongodb_backend.fields import ObjectIdField


class Lock(models.Model):
    id = models.TextField(primary_key=True)
    holder = ObjectIdField()
    until = models.DateTimeField()
    host = models.TextField()
    pid = models.IntegerField()

    class Meta:
        db_table = "locks"
