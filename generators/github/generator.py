from generators.contract.absences import NO_SUCH_ACCOUNT
from generators.contract.errors import unless_blocked
from generators.contract.generator import Absent, Answer, Generator, Kind, Known, alone
from generators.contract.graph import Bundle, follow
from generators.contract.objects import Object
from generators.contract.target import Target
from generators.github.client import Client, path_of
from generators.github.fields import PROMISES
from generators.github.mapping import Work
from generators.transport.executor import Executor
from generators.transport.provider import Provider

NO_REPOSITORY = Absent("not_found", "no_such_repository")
NO_GIST = Absent("not_found", "no_such_gist")


class GitHubGenerator(Generator):
    platform = "github"
    label = "GitHub"
    kinds = {
        "github_owner": Kind("The user or organisation", calls=1),
        "github_repo": Kind("The repository and its owner; for a fork, its parents too", calls=2),
        "github_gist": Kind("The gist and its owner; for a fork, its parents too", calls=2),
    }
    promises = PROMISES

    def __init__(self, executor: Executor) -> None:
        super().__init__(executor)
        self._client = Client(executor)
        self.providers = {self._client.provider: "https://github.com/github"}

    def provider_for(self, source_type: str) -> Provider:
        return self._client.provider

    async def generate(self, target: Target, url: str) -> Answer:
        if target.source_type == "github_owner":
            return alone(await self._client.accounts.get(f"/users/{target.source_key}") or NO_SUCH_ACCOUNT)
        is_gist = target.source_type == "github_gist"
        work = await self._client.works.get(("/gists/" if is_gist else "/repos/") + target.source_key)
        if work is None:
            return NO_GIST if is_gist else NO_REPOSITORY
        return await follow(await self._bundle(work), work.parent, self._step)

    async def reread(self, known: Known) -> Object | Absent:
        if known.kind == "account":
            return await self._client.read_account(f"/user/{known.platform_key}") or NO_SUCH_ACCOUNT
        if work := await self._client.read_work(path_of(known.platform_key)):
            return work.content
        return NO_GIST if known.subtype == "gist" else NO_REPOSITORY

    async def _bundle(self, work: Work) -> Bundle:
        return Bundle(
            content=work.content,
            creator=await self._client.owner(work.owner) if work.owner else None,
            original="unavailable" if work.fork and work.parent is None else None,
        )

    async def _step(self, parent: Work | str) -> tuple[Bundle, Work | str | None] | None:
        work = (
            await unless_blocked(self._client.works.get(path_of(parent)))
            if isinstance(parent, str)
            else parent
        )
        return (await self._bundle(work), work.parent) if work else None


GENERATOR = GitHubGenerator
