from datetime import datetime
from typing import Literal

from pydantic import Field

from socialgraph.api.asking import Id
from socialgraph.api.shapes.common import Kind, ObjectName, OwnId, Page, Shape


class Ref(Shape):
    object: Kind
    object_id: Id


class Item(Shape):
    id: OwnId
    kind: Literal["same_title", "missing_key"]
    title: str
    rule: str
    target: str | None = Field(description="The name that gave no object, for a missing key.")
    size: int = Field(description="How many objects it is about.")
    members: list[ObjectName] = Field(description="The first few of them.")


class Candidate(Item):
    state: str
    platform: str | None
    evidence: list[str]
    boilerplate: bool
    stamp: Id = Field(description="Send it back with a decision. It changes whenever the item does.")


class CandidatePage(Page):
    items: list[Candidate]


class WholeCandidate(Candidate):
    objects: list[Ref] = Field(description="All the members, oldest first.")


class Decision(Item):
    candidate_id: Id
    verdict: Literal["same", "different", "unsure", "undo"]
    by: str
    at: datetime
    reason: str
    undoes: Id | None
    undone_by: Id | None


class DecisionPage(Page):
    items: list[Decision]
