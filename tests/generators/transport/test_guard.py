import asyncio
from ipaddress import ip_address

import httpx
import pytest

from generators.contract.errors import ExternalFetchError
from generators.transport.guard import is_public
from generators.transport.provider import Provider
from generators.transport.wire import Wire

PRIVATE = ["127.0.0.1", "0.0.0.0", "10.1.2.3", "169.254.1.1", "100.64.0.1", "224.0.0.1", "192.0.0.192"]
PRIVATE += ["::1", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "::a00:1"]


@pytest.mark.parametrize("address", PRIVATE)
def test_these_addresses_are_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ["93.184.215.14", "2606:2800:21f::1", "64:ff9b::5db8:d70e"])
def test_these_addresses_are_public(address):
    assert is_public(ip_address(address))


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_the_dialled_address_is_checked_for_names_and_literals(upstream, host):
    async def dial():
        wire = Wire(upstream=None)
        try:
            provider = Provider(name="sites", origin=None, pace="1/second")
            await wire.exchange(provider, "GET", httpx.URL(upstream.origin).copy_with(host=host), {}, None)
        finally:
            await wire.close()

    with pytest.raises(ExternalFetchError, match="target_blocked:address_not_public"):
        asyncio.run(dial())
    assert not upstream.requests
