"""Text and links out of parsed HTML."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from generators.contract.text import links_in

Scope = LexborHTMLParser | LexborNode


def rich_text(node: LexborNode | None) -> tuple[str, tuple[str, ...]]:
    if node is None:
        return "", ()
    for line_break in node.css("br"):
        line_break.replace_with("\n")
    text = node.text()
    return text, (*hrefs_of(node, "a"), *links_in(text))


def hrefs_of(scope: Scope, selector: str) -> tuple[str, ...]:
    """Hashtags and commands are links too, but not to the web."""
    hrefs = (anchor.attributes.get("href") or "" for anchor in scope.css(selector))
    return tuple(href for href in hrefs if href.startswith("http"))


def text_of(scope: Scope, selector: str) -> str | None:
    node = scope.css_first(selector)
    return node.text().strip() if node else None


def attribute_of(scope: Scope, selector: str, name: str) -> str | None:
    node = scope.css_first(selector)
    return node.attributes.get(name) if node else None
