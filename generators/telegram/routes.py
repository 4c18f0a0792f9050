from generators.routing import Route, Rules, Site, none_of

_RESERVED = none_of(
    "addemoji addlist addstickers addstyle addtheme auction bg boost c call confirmphone contact giftcode i"
    " invoice iv joinchat login m msg newbot nft proxy s setlanguage share socks"
)
_NAME = rf"@?{_RESERVED}(?!\w*__)(?P<name>[a-z](?:\w{{0,30}}[a-z0-9])?)"
_POST = r"(?:/\d+)?/(?P<post>[1-9]\d{0,9})"

_ROUTES = (
    Route("telegram_chat", rf"(?:/s)?/{_NAME}", "https://t.me/AcmeCoin", "{name}", str.lower),
    # A plus before digits alone is a phone number. A space is a plus that was decoded once too often.
    Route("telegram_invite", r"/[+ ](?!\d+\Z)(?P<key>[\w-]{8,64})", "https://t.me/+AbCdEfGhIjKlMnOp"),
    Route("telegram_invite", r"/joinchat/(?P<key>[\w-]{8,64})", "https://t.me/joinchat/AbCdEfGhIjKlMnOp"),
    Route(
        "telegram_post", rf"(?:/s)?/{_NAME}{_POST}", "https://t.me/acmecoin/42", "{name}/{post}", str.lower
    ),
    # A bot's app, which is no part of its identity.
    Route("telegram_chat", rf"/{_NAME}/[a-z]\w{{2,63}}", "https://t.me/AcmeBot/play", "{name}", str.lower),
)

RULES = Rules(
    sites=(
        Site("t.me telegram.me telegram.dog", _ROUTES, home="t.me"),
        Site("*.t.me", _ROUTES, path_in_subdomain=True),
        Site(
            "web.telegram.org",
            (
                Route(
                    "telegram_chat",
                    f"/(?=@){_NAME}",
                    "https://web.telegram.org/k/#@AcmeCoin",
                    "{name}",
                    str.lower,
                ),
            ),
            path_in_fragment="@",
        ),
        Site("telegram.org a.t.me auth.t.me k.t.me web.t.me z.t.me"),
    ),
    profile_url="https://t.me/{}",
    handles={"telegram_chat": "(.+)"},
)
