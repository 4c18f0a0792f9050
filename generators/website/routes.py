from generators.routing import ANY_HOST, Parts, Route, Rules, Site, words


def page_key(parts: Parts) -> str:
    """The address without scheme, `www.` or final slash, and with its query sorted by name."""
    bare = parts.host.removeprefix("www.")
    query = parts.query and "&".join(sorted(parts.query.split("&"), key=lambda pair: pair.partition("=")[0]))
    page = Parts(parts.scheme, parts.host, parts.path.rstrip("/"), query, parts.fragment.rstrip("/"))
    return (bare if "." in bare else parts.host) + page.after_host()


_ROUTES = (Route("website_page", ".*", "https://acme.example.com/about", page_key),)

RULES = Rules(
    sites=(
        Site(ANY_HOST, _ROUTES),
        Site(
            "bbc.com bbc.co.uk",
            _ROUTES,
            tracking=words(
                "xtor at_medium at_campaign at_campaign_type at_format at_link_id at_link_origin"
                " at_link_type at_ptr_name at_bbc_team"
            ),
        ),
        Site("msn.com", _ROUTES, tracking=words("ocid cvid")),
        Site("facebook.com *.facebook.com", _ROUTES, tracking=words("mibextid _rdr")),
    ),
)
