"""ScrapeCreators, which answers for both TikTok and Instagram."""

from socialgraph.demo.simulator.messages import Request, Response, json
from socialgraph.demo.simulator.providers import instagram, tiktok
from socialgraph.demo.simulator.world import World

_ENDPOINTS = tiktok.ENDPOINTS | instagram.ENDPOINTS


def _api(request: Request, world: World) -> Response:
    if not request.headers.get("x-api-key"):
        return json({"success": False, "message": "Invalid API key"}, 401)
    if request.path not in _ENDPOINTS:
        return json({"success": False, "message": "Unknown endpoint"}, 400)
    status, payload = _ENDPOINTS[request.path](request.query, world)
    envelope = {"success": True, "credits_remaining": 100_000, "credits_charged": int(status == 200)}
    return json(envelope | payload, status)


HOSTS = {"api.scrapecreators.com": _api}
