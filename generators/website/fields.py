"""What is promised of a page. Any of it may be null: many real pages have a title at most."""

from typing import TypedDict

from generators.contract.generator import Nothing, Promise


class PageData(TypedDict):
    # Neither is any part of identity: unrelated pages end at one address, and any page can claim another's.
    final_url: str | None
    canonical_url: str | None
    site_name: str | None
    crypto_addresses: list[str]


class FileData(TypedDict):
    final_url: str | None
    media_type: str


PROMISES = (
    Promise("content", "page", Nothing, PageData, keyed_by_address=True),
    Promise("content", "file", Nothing, FileData, keyed_by_address=True),
)
