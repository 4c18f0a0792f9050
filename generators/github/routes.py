from generators.routing import TAIL, Route, Rules, Site, none_of

_RESERVED = none_of(
    "about account advisories apps codespaces collections contact copilot customer-stories dashboard"
    " discussions enterprise enterprises events explore features issues join login logout marketplace new"
    " notifications organizations orgs pricing pulls readme resources search security settings signup site"
    " solutions sponsors stars team topics trending user-attachments users"
)
_OWNER = rf"{_RESERVED}(?P<owner>[a-z0-9][\w-]{{0,38}})"

_ROUTES = (
    Route("github_owner", rf"/@?{_OWNER}", "https://github.com/Acme", "{owner}", str.lower),
    Route(
        "github_owner",
        rf"/(?:orgs|users|sponsors)/{_OWNER}{TAIL}",
        "https://github.com/orgs/acme/repositories",
        "{owner}",
        str.lower,
    ),
    Route(
        "github_repo",
        rf"/{_OWNER}/(?!\.*(?:\.git)?(?:/|\Z))(?P<repo>[\w.-]{{1,100}}?)(?:\.git)?{TAIL}",
        "https://github.com/acme/widget",
        "{owner}/{repo}",
        str.lower,
    ),
)
_GIST = Route(
    "github_gist",
    rf"(?:/[\w-]+)?/(?P<key>[0-9a-f]{{32}}|[0-9a-f]{{20}}|\d{{1,10}})(?:\.git|\.js)?{TAIL}",
    "https://gist.github.com/acme/0123456789abcdef0123456789abcdef",
    fold=str.lower,
)

RULES = Rules(
    sites=(
        Site("github.com", _ROUTES, home="github.com"),
        Site("gist.github.com", (_GIST,), home="gist.github.com"),
    ),
    profile_url="https://github.com/{}",
    handles={"github_owner": "(.+)"},
)
