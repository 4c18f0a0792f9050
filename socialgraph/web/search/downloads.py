"""The objects and the listers of a search, each as a whole file. Its tokens are the token list's."""

from collections.abc import Iterator

from django.http import StreamingHttpResponse

from socialgraph.browse.lister_search import as_url, listers_of
from socialgraph.browse.object_search import all_by_handle, handle_in
from socialgraph.browse.search import search
from socialgraph.explorer.queries import to_the_end
from socialgraph.explorer.users import DOWNLOAD_PAGE, TOKEN_COLUMNS
from socialgraph.mongo import Doc
from socialgraph.reading import current_handle, object_label
from socialgraph.web.download import download

OBJECT_COLUMNS = (
    *("id", "object", "platform", "platform_key", "subtype", "label", "handle", "former", "url"),
    *("token_count", "listed_count"),
)


def objects(wanted: str, text: str) -> StreamingHttpResponse:
    """Each member of an approved group has its own row."""
    described = (hit | {"label": object_label(hit), "handle": current_handle(hit)} for hit in _objects(text))
    return download(wanted, "objects", OBJECT_COLUMNS, described)


def listers(wanted: str, text: str) -> StreamingHttpResponse:
    found = as_url(text)
    tokens = to_the_end(lambda cursor: listers_of(text, found, cursor, DOWNLOAD_PAGE))
    return download(wanted, "listers", TOKEN_COLUMNS, (each | {"token_id": each["_id"]} for each in tokens))


def _objects(text: str) -> Iterator[Doc]:
    first = {hit["_id"]: hit for hit in search(text, DOWNLOAD_PAGE, raw=True).objects}
    yield from first.values()
    yield from (hit for hit in all_by_handle(handle_in(text)) if hit["_id"] not in first)
