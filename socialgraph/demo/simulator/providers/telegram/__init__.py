"""t.me's pages and the Bot API.

A `Person` is a user, or a `bot` by its variant. A `Place` is a channel, or by its variant a `group`, a
`shell` (only "Channel created") or `empty` (no message at all); a `private` one has no preview. A place whose
handle starts with a plus is an invite. A post's id is `name/number` in lower case, or a number that no
other post has.
"""

import re

from socialgraph.demo.simulator.messages import Request, Response, html, json, redirect
from socialgraph.demo.simulator.providers.telegram import markup
from socialgraph.demo.simulator.providers.telegram.chats import PLATFORM, chat_named, locate, post_at
from socialgraph.demo.simulator.world import Person, Place, Post, World

_PATH = re.compile(r"(/s)?/([\w+-]+)(?:/(\d+))?")


def url_of(thing: Person | Place | Post) -> str:
    return f"https://t.me/{locate(thing) if isinstance(thing, Post) else thing.handle}"


def post_id(n: int) -> str:
    return str(1_000_000 + n)


def pages(request: Request, world: World) -> Response:
    if not (path := _PATH.fullmatch(request.path)):
        return redirect("https://telegram.org/", 302)
    history, name, number = path.groups()
    if number:
        return _embed(world, name, number)
    chat = chat_named(world, name)
    if not history:
        return html(markup.card(chat) if chat else markup.vacant_card(name))
    if isinstance(chat, Place) and chat.variant != "group" and chat.state == "live":
        return html(markup.preview(chat))
    return redirect(f"https://t.me/{name}", 302)


def bot_api(request: Request, world: World) -> Response:
    if re.fullmatch(r"/bot[^/]+/getMe", request.path):
        return json({"ok": True, "result": {"id": 7, "is_bot": True, "first_name": "Simulated"}})
    if not re.fullmatch(r"/bot[^/]+/getChat", request.path):
        return _failure(404, "Not Found")
    wanted = request.query.get("chat_id", "")
    if re.fullmatch(r"-\d+", wanted):
        wanted = world.place_by_id(PLATFORM, -int(wanted) - 10**12).handle
    chat = chat_named(world, wanted.removeprefix("@"))
    if not isinstance(chat, Place):
        return _failure(400, "Bad Request: chat not found")
    kind = "supergroup" if chat.variant == "group" else "channel"
    result = {"id": -(10**12) - chat.id, "type": kind, "title": chat.title, "username": chat.handle}
    return json({"ok": True, "result": result})


def _embed(world: World, name: str, number: str) -> Response:
    post, chat = post_at(world, name, number)
    if not isinstance(chat, Place):
        return html(markup.embed_error(f"Channel with username <b>@{name}</b> not found"))
    if post.state != "live":
        hidden = post.state != "gone"
        return html(markup.embed_error("This message cannot be displayed" if hidden else "Post not found"))
    author = world.scripted(Person, PLATFORM, post.author or 0) if chat.variant == "group" else None
    origin = post.quotes and locate(world.post(PLATFORM, post.quotes), world)
    return html(markup.embed(chat, number, post, author, origin))


def _failure(status: int, description: str) -> Response:
    return json({"ok": False, "error_code": status, "description": description}, status)


HOSTS = {"t.me": pages, "api.telegram.org": bot_api}
