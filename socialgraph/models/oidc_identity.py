from django.db import models
from django_mongodb_backend.fields import ObjectIdField

from socialgraph.models.parts import MongoIndex


class OidcIdentity(models.Model):
    """Who a user is at the OpenID provider. An e-mail address can change hands; a subject cannot."""

    user_id = ObjectIdField()
    issuer = models.TextField()
    subject = models.TextField()

    class Meta:
        db_table = "oidc_identities"
        indexes = [
            MongoIndex("subject", "issuer", name="oidc_subject", unique=True),
            MongoIndex("user_id", name="oidc_user", unique=True),
        ]
