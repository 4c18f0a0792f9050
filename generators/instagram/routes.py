from generators.routing import Route, Rules, Site, none_of, words

_RESERVED = none_of(
    "about accounts api challenge developer direct directory emails explore invites legal p privacy reel"
    " reels s share stories terms tv web"
)
_NAME = r"(?!\.+(?:/|\Z))[\w.]{1,30}"

_ROUTES = (
    Route(
        "instagram_profile",
        rf"(?:/_u)?/@?{_RESERVED}(?P<key>{_NAME})(?:/(?:reels|tagged|profilecard|feed|followers|following))?",
        "https://www.instagram.com/acme.coin/",
        fold=str.lower,
    ),
    # Links to a private account's post carry 28 more characters after the shortcode.
    Route(
        "instagram_post",
        rf"(?:/{_RESERVED}(?P<author>{_NAME}))?/(?:p|reels?|tv)/{none_of('audio')}"
        r"(?P<key>[\w-]{1,28}?)(?:[\w-]{28})?(?:/(?:embed|comments|liked_by|media|c)(?:/.*)?)?",
        "https://www.instagram.com/p/DAbCdEfGhIj/",
    ),
    Route(
        "instagram_share",
        rf"/share/(?P<key>(?:(?:p|reel)/)?{none_of('p reel')}[\w-]{{1,64}})",
        "https://www.instagram.com/share/p/BAbCdEf",
    ),
)

RULES = Rules(
    sites=(
        Site(
            "instagram.com m.instagram.com instagr.am",
            _ROUTES,
            home="www.instagram.com",
            tracking=words("igsh hl locale img_index"),
        ),
    ),
    profile_url="https://www.instagram.com/{}",
    handles={"instagram_profile": "(.+)"},
)
