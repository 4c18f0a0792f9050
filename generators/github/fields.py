from typing import TypedDict

from generators.contract.generator import Promise


class OwnerMetrics(TypedDict):
    followers: int | None
    following: int | None
    repositories: int | None
    gists: int | None


class OwnerData(TypedDict):
    organisation: bool
    company: str | None
    location: str | None


class RepositoryMetrics(TypedDict):
    stars: int | None
    forks: int | None
    open_issues: int | None
    size_kb: int | None


class RepositoryData(TypedDict):
    fork: bool
    archived: bool
    language: str | None
    licence: str | None
    topics: list[str]
    pushed_at: str | None


class GistMetrics(TypedDict):
    comments: int | None


class GistData(TypedDict):
    fork: bool
    public: bool
    files: list[str]
    updated_at: str


PROMISES = (
    Promise("account", None, OwnerMetrics, OwnerData),
    Promise("content", "repository", RepositoryMetrics, RepositoryData),
    Promise("content", "gist", GistMetrics, GistData),
)
