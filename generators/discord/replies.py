"""The parts of Discord's invite replies that we read."""

from typing import Self

from pydantic import BaseModel, Field, model_validator

GROUP_CHAT, FRIEND = 1, 2


class Guild(BaseModel):
    id: str = Field(pattern=r"^[0-9]{1,20}$")
    name: str
    description: str | None
    vanity_url_code: str | None
    features: list[str]
    verification_level: int
    nsfw_level: int
    premium_subscription_count: int | None = None


class Invite(BaseModel):
    code: str
    type: int = 0
    guild: Guild | None = None
    approximate_member_count: int | None = None
    approximate_presence_count: int | None = None

    @model_validator(mode="after")
    def _only_a_personal_invite_has_no_server(self) -> Self:
        if self.guild is None and self.type not in (GROUP_CHAT, FRIEND):
            raise ValueError("a server invite without its server")
        return self


class Failure(BaseModel):
    code: int


class Limited(BaseModel):
    retry_after: float = Field(ge=0, allow_inf_nan=False)
