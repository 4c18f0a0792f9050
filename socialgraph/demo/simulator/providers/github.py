"""GitHub's REST API.

A post whose id is `owner/name`, in lower case, is a repository, and any other is a gist; `quotes` makes it a
fork. A scripted repository is named after its title and its author;
`short_links` redirects other names to it.
"""

from socialgraph.demo.simulator.messages import Request, Response, json, redirect
from socialgraph.demo.simulator.world import Person, Post, World, number

Body = dict[str, object]

NOT_FOUND = json({"message": "Not Found", "status": "404"}, 404)
TAKEN_DOWN = json({"message": "Repository access blocked", "block": {"reason": "dmca"}}, 451)
_NUMBERED = "forge/repo-"
# The way back from the id that a name hashes to.
_names: dict[int, str] = {}


def post_id(n: int) -> str:
    return f"{_NUMBERED}{n}"


def url_of(thing: Person | Post) -> str:
    if isinstance(thing, Person):
        return f"https://github.com/{thing.handle}"
    return f"https://{'' if '/' in thing.id else 'gist.'}github.com/{thing.id}"


def repository_id(name: str) -> int:
    if name.startswith(_NUMBERED) and (digits := name.removeprefix(_NUMBERED)).isdecimal():
        return int(digits)
    _names[id := number("repository", name)] = name
    return id


def api(request: Request, world: World) -> Response:
    match request.path.lower().split("/")[1:]:
        case ["users", login]:
            return _user(world.person("github", login))
        case ["user", id] if id.isdecimal():
            return _user(world.person_by_id("github", int(id)))
        case ["repos", owner, name]:
            if moved := world.short_links.get(f"https://github.com/{owner}/{name}"):
                moved_id = repository_id(moved.removeprefix("https://github.com/"))
                return redirect(f"https://api.github.com/repositories/{moved_id}")
            return _repository(world, _post(world, f"{owner}/{name}"))
        case ["repositories", id] if id.isdecimal():
            return _repository(world, _post(world, _name_of(world, int(id))))
        case ["gists", id]:
            return _gist(world, world.post("github", id))
    return NOT_FOUND


def _name_of(world: World, id: int) -> str:
    scripted = (post.id for post in world.scripted_posts("github") if repository_id(post.id) == id)
    return _names.get(id) or next(scripted, post_id(id))


def _user(person: Person | None) -> Response:
    if person is None or person.state in ("gone", "suspended"):
        return NOT_FOUND
    profile = {"name": person.name or None, "bio": person.bio or None, "blog": person.link or ""}
    unset = dict.fromkeys(("company", "location", "twitter_username"))
    counts = {
        "followers": person.followers,
        "following": 3,
        "public_repos": person.id % 40,
        "public_gists": 0,
    }
    return json({**_owner(person), **profile, **unset, **counts, "created_at": person.created})


def _owner(person: Person) -> Body:
    return {"id": person.id, "login": person.handle, "type": person.variant or "User"}


def _post(world: World, name: str) -> Post:
    if scripted := world.scripted(Post, "github", name):
        return scripted
    post = world.post("github", name)
    post.title = ""
    if not name.startswith(_NUMBERED):
        owner = world.person("github", name.partition("/")[0])
        if owner is None or owner.state in ("gone", "suspended"):
            post.state = "gone"
        else:
            post.author = owner.id
    if post.likes % 8 == 0:
        post.quotes = post_id(100_000 + number("parent", name) % 300)
    return post


def _repository(world: World, post: Post) -> Response:
    if post.state != "live":
        return TAKEN_DOWN if post.state == "suspended" else NOT_FOUND
    body = _nested_repository(world, post) | {"subscribers_count": post.likes // 20}
    if post.quotes and (parent := _post(world, post.quotes)).state == "live":
        body["parent"] = _nested_repository(world, parent)
    return json(body)


def _nested_repository(world: World, post: Post) -> Body:
    owner = world.person_by_id("github", post.author or 0)
    return {
        "id": repository_id(post.id),
        "full_name": f"{owner.handle}/{'-'.join(post.title.split()) or post.id.partition('/')[2]}",
        "owner": _owner(owner),
        "description": post.text or None,
        "homepage": post.link or "",
        "language": "Rust",
        "license": {"spdx_id": "MIT"},
        "topics": [],
        "private": False,
        "fork": bool(post.quotes),
        "archived": False,
        "created_at": post.published,
        "pushed_at": post.published,
        "stargazers_count": post.likes,
        "forks_count": post.likes // 7,
        "open_issues_count": post.likes % 13,
        "size": 420,
    }


def _gist(world: World, post: Post) -> Response:
    if post.state != "live":
        return NOT_FOUND
    body: Body = {
        "id": post.id,
        "description": post.title,
        "public": post.variant != "secret",
        "files": {"notes.md": {"content": "\n".join(filter(None, (post.text, post.link)))}},
        "created_at": post.published,
        "updated_at": post.published,
        "comments": post.likes,
    }
    if post.author:
        body["owner"] = _owner(world.person_by_id("github", post.author))
    if post.quotes:
        body["fork_of"] = {"id": post.quotes, "files": {}}
    return json(body)


HOSTS = {"api.github.com": api}
