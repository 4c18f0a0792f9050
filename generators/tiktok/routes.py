from generators.routing import Route, Rules, Site, fold_text, words

_HANDLE = r"[\w.-]{1,32}"
_ID = r"(?P<key>[1-9]\d{5,19})"
_CODE = r"(?P<key>[a-z0-9]{4,32})"
_TRACKING = words(
    "_d _r _t checksum enter_from enter_method is_copy_url is_from_webapp lang language refer sec_uid"
    " sec_user_id sender_device sender_web_id share_app_id share_author_id share_item_id share_link_id"
    " sharer_language social_share_type source t timestamp tt_from u_code ug_btm user_id web_id"
)

_ROUTES = (
    Route(
        "tiktok_post",
        rf"/@(?:(?P<author>{_HANDLE})|[^/]*)/(?:video|photo)/{_ID}",
        "https://www.tiktok.com/@acme.coin/video/7400000000000000001",
    ),
    Route(
        "tiktok_profile",
        rf"/@(?P<key>{_HANDLE})(?:/live)?",
        "https://www.tiktok.com/@acme.coin",
        fold=str.lower,
    ),
    Route("tiktok_short_link", f"/t/{_CODE}", "https://www.tiktok.com/t/ZTabcDEF1/", "t/{key}"),
    Route(
        "tiktok_post",
        rf"/(?:share/video|embed|embed/v2|player/v1|video|v)/{_ID}(?:\.html)?",
        "https://www.tiktok.com/embed/7400000000000000001",
    ),
    Route(
        "tiktok_sound", rf"/music/(?:[^/]*-)?{_ID}", "https://www.tiktok.com/music/Acme-7300000000000000001"
    ),
    Route("tiktok_tag", "/tag/(?P<key>[^/]+)", "https://www.tiktok.com/tag/Acme", fold=fold_text),
    Route(
        "tiktok_search",
        "/search(?:/(?:video|user|live|photo))?",
        "https://www.tiktok.com/search?q=acme%20coin",
        fold=fold_text,
        parameter=("q", "(?P<key>.+)"),
    ),
    # A page of the videos found for the words of its slug.
    Route(
        "tiktok_search",
        "/discover/(?P<key>[^/]+)",
        "https://www.tiktok.com/discover/acme-coin",
        fold=lambda slug: fold_text(slug.replace("-", " ")),
    ),
)


def _short_links(label: str) -> Site:
    host = f"{label}.tiktok.com"
    route = Route("tiktok_short_link", f"/{_CODE}", f"https://{host}/ZMabcDEF1/", f"{label}/{{key}}")
    return Site(host, (route,), host, _TRACKING)


RULES = Rules(
    sites=(
        Site("tiktok.com m.tiktok.com", _ROUTES, "www.tiktok.com", _TRACKING),
        *map(_short_links, ("vm", "vt")),
    ),
    profile_url="https://www.tiktok.com/@{}",
    handles={"tiktok_profile": "(.+)"},
)
