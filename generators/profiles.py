"""Accounts on platforms whose posts carry too thin an author, and whose profiles are read by handle."""

from collections.abc import Awaitable, Callable

from generators.contract.errors import unless_blocked, unreadable
from generators.contract.generator import Absent
from generators.contract.objects import Account
from generators.transport.sharing import Shared

ByHandle = Callable[[str], Awaitable[Account | Absent]]
# Where the call by key has other fields than the call by handle, it gives just the present handle.
ByKey = Callable[[str], Awaitable[Account | Absent | str]]


class Profiles:
    """One fetch serves a profile's URL and all its posts. Whoever is asked for by key has that key."""

    def __init__(self, by_handle: ByHandle, by_key: ByKey, seconds: float) -> None:
        self._fetch_by_handle = by_handle
        self._fetch_by_key = by_key
        self._by_handle = Shared(self._read, seconds)
        self._by_key = Shared(self._read_by_key, seconds)

    async def named(self, handle: str) -> Account | Absent:
        return await self._by_handle.get(handle.lower())

    async def keyed(self, key: str, handle: str | None = None) -> Account | Absent:
        """The account with this key, looked for first under the handle that it last had."""
        if handle:
            # A handle that is closed to us may have passed to another account.
            found = await unless_blocked(self.named(handle))
            if isinstance(found, Account) and found.platform_key == key:
                return found
            if isinstance(found, Absent) and found.status == "suspended":
                return found
        found = await self._by_key.get(key)
        if isinstance(found, Account) and found.platform_key != key:
            raise unreadable("handle_taken")
        return found

    async def author(self, key: str | None, handle: str) -> Account | None:
        """None for an account that is gone or closed to us. Any other failure fails the post too (R-8)."""
        found = await unless_blocked(self.keyed(key, handle) if key else self.named(handle))
        return found if isinstance(found, Account) else None

    async def _read(self, handle: str) -> Account | Absent:
        found = await self._fetch_by_handle(handle)
        if isinstance(found, Account):
            self._by_key.put(found.platform_key, found)
        return found

    async def _read_by_key(self, key: str) -> Account | Absent:
        found = await self._fetch_by_key(key)
        if not isinstance(found, str):
            return found
        # What is kept under that handle may be its last holder.
        self._by_handle.forget(found.lower())
        return await self.named(found)
