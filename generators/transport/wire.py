"""One HTTP exchange, capped in time and decoded size.

It drives httpx's transport directly: a client would keep every site's cookies and decode without a cap.
"""

import asyncio
import socket
import zlib
from codecs import BOM_UTF8
from collections.abc import Mapping
from functools import cache

import aiohttp
import httpx
from httpx_aiohttp import AiohttpTransport

from generators.contract.errors import ExternalFetchError, NoSuchHost, blocked, unreadable
from generators.transport.guard import NotPublic, public_socket
from generators.transport.provider import Provider
from generators.transport.reply import Reply

KNOWN_GOOD_NAME = "example.com"
_NO_SUCH_NAME = {socket.EAI_NONAME, getattr(socket, "EAI_NODATA", socket.EAI_NONAME)}
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32
# Each holds all the root certificates, and every poll of a feed has a wire of its own.
_tls_context = cache(httpx.create_ssl_context)


class Wire:
    def __init__(self, upstream: str | None) -> None:
        self._upstream = upstream.rstrip("/") if upstream else None
        self._transports: dict[bool, AiohttpTransport] = {}

    async def exchange(
        self, provider: Provider, method: str, url: httpx.URL, headers: Mapping[str, str], body: bytes | None
    ) -> Reply:
        dialled = self._upstream + url.raw_path.decode() if self._upstream else url
        sent = {"Host": url.netloc.decode(), "Accept-Encoding": "gzip", "Accept": "*/*", **headers}
        request = httpx.Request(method, dialled, headers=sent, content=body)
        transport = self._transport(guarded=not (self._upstream or provider.trusted))
        try:
            async with asyncio.timeout(provider.timeout):
                response = await transport.handle_async_request(request)
                try:
                    received = dict(response.headers.items())
                    content = await _read(response, received, provider)
                finally:
                    await response.aclose()
        except TimeoutError:
            raise unreadable("timeout") from None
        except (httpx.TransportError, aiohttp.ClientError, zlib.error, UnicodeError) as error:
            # Not chained: the library's message can quote a URL that holds a key.
            raise await _explain(error) from None
        return Reply(str(url), response.status_code, received, content)

    async def close(self) -> None:
        for transport in self._transports.values():
            await transport.aclose()

    def _transport(self, *, guarded: bool) -> AiohttpTransport:
        if guarded not in self._transports:
            tls = _tls_context()
            connector = aiohttp.TCPConnector(
                limit=0, ssl=tls, socket_factory=public_socket if guarded else None
            )
            session = aiohttp.ClientSession(
                connector=connector, cookie_jar=aiohttp.DummyCookieJar(), max_field_size=65_536
            )
            self._transports[guarded] = AiohttpTransport(verify=tls, client=session)
        return self._transports[guarded]


async def _read(response: httpx.Response, headers: Mapping[str, str], provider: Provider) -> bytes:
    media_type = headers.get("content-type", "text/").lower()
    if provider.pages_only and not (media_type.startswith("text/") or "html" in media_type):
        return b""
    cap = provider.max_bytes
    raw = bytearray()
    assert isinstance(response.stream, httpx.AsyncByteStream)
    async for chunk in response.stream:
        raw += chunk
        if len(raw) > cap:
            break
    too_long = len(raw) > cap
    content = bytes(raw)
    encoding = headers.get("content-encoding", "").lower()
    # A static host sends a file as it was compressed, whatever we accept.
    if encoding in ("br", "zstd") and response.is_success:
        raise unreadable("unknown_compression")
    if raw and encoding in ("gzip", "x-gzip", "deflate"):
        inflater = zlib.decompressobj(_ZLIB_OR_GZIP)
        content = inflater.decompress(raw, cap + 1)
        too_long = too_long or len(content) > cap
        if not (inflater.eof or too_long):
            raise unreadable("cut_body", passing=True)
    if not provider.speaks_json:
        return content[:cap]
    if too_long:
        raise unreadable("reply_too_large")
    return content.removeprefix(BOM_UTF8)


async def _explain(error: Exception) -> ExternalFetchError:
    cause = error.__cause__ if isinstance(error, httpx.TransportError) else error
    if isinstance(cause, aiohttp.ClientSSLError):
        return unreadable("tls_failure")
    if isinstance(cause, aiohttp.ClientConnectorDNSError):
        gone = cause.os_error.errno in _NO_SUCH_NAME and await _resolver_works()
        return NoSuchHost() if gone else unreadable("dns_failure")
    if isinstance(cause, aiohttp.ClientConnectorError) and isinstance(cause.os_error, NotPublic):
        return blocked("address_not_public")
    if isinstance(cause, aiohttp.ClientPayloadError | zlib.error):
        return unreadable("cut_body", passing=True)
    return unreadable("connection_failed", passing=True)


async def _resolver_works() -> bool:
    try:
        return bool(await asyncio.get_running_loop().getaddrinfo(KNOWN_GOOD_NAME, 443))
    except OSError:
        return False
