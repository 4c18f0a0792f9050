from typing import Any

from django.db.migrations import RunPython


def plain_index(collection: str, *fields: str) -> RunPython:
    """An index for one of Django's own models. Their unique indexes are partial, so queries skip them."""

    def create(apps: Any, schema_editor: Any) -> None:
        schema_editor.get_collection(collection).create_index(fields, name="_".join([*fields, "plain"]))

    return RunPython(create, RunPython.noop)
