"""A post with everything that it quotes or reposts."""

from generators.contract.absences import NO_SUCH_POST
from generators.contract.errors import unless_blocked
from generators.contract.generator import Absent
from generators.contract.graph import Bundle, Graph, follow
from generators.contract.objects import Account
from generators.x.objects import Named, Post
from generators.x.reader import Reader

Original = Post | str | Absent


async def chain_from(reader: Reader, post: Post) -> Graph:
    async def step(original: Original) -> tuple[Bundle, Original | None] | None:
        found = await _whole(reader, original)
        return (await _bundle(reader, found), found.original) if isinstance(found, Post) else None

    return await follow(await _bundle(reader, post), post.original, step)


async def _whole(reader: Reader, original: Original) -> Post | Absent:
    if isinstance(original, str):
        return await _by_id(reader, original)
    if isinstance(original, Post) and not isinstance(original.original, Post | str):
        # The deepest nested post: only its own answer tells whether the chain goes on.
        direct = await _by_id(reader, original.content.platform_key)
        return direct if isinstance(direct, Post) else original
    return original


async def _by_id(reader: Reader, id: str) -> Post | Absent:
    return await unless_blocked(reader.posts.get(id)) or NO_SUCH_POST


async def _bundle(reader: Reader, post: Post) -> Bundle:
    author = await reader.account_of(post.author) if isinstance(post.author, Named) else post.author
    return Bundle(creator=author if isinstance(author, Account) else None, content=post.content)
