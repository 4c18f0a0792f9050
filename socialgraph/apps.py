"""The app, and Django's own apps with MongoDB's kind of id."""

from django.apps import AppConfig
from django.contrib.auth import apps as auth
from django.contrib.contenttypes import apps as contenttypes

OBJECT_ID = "django_mongodb_backend.fields.ObjectIdAutoField"


class SocialgraphConfig(AppConfig):
    name = "socialgraph"
    default_auto_field = OBJECT_ID


class AuthConfig(auth.AuthConfig):
    default_auto_field = OBJECT_ID


class ContentTypesConfig(contenttypes.ContentTypesConfig):
    default_auto_field = OBJECT_ID
