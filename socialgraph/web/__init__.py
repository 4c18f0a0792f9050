"""The pages. Each area is a package with a `urls` module, where `<id:name>` matches a database id."""

from bson import ObjectId
from django.urls import register_converter


class IdConverter:
    regex = "[0-9a-f]{24}"

    def to_python(self, value: str) -> ObjectId:
        return ObjectId(value)

    def to_url(self, value: object) -> str:
        return str(value)


register_converter(IdConverter, "id")
