"""X, as FxTwitter, twitterapi.io, the page reader and t.co show it.

A post whose `variant` is "repost" reposts the one that it `quotes`. A post whose id is "trend:" and a number
scripts that trend's title.
"""

from socialgraph.demo.simulator.messages import Handler, Request, Response, html, json, redirect
from socialgraph.demo.simulator.providers.x import fxtwitter, twitterapi
from socialgraph.demo.simulator.providers.x.things import post_id, url_of
from socialgraph.demo.simulator.world import World, number

__all__ = ["HOSTS", "post_id", "url_of"]


def _page_reader(request: Request, world: World) -> Response:
    trend = world.post("x", f"trend:{request.path.rpartition('/')[2]}")
    title = f"{trend.title} / X" if trend.state == "live" else "X"
    page = {"title": title, "url": request.path[1:], "content": trend.text}
    return json({"code": 200, "status": 20000, "data": page})


def _short_link(request: Request, world: World) -> Response:
    if scripted := world.short_links.get(f"https://t.co{request.path}"):
        return redirect(scripted)
    seed = number("t.co", request.path)
    if seed % 20 == 0:
        return html("<title>t.co / X</title><h1>Nothing to see here</h1>", 404)
    if seed % 3 == 0:
        return redirect(f"https://twitter.com/i/status/{post_id(seed)}")
    return redirect(f"https://site{seed % 99_991}.example.com/")


HOSTS: dict[str, Handler] = {
    "api.fxtwitter.com": fxtwitter.handle,
    "api.twitterapi.io": twitterapi.handle,
    "r.jina.ai": _page_reader,
    "t.co": _short_link,
}
