"""The app, and Django's own apps with MongoDB's kind of id."""

from importlib import import_module
from unittest import mock

from django.apps import AppConfig
from django.contrib.auth import apps as auth
from django.contrib.contenttypes import apps as contenttypes

OBJECT_ID = "django_mongodb_backend.fields.ObjectIdAutoField"

# The backend would spend a third of each start looking for GIS libraries, which nothing here uses.
with mock.patch("ctypes.util.find_library", return_value=None):
    import_module("django_mongodb_backend.base")


class SocialgraphConfig(AppConfig):
    name = "socialgraph"
    default_auto_field = OBJECT_ID


class AuthConfig(auth.AuthConfig):
    default_auto_field = OBJECT_ID


class ContentTypesConfig(contenttypes.ContentTypesConfig):
    default_auto_field = OBJECT_ID
