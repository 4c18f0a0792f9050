"""The JSON in which Linktree keeps a profile's links."""

from pydantic import AliasPath, BaseModel, Field


class Link(BaseModel):
    url: str | None = None


class Linktree(BaseModel):
    links: list[Link] = Field(validation_alias=AliasPath("props", "pageProps", "account", "links"))
    social_links: list[Link] = Field([], validation_alias=AliasPath("props", "pageProps", "socialLinks"))
