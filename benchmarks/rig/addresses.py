"""The pages that are timed. It runs in the installation's own process."""

from urllib.parse import quote

from socialgraph import paging
from socialgraph.models.tie import Tie
from socialgraph.mongo import Doc, rows
from socialgraph.templatetags.display import object_url, token_url

ADMIN = "/admin/socialgraph"
API = "/api/v1/"


def addresses(marks: Doc) -> Doc:
    """By name, our addresses, and the admin's for the same views."""
    token, famous_token = marks["token"], marks["famous_token"]
    tokens = {"ordinary": token, "famous": famous_token}
    accounts = {name: marks[name] | {"object": "account"} for name in tokens}
    word, address = marks["common_word"], token["address"]
    middle = paging.encode([token["started_at"], token["_id"]])
    ours = {
        "list": "/",
        "list, chain": "/?chain=bsc",
        "list, watched": "/?tracking=watched",
        "list, platform and status": "/?platform=x&status=not_found",
        "list, signal": "/?signal=renamed",
        "list, four filters": "/?chain=arbitrum&platform=telegram&status=blocked&signal=renamed",
        "list, most earlier users": "/?sort=earlier",
        "list, middle page": f"/?after={middle}",
        "list, word": f"/?q={word}",
        "list, word, newest": f"/?q={word}&sort=newest",
        "search, word": f"/search/?all&q={word}",
        "search, address": f"/search/?all&q={address}",
        "search, famous URL": f"/search/?all&q={quote(marks['famous']['url'])}",
        "search, handle": f"/search/?all&q=@{marks['ordinary']['handle']}",
        "suggestions": f"/search/suggestions/?q={word[:2]}",
        "famous post": f"/contents/{marks['famous_post']['_id']}/",
        "famous account, last page": _last_page(accounts["famous"]),
        "chain": f"/contents/{marks['chain']['_id']}/",
        "compare": f"/compare/?a={token['_id']}&b={marks['other_token']['_id']}",
        "compare, famous": f"/compare/?a={token['_id']}&b={famous_token['_id']}",
        "shared": "/shared/",
        "shared, platform and month": f"/shared/?platform=x&period=month&on={token['started_at'].date()}",
        "lab": "/lab/",
        "health": "/health/",
        "review": "/review/",
    }
    admin = {
        "list": f"{ADMIN}/token/",
        "list, chain": f"{ADMIN}/token/?chain=bsc",
        "list, watched": f"{ADMIN}/token/?tracking__exact=watched",
        "search, word": f"{ADMIN}/token/?q={word}",
        "search, address": f"{ADMIN}/token/?q={address}",
        "famous post": f"{ADMIN}/content/{marks['famous_post']['_id']}/change/",
    }
    for name, account in accounts.items():
        ours |= {
            f"{name} token": token_url(tokens[name]),
            f"{name} token, with the answer": token_url(tokens[name]),
            f"{name} token, overlap": f"{token_url(tokens[name])}overlap/",
            f"{name} token, graph": f"/graph/?token={tokens[name]['_id']}",
            f"{name} account": object_url(account),
            f"{name} account, graph": f"/graph/?object=account:{account['_id']}",
        }
        admin[f"{name} token"] = f"{ADMIN}/token/{tokens[name]['_id']}/change/"
        admin[f"{name} token, with the answer"] = admin[f"{name} token"] + "?answer"
        admin[f"{name} account"] = f"{ADMIN}/account/{account['_id']}/change/"
    return {"ours": ours | {f"API {name}": API + path for name, path in _api(marks).items()}, "admin": admin}


def _api(marks: Doc) -> dict[str, str]:
    token, famous = f"tokens/{marks['famous_token']['_id']}", f"objects/account/{marks['famous']['_id']}"
    return {
        "tokens": "tokens",
        "tokens, filtered": "tokens?platform=x&status=not_found",
        "lookup": f"lookup?q={marks['common_word']}",
        "token": token,
        "links": f"{token}/links",
        "overlap": f"{token}/overlap",
        "compare": f"{token}/overlap/{marks['token']['_id']}",
        "object": famous,
        "object's tokens": f"{famous}/tokens",
        "metrics": f"{famous}/metrics",
        "chain": f"objects/content/{marks['chain']['_id']}/chain",
        "shared": "shared",
        "candidates": "candidates",
        "health": "health",
    }


def _last_page(stored: Doc) -> str:
    query, newest = {"object_id": stored["_id"], "link_depth": {"$in": [0, 1]}}, [("started_at", -1)]
    tie = next(rows(Tie).find(query, sort=newest, skip=min(paging.PAGE_SIZE, stored["token_count"] - 1)))
    return f"{object_url(stored)}tokens/?after={paging.encode([tie['started_at'], tie['token_id']])}"
