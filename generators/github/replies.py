"""The parts of GitHub's REST replies that we read."""

from pydantic import AwareDatetime, BaseModel


class Owner(BaseModel):
    """An account as it arrives inside a repository or a gist."""

    id: int
    login: str


class User(Owner):
    type: str
    name: str | None
    bio: str | None
    blog: str | None
    company: str | None
    location: str | None
    twitter_username: str | None = None
    created_at: AwareDatetime
    followers: int | None = None
    following: int | None = None
    public_repos: int | None = None
    public_gists: int | None = None


class Licence(BaseModel):
    spdx_id: str | None = None


class Repository(BaseModel):
    id: int
    full_name: str
    owner: Owner
    description: str | None
    homepage: str | None
    language: str | None
    license: Licence | None
    topics: list[str] = []
    private: bool
    fork: bool
    archived: bool
    created_at: AwareDatetime
    pushed_at: AwareDatetime | None
    stargazers_count: int | None = None
    forks_count: int | None = None
    open_issues_count: int | None = None
    size: int | None = None
    parent: "Repository | None" = None


class GistFile(BaseModel):
    content: str | None = None


class GistOrigin(BaseModel):
    id: str


class Gist(BaseModel):
    id: str
    owner: Owner | None = None
    description: str | None
    public: bool
    files: dict[str, GistFile]
    created_at: AwareDatetime
    updated_at: AwareDatetime
    comments: int | None = None
    fork_of: GistOrigin | None = None


class Block(BaseModel):
    reason: str


class Failure(BaseModel):
    message: str
    block: Block | None = None
