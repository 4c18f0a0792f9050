from generators.routing import TAIL, Route, Rules, Site, fold_spacing, fold_text, none_of, words

_NAME = r"\w{1,15}"
_RESERVED = none_of(
    "i intent search hashtag home explore share compose settings messages notifications login about logout"
    " signup account tos privacy statuses communities download"
)
_ID = r"(?P<key>[1-9]\d{0,19})"
_TABS = (
    "photo|header_photo|media|with_replies|highlights|articles|likes|about|bio|affiliates|superfollows|lists"
    "|communities|followers|following|verified_followers|followers_you_follow"
)
_TEXT = "(?P<key>.+)"

_ROUTES = (
    Route(
        "x_profile",
        rf"/{_RESERVED}@?{_RESERVED}(?P<key>{_NAME})(?:/(?:{_TABS}))?",
        "https://x.com/AcmeCoin",
        fold=str.lower,
    ),
    # X ignores what stands before `/status/`, so even a bad handle there leads to the post.
    Route(
        "x_tweet",
        rf"(?:/i/web|/@?{_RESERVED}(?P<author>{_NAME})|/[^/]+)?/status(?:es)?/{_ID}{TAIL}",
        "https://x.com/AcmeCoin/status/1800000000000000001",
    ),
    Route(
        "x_tweet",
        rf"/{_RESERVED}(?P<author>{_NAME})/article/{_ID}{TAIL}",
        "https://x.com/AcmeCoin/article/1800000000000000002",
    ),
    Route("x_community", rf"/i/communities/{_ID}{TAIL}", "https://x.com/i/communities/1900000000000000001"),
    Route("x_trending", rf"/i/trending/{_ID}", "https://x.com/i/trending/1870000000000000001"),
    Route(
        "x_tweet_search", "/search", "https://x.com/search?q=%24ACME", fold=fold_text, parameter=("q", _TEXT)
    ),
    Route("x_tweet_search", "/hashtag/(?P<key>[^/]+)", "https://x.com/hashtag/Acme", "#{key}", fold_text),
    Route(
        "x_intent",
        "/(?:intent/(?:post|tweet)|compose/(?:post|tweet)|share)",
        "https://x.com/intent/post?text=buy+more+acme",
        fold=fold_spacing,
        parameter=("text", _TEXT),
    ),
    Route(
        "x_profile",
        "/intent/(?:user|follow)",
        "https://x.com/intent/follow?screen_name=AcmeCoin",
        fold=str.lower,
        parameter=("screen_name", rf"@?{_RESERVED}(?P<key>{_NAME})"),
    ),
    Route(
        "x_profile",
        "/intent/(?:user|follow)",
        "https://x.com/intent/user?user_id=123",
        "id:{key}",
        parameter=("user_id", _ID),
    ),
    Route("x_profile", rf"/i/user/{_ID}", "https://x.com/i/user/123", "id:{key}"),
)

RULES = Rules(
    sites=(
        Site(
            "x.com mobile.x.com m.x.com twitter.com mobile.twitter.com m.twitter.com"
            " fxtwitter.com fixupx.com twittpr.com vxtwitter.com fixvx.com xcancel.com",
            _ROUTES,
            home="x.com",
            tracking=words("s t lang src ref_src ref_url f mx"),
            path_in_fragment="!",
        ),
        Site(
            "t.co", (Route("x_short_link", r"/(?P<key>[a-z0-9]{1,32})", "https://t.co/AbC123xyz0"),), "t.co"
        ),
    ),
    profile_url="https://x.com/{}",
    handles={"x_profile": r"(\w+)"},
)
