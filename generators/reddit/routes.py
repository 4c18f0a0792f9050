from generators.routing import TAIL, Route, Rules, Site, none_of

_ID = r"(?P<key>[a-z0-9]{1,13})"
_PLACE = r"(?:r|u|user)/[\w.-]{2,32}"
# A post or share link that is malformed must not pass for the place it is in.
_TAB = r"(?:/(?!s(?:/|\Z)|comments/|gallery/).*)?"
_TRACKING = frozenset({"share_id", "rdt", "ref", "ref_source"})

_ROUTES = (
    Route(
        "reddit_comment",
        rf"(?:/{_PLACE})?/comments/[a-z0-9]{{1,13}}/[^/]+/{_ID}",
        "https://www.reddit.com/r/acme/comments/1abc23/comment/k9xyz12/",
        fold=str.lower,
    ),
    Route(
        "reddit_post",
        rf"(?:/{_PLACE})?/(?:comments|gallery)/{_ID}{TAIL}",
        "https://www.reddit.com/r/acme/comments/1abc23/launch_day/",
        fold=str.lower,
    ),
    Route(
        "reddit_share",
        rf"/(?P<key>{_PLACE}/s/[a-z0-9]{{1,32}})",
        "https://www.reddit.com/r/acme/s/AbC123xyzQ",
        fold=lambda path: path[: path.rindex("/")].lower() + path[path.rindex("/") :],
    ),
    Route(
        "reddit_subreddit",
        rf"/r/{none_of('all popular random')}(?P<key>\w{{2,24}}){_TAB}",
        "https://www.reddit.com/r/Acme/",
        fold=str.lower,
    ),
    Route(
        "reddit_user",
        rf"/u(?:ser)?/(?P<key>[\w-]{{3,24}}){_TAB}",
        "https://www.reddit.com/user/AcmeDev/",
        fold=str.lower,
    ),
)

RULES = Rules(
    sites=(
        Site("reddit.com old.reddit.com new.reddit.com m.reddit.com", _ROUTES, "www.reddit.com", _TRACKING),
        Site("*.reddit.com", _ROUTES, tracking=_TRACKING),
        Site(
            "redd.it", (Route("reddit_post", f"/{_ID}", "https://redd.it/1abc23", fold=str.lower),), "redd.it"
        ),
        Site("*.redd.it"),  # Media files.
    ),
    # Only `r/name` and `u/name` get through: a name alone could be either.
    profile_url="https://www.reddit.com/{}",
    handles={"reddit_subreddit": "(.+)", "reddit_user": "(.+)"},
)
