"""ScrapeCreators, through which TikTok and Instagram are read on one balance of credits."""

import logging

from pydantic import BaseModel

from generators.contract.absences import NO_SUCH_ACCOUNT, NO_SUCH_POST
from generators.contract.errors import Code, ExternalFetchError, blocked, unreadable
from generators.contract.generator import Absent
from generators.transport.executor import Executor
from generators.transport.provider import Provider
from generators.transport.reply import Reply

KEY = "SCRAPECREATORS_KEY"

_ABSENCES = {
    "account deactivated": Absent("suspended", "account_deactivated"),
    "account doesn't exist": NO_SUCH_ACCOUNT,
    "profile is unavailable on instagram": Absent("not_found", "account_unavailable"),
    "post not found": NO_SUCH_POST,
}
_BLOCKS = {"profile is age restricted": "age_restricted", "profile is restricted": "restricted_account"}

log = logging.getLogger(__name__)


class Envelope(BaseModel):
    """What may stand beside or in place of a payload. Neither the status nor `success` proves anything."""

    message: str | None = None
    error: str | None = None

    @property
    def said(self) -> str:
        return (self.message or "").lower().strip(" .")

    def absence(self, otherwise: Absent | None = None) -> Absent:
        """What a reply without a payload means."""
        if self.said == "profile is private":
            raise blocked("private_account")
        if absent := _ABSENCES.get(self.said, otherwise):
            return absent
        log.warning("ScrapeCreators sent no payload, saying %.200r", self.message)
        raise unreadable("changed_shape")


def judge(reply: Reply) -> None:
    if reply.status == 200 and b'"message"' not in reply.body:
        return
    envelope = reply.peek(Envelope) or Envelope()
    # A bad key can come as a 402.
    if envelope.said == "invalid api key":
        raise ExternalFetchError(Code.CREDENTIAL_REJECTED)
    if "out of credits" in envelope.said:
        raise ExternalFetchError(Code.CREDIT_EXHAUSTED)
    if envelope.said in _BLOCKS:
        raise blocked(_BLOCKS[envelope.said])
    if reply.status == 403 and envelope.error == "forbidden":
        raise blocked("restricted")


class ScrapeCreators:
    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self.provider = Provider(
            name="scrapecreators",
            origin="https://api.scrapecreators.com",
            # The vendor states no limit.
            pace="20/second",
            in_flight=32,
            headers={"x-api-key": executor.config.key(KEY)},
            needs=(KEY,),
            credit_price=0.0019,
            judge=judge,
            answers=frozenset({404}),
            timeout=60,
        )

    async def get(self, path: str, **params: str) -> Reply:
        return await self._executor.request(self.provider, path, params, credits=1)
