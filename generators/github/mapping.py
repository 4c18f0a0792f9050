"""GitHub's replies as objects."""

from dataclasses import dataclass
from datetime import UTC

from generators.contract.objects import Account, Content
from generators.contract.text import MAX_TEXT, links_in, tidy
from generators.github.fields import (
    GistData,
    GistMetrics,
    OwnerData,
    OwnerMetrics,
    RepositoryData,
    RepositoryMetrics,
)
from generators.github.replies import Gist, Owner, Repository, User


@dataclass(frozen=True, slots=True)
class Work:
    """A repository or a gist, with what leads on to its owner and its parent."""

    content: Content
    owner: Owner | None
    fork: bool
    # Whole if it came nested and is no fork itself; else its key. None on a fork whose parent is withheld.
    parent: "Work | str | None"


def account(user: User) -> Account:
    on_x = user.twitter_username and f"https://x.com/{user.twitter_username}"
    return Account(
        platform="github",
        platform_key=str(user.id),
        url=f"https://github.com/{user.login}",
        handle=user.login,
        name=user.name,
        bio=user.bio,
        created_at=user.created_at.astimezone(UTC),
        private=False,
        outbound_urls=[user.blog, on_x, *links_in(user.bio)],
        metrics=OwnerMetrics(
            followers=user.followers,
            following=user.following,
            repositories=user.public_repos,
            gists=user.public_gists,
        ),
        data=OwnerData(
            organisation=user.type == "Organization", company=tidy(user.company), location=tidy(user.location)
        ),
    )


def repository(reply: Repository) -> Work:
    content = Content(
        platform="github",
        platform_key=f"repo:{reply.id}",
        subtype="repository",
        url=f"https://github.com/{reply.full_name}",
        title=reply.full_name,
        text=reply.description,
        published_at=reply.created_at.astimezone(UTC),
        outbound_urls=[reply.homepage, *links_in(reply.description)],
        metrics=RepositoryMetrics(
            stars=reply.stargazers_count,
            forks=reply.forks_count,
            open_issues=reply.open_issues_count,
            size_kb=reply.size,
        ),
        data=RepositoryData(
            fork=reply.fork,
            archived=reply.archived,
            language=reply.language,
            licence=reply.license.spdx_id if reply.license else None,
            topics=reply.topics,
            pushed_at=reply.pushed_at.astimezone(UTC).isoformat() if reply.pushed_at else None,
        ),
    )
    return Work(content, reply.owner, reply.fork, _parent(reply.parent))


def _parent(nested: Repository | None) -> Work | str | None:
    if nested is None or nested.private:
        return None
    # A nested repository does not name its own parent.
    return f"repo:{nested.id}" if nested.fork else repository(nested)


def gist(reply: Gist) -> Work:
    text = "\n\n".join(file.content for file in reply.files.values() if file.content)[:MAX_TEXT]
    fork = reply.fork_of is not None
    content = Content(
        platform="github",
        platform_key=f"gist:{reply.id}",
        subtype="gist",
        url=f"https://gist.github.com/{reply.id}",
        title=reply.description,
        text=text,
        published_at=reply.created_at.astimezone(UTC),
        outbound_urls=[*links_in(reply.description), *links_in(text)],
        metrics=GistMetrics(comments=reply.comments),
        data=GistData(
            fork=fork,
            public=reply.public,
            files=list(reply.files),
            updated_at=reply.updated_at.astimezone(UTC).isoformat(),
        ),
    )
    return Work(content, reply.owner, fork, f"gist:{reply.fork_of.id}" if reply.fork_of else None)
