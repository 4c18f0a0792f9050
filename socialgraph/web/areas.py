"""An area of the site is a package in `socialgraph.web` with a `urls` module."""

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType


@cache
def url_modules() -> list[ModuleType]:
    files = sorted(Path(__file__).parent.glob("*/urls.py"))
    return [import_module(f"socialgraph.web.{file.parent.name}.urls") for file in files]
