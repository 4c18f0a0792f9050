from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver
from django_mongodb_backend.fields import ObjectIdField

from socialgraph.models.parts import MongoIndex


class ApiKey(models.Model):
    user_id = ObjectIdField()
    name = models.TextField()
    # SHA-256 of the key, which is too long and random to need a slow hash.
    digest = models.TextField()
    # Its last characters, by which its owner can tell it from their others.
    ending = models.TextField()
    created_at = models.DateTimeField()
    last_used_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "api_keys"
        indexes = [
            MongoIndex("digest", name="api_key_digest", unique=True),
            MongoIndex("user_id", "name", name="api_key_name", unique=True),
        ]


@receiver(post_save, sender=settings.AUTH_USER_MODEL)
def _end_keys_of_deactivated(instance: Any, **_: Any) -> None:
    """So that activating the user again does not bring a forgotten key back."""
    if not instance.is_active:
        ApiKey.objects.filter(user_id=instance.pk).delete()
