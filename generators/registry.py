"""Finds each registered platform's generator: `GENERATOR` in its `generator` module."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from generators.contract.generator import Generator, Promise
from generators.platforms import PLATFORMS


@cache
def generator_classes() -> dict[str, type[Generator]]:
    """A platform with routes but no generator is left out; its URLs end as `unsupported`."""
    modules = {platform: f"generators.{platform}.generator" for platform in PLATFORMS}
    return {platform: import_module(name).GENERATOR for platform, name in modules.items() if find_spec(name)}


@cache
def promise_of(platform: str, kind: str, subtype: str | None) -> Promise | None:
    generator = generator_classes().get(platform)
    promises = generator.promises if generator else ()
    return next((each for each in promises if (each.kind, each.subtype) == (kind, subtype)), None)
