"""What the settings make of the providers: who can be called, and at what price. It makes no request."""

from dataclasses import dataclass

from generators.processor import Processor
from generators.transport.config import Config
from generators.transport.executor import Executor
from generators.transport.provider import Provider


@dataclass(frozen=True)
class Price:
    """Of one look-up, unshared."""

    provider: str
    calls: int
    dollars: float


@dataclass(frozen=True)
class Setup:
    config: Config
    providers: dict[str, Provider]
    # By provider's name.
    platforms: dict[str, list[str]]
    # By source type. One that would be skipped has none.
    prices: dict[str, Price]


_latest: list[Setup] = []


def current() -> Setup:
    config = Config.from_environment()
    if not _latest or _latest[0].config != config:
        _latest[:] = [_set_up(config)]
    return _latest[0]


def _set_up(config: Config) -> Setup:
    executor, setup = Executor(config), Setup(config, {}, {}, {})
    for platform, generator in Processor(executor).generators.items():
        for each in generator.providers:
            setup.providers[each.name] = each
            setup.platforms.setdefault(each.name, []).append(platform)
        for name, kind in generator.kinds.items():
            if (provider := generator.provider_for(name)) is None:
                setup.prices[name] = Price(platform, kind.calls, 0)
            elif executor.usable(provider):
                setup.prices[name] = Price(provider.name, kind.calls, kind.credits * provider.credit_price)
    return setup
