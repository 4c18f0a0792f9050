"""Prints docs/platform-tables.md from what the generators declare."""

from collections.abc import Iterator
from typing import get_type_hints

from generators import router
from generators.contract.generator import Generator, Kind, Promise
from generators.processor import Processor
from generators.transport.config import KEYS, PREFIX, Config
from generators.transport.executor import Executor
from generators.transport.provider import Provider

_OPENING = """# Platform tables

Made from the code by `python -m generators.table > docs/platform-tables.md`.

Costs are for one look-up that shares nothing; batching and reuse make most cheaper. Beside the fields
that all objects have, each subtype promises the metrics and data below. A promised field is null only when
the object has none.

See also [how each platform is read](platforms.md) and [settings](settings.md)."""


def page() -> str:
    bare = Processor(Executor(Config())).generators
    full = Processor(Executor(Config(paid=True, keys=dict.fromkeys(KEYS, "set")))).generators
    return "\n".join([_OPENING, *(line for name in bare for line in _section(bare[name], full[name]))]) + "\n"


def _section(bare: Generator, full: Generator) -> Iterator[str]:
    """`bare` is the generator with nothing set up, and `full` with everything."""
    yield f"\n## {bare.label}\n"
    yield "| URL kind | Example | Needs | Costs | Gives |\n|---|---|---|---|---|"
    for name, kind in bare.kinds.items():
        least, best = bare.provider_for(name), full.provider_for(name)
        needs = _needs(least)
        if best and least and best.name != least.name:
            needs += f"; uses {best.name} with {_needs(best)}"
        gives = kind.gives[0].upper() + kind.gives[1:]
        yield _row(f"`{name}`", f"`{router.examples()[name][0]}`", needs, _costs(kind, best), gives)
    yield "\n| Object | Metrics | Data |\n|---|---|---|"
    for promise in bare.promises:
        yield _row(_named(promise), _fields(promise.metrics), _fields(promise.data))


def _needs(provider: Provider | None) -> str:
    if not provider or not provider.needs:
        return "Nothing"
    return ", ".join(f"`{PREFIX}{name}`" for name in (*provider.needs, *["PAID=on"] * provider.paid))


def _costs(kind: Kind, provider: Provider | None) -> str:
    calls = {0: "No call", 1: "1 call"}.get(kind.calls, f"{kind.calls} calls")
    dollars = kind.credits * provider.credit_price * 1000 if provider else 0
    return f"{calls}; when paid, ${dollars:.2f} per 1,000" if dollars else calls


def _named(promise: Promise) -> str:
    name = f"{promise.kind} `{promise.subtype}`" if promise.subtype else promise.kind
    return f"{name}, keyed by address" if promise.keyed_by_address else name


def _fields(declared: type) -> str:
    return ", ".join(f"`{name}`" for name in get_type_hints(declared)) or "None"


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    print(page(), end="")
