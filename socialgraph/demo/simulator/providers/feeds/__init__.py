"""The six feeds, each in its own wire format, over one market."""

from socialgraph.demo.simulator.messages import Handler, Request, Response, json
from socialgraph.demo.simulator.providers.feeds.market import Launch, listed, market_of
from socialgraph.demo.simulator.world import World


def dexscreener(request: Request, world: World) -> Response:
    if request.path.startswith("/token-profiles/"):
        return json(
            [
                {"chainId": "solana", "tokenAddress": each.address, "links": _links(each) or None}
                for each in listed(world, "dexscreener", 30, 5)
            ]
        )
    wanted = request.path.rpartition("/")[2].split(",")
    return json([_pair(each) for each in listed(world, "dexscreener", 60, 5) if each.address in wanted])


def geckoterminal(request: Request, world: World) -> Response:
    network = {"network": {"data": {"id": "solana", "type": "network"}}}
    entries = [
        {
            "id": f"solana_{each.address}",
            "attributes": {
                "address": each.address,
                **_names(each),
                "websites": [each.website] if each.website else [],
                "twitter_handle": _path(each.twitter) or None,
                "telegram_handle": _path(each.telegram) or None,
            },
            "relationships": network,
        }
        for each in listed(world, "geckoterminal", 40, 15)
    ]
    return json({"data": entries})


def jupiter(request: Request, world: World) -> Response:
    launches = listed(world, "jupiter", 30)
    return json([{"id": e.address, **_names(e), **_fields(e), "createdAt": e.at} for e in launches])


def pumpfun(request: Request, world: World) -> Response:
    if request.path != "/coins":
        return json({"statusCode": 404, "path": request.path, "message": f"Cannot GET {request.path}"}, 404)
    market, offset = market_of(world), int(request.query.get("offset", 0))
    depth = len(market.scripted.get("pumpfun", range(market.depth)))
    count = min(int(request.query.get("limit", 70)), 70, depth - offset) if offset <= 1000 else 0
    launches = listed(world, "pumpfun", max(count, 0), skip=offset)
    return json(
        [{"mint": e.address, **_names(e), **_fields(e), "created_timestamp": _ms(e)} for e in launches]
    )


def coingecko(request: Request, world: World) -> Response:
    coins = {each.address.lower(): each for each in listed(world, "coingecko", 20, 900)}
    wanted = request.path.rpartition("/")[2]
    if wanted == "list":
        return json([{"id": id, **_names(e), "platforms": {"solana": e.address}} for id, e in coins.items()])
    if not (coin := coins.get(wanted)):
        return json({"error": "coin not found"}, 404)
    links = {
        "homepage": [coin.website, "", ""],
        "twitter_screen_name": _path(coin.twitter),
        "telegram_channel_identifier": _path(coin.telegram),
        "subreddit_url": None,
    }
    return json({"id": wanted, "links": links})


def tokenlist(request: Request, world: World) -> Response:
    launches = listed(world, "tokenlist", 20, 1800)
    tokens = [{"chainId": 101, "address": e.address, **_names(e), "extensions": _fields(e)} for e in launches]
    return json({"name": "An invented list", "timestamp": "2021-03-03T19:57:21+0000", "tokens": tokens})


def _pair(launch: Launch) -> dict[str, object]:
    base = {"address": launch.address, **_names(launch)}
    info = {"websites": [], "socials": _links(launch)}
    return {"chainId": "solana", "baseToken": base, "pairCreatedAt": _ms(launch), "info": info}


def _names(launch: Launch) -> dict[str, str]:
    return {"name": launch.name, "symbol": launch.symbol}


def _fields(launch: Launch) -> dict[str, str]:
    return {name: url for name in ("twitter", "telegram", "website") if (url := getattr(launch, name))}


def _links(launch: Launch) -> list[dict[str, str]]:
    return [{"type": name, "url": url} for name, url in _fields(launch).items()]


def _path(url: str) -> str:
    return url.split("/", 3)[-1]


def _ms(launch: Launch) -> int:
    return int(launch.at.timestamp() * 1000)


HOSTS: dict[str, Handler] = {
    "api.dexscreener.com": dexscreener,
    "api.geckoterminal.com": geckoterminal,
    "api.jup.ag": jupiter,
    "frontend-api-v3.pump.fun": pumpfun,
    "api.coingecko.com": coingecko,
    "tokens.uniswap.org": tokenlist,
}
