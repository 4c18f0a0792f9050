"""The world's things as Reddit writes them. A `Post`'s variant is `comment`, or `deleted` by its author."""

from string import ascii_lowercase, digits

from socialgraph.demo.simulator.world import Person, Place, Post, World, number

HOME = "https://www.reddit.com"

Data = dict[str, object]


def base36(n: int) -> str:
    return (base36(n // 36) if n >= 36 else "") + (digits + ascii_lowercase)[n % 36]


def post_id(n: int) -> str:
    return base36(36**6 + n)


def url_of(thing: Person | Place | Post) -> str:
    if not isinstance(thing, Post):
        return f"{HOME}/{'user' if isinstance(thing, Person) else 'r'}/{thing.handle}/"
    path = f"{post_id(0)}/comment/{thing.id}" if thing.variant == "comment" else thing.id
    return f"{HOME}/comments/{path}/"


def user(person: Person) -> Data:
    if person.state == "suspended":
        return {"is_suspended": True, "name": person.handle}
    bio = f"{person.bio} {person.link}" if person.link else person.bio
    return {
        "id": base36(person.id),
        "name": person.handle,
        "created_utc": person.created.timestamp(),
        "link_karma": person.followers,
        "comment_karma": 0,
        "total_karma": person.followers,
        "is_employee": False,
        "has_verified_email": True,
        "subreddit": {"title": person.name, "public_description": bio},
    }


def subreddit(place: Place) -> Data:
    private = place.state == "private"
    return {
        "name": f"t5_{base36(place.id)}",
        "display_name": place.handle,
        "title": place.title,
        "public_description": place.description,
        "description": "",
        "subscribers": None if private else place.members,
        "subreddit_type": "private" if private else "public",
        "over18": False,
        "quarantine": False,
        "created_utc": place.created.timestamp(),
    }


def comment(world: World, id: str) -> Data | None:
    post = world.post("reddit", id)
    if post.state != "live":
        return None
    parent = post_id(0)
    return _written(world, post, f"{parent}/comment/{id}") | {
        "name": f"t1_{id}",
        "body": "[deleted]" if post.variant == "deleted" else post.text_with_link,
        "link_id": f"t3_{parent}",
        "parent_id": f"t3_{parent}",
    }


def submission(world: World, id: str, *, nested: bool = False) -> Data | None:
    post = world.post("reddit", id)
    if post.state != "live":
        return None
    deleted = post.variant == "deleted"
    data = _written(world, post, id)
    data |= {
        "name": f"t3_{id}",
        "title": post.title,
        "selftext": "[deleted]" if deleted else post.text,
        "url": post.link or f"{HOME}{data['permalink']}",
        "is_self": not post.link,
        "over_18": False,
        "upvote_ratio": 0.9,
        "num_comments": post.likes // 20,
        "num_crossposts": 0,
        "removed_by_category": "deleted" if deleted else None,
    }
    if original := _original(world, post):
        parent = None if nested else submission(world, original, nested=True)
        data |= {"crosspost_parent": f"t3_{original}", "crosspost_parent_list": [parent] if parent else []}
    return data


def _original(world: World, post: Post) -> str | None:
    if world.scripted(Post, "reddit", post.id):
        return post.quotes
    seed = number("crosspost", post.id)
    return None if seed % 12 else post_id(seed % 10**9)


def _written(world: World, post: Post, path: str) -> Data:
    author = world.person_by_id("reddit", post.author) if post.author else None
    place = world.place_by_id("reddit", post.place) if post.place else None
    name = place.handle if place else f"u_{author.handle if author else 'nobody'}"
    data: Data = {
        "id": post.id,
        "permalink": f"/r/{name}/comments/{path}/",
        "created_utc": post.published.timestamp(),
        "score": post.likes,
        "author": "[deleted]",
        "subreddit": name,
        "subreddit_id": f"t5_{base36(place.id if place else number(name))}",
        "subreddit_type": "public" if place else "user",
    }
    if author and author.state != "gone" and post.variant != "deleted":
        data |= {"author": author.handle, "author_fullname": f"t2_{base36(author.id)}"}
    return data
