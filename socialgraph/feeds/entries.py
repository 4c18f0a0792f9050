"""Reading a feed's entries one by one, so that a bad one costs only itself."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, RootModel, ValidationError

from generators import router
from socialgraph.feeds.feed import Page, Row
from socialgraph.intake.checking import MAX_NAME, MAX_URL_LENGTH, BadToken, checked_token
from socialgraph.intake.drafting import MAX_URLS
from socialgraph.intake.listing import ListedText, NewToken
from socialgraph.intake.times import BadTime, launch_time

Model = TypeVar("Model", bound=BaseModel)
Entries = RootModel[list[Any]]

_SITES = {"x": "https://x.com/", "telegram": "https://t.me/"}


def _text(value: object) -> str:
    return value.replace("\0", "") if isinstance(value, str) else ""


# Feeds spell "unset" as null, as absence or as a blank, also inside lists.
Text = Annotated[str, BeforeValidator(_text)]
Texts = Annotated[list[Text], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]


def page_of(entries: Iterable[Any], model: type[Model], read: Callable[[Model], Iterable[Row]]) -> Page:
    page = Page()
    for entry in entries:
        try:
            page.rows.extend(read(model.model_validate(entry)))
        except (ValidationError, BadToken):
            page.unreadable += 1
    return page


def token_of(
    chain: object,
    address: str,
    name: str = "",
    symbol: str = "",
    urls: Iterable[ListedText | str] = (),
    launched_at: object = None,
) -> NewToken:
    """Only a bad chain or address loses the token: a long name is cut, and a bad time is left out."""
    launch = None
    with suppress(BadTime):
        launch = launch_time(launched_at)
    return checked_token(chain, address, name[:MAX_NAME], symbol[:MAX_NAME], storable(urls), launch)


def storable(urls: Iterable[ListedText | str]) -> tuple[ListedText, ...]:
    texts = dict.fromkeys(ListedText(url) if isinstance(url, str) else url for url in urls)
    return tuple(text for text in texts if text.raw.strip() and len(text.raw) <= MAX_URL_LENGTH)[:MAX_URLS]


def handle(value: str, platform: str) -> ListedText:
    """From a field that holds whatever follows the host, which can be a post's or an invite's path."""
    if "/" in value and not router.classify(value).url:
        return ListedText(_SITES[platform] + value.strip().lstrip("/@"))
    return ListedText(value, platform)
