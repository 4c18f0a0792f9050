"""One module for each platform or feed, found by being here.

A module has `HOSTS`, a mapping from host name to a `Handler`; the host `*` answers all others. A platform's
module also has `url_of(thing)`, the URL that an issuer would list for a person, place or post of the world.
"""

from importlib import import_module
from types import ModuleType


def module_of(platform: str) -> ModuleType:
    return import_module(f"{__name__}.{platform}")
