"""Serves the simulated providers on loopback, telling them apart by the Host header."""

import asyncio
import pkgutil
from collections import Counter
from importlib import import_module

import orjson
from aiohttp import web

from socialgraph.demo.simulator import providers
from socialgraph.demo.simulator.faults import Fault, at_random
from socialgraph.demo.simulator.messages import Handler, Request, Response, json
from socialgraph.demo.simulator.world import World

# Another process reads the counts with GET on this host, and sets latency and faults with POST.
CONTROL_HOST = "simulator.invalid"


class Simulator:
    def __init__(self, world: World, latency: float = 0) -> None:
        self.world = world
        self.latency = latency
        self.fault: Fault | None = None
        self.counts: Counter[str] = Counter()
        # Set to a list to keep every request.
        self.requests: list[Request] | None = None
        self.hosts: dict[str, Handler] = {}
        for module in pkgutil.iter_modules(providers.__path__, f"{providers.__name__}."):
            self.hosts |= getattr(import_module(module.name), "HOSTS", {})

    async def start(self, port: int = 0) -> str:
        """Listen, and return the origin."""
        server = web.Server(self._handle, access_log=None, handler_cancellation=True)
        self._runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port, backlog=4096).start()
        return f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def stop(self) -> None:
        await self._runner.cleanup()

    async def _handle(self, incoming: web.BaseRequest) -> web.StreamResponse:
        body = await incoming.read() if incoming.body_exists else b""
        host = incoming.host.lower()
        request = Request(incoming.method, host, incoming.path, incoming.query, incoming.headers, body)
        if host == CONTROL_HOST:
            answer = self._control(request)
        else:
            answer = self._answer(request)
            if self.latency or answer.delay:
                await asyncio.sleep(self.latency + answer.delay)
        if not answer.cut:
            return web.Response(status=answer.status, body=answer.body, headers=answer.headers)
        response = web.StreamResponse(status=answer.status, headers=answer.headers)
        response.content_length = len(answer.body) + 1
        await response.prepare(incoming)
        await response.write(answer.body[: len(answer.body) // 2])
        response.force_close()
        return response

    def _answer(self, request: Request) -> Response:
        self.counts[request.host if request.host in self.hosts else "*"] += 1
        if self.requests is not None:
            self.requests.append(request)
        handler = self.hosts.get(request.host) or self.hosts.get("*")
        answer = handler(request, self.world) if handler else Response(404)
        return self.fault(request, answer) if self.fault else answer

    def _control(self, request: Request) -> Response:
        if request.body:
            orders = orjson.loads(request.body)
            self.latency = orders.get("latency", self.latency)
            if "faults" in orders:
                faults = orders["faults"]
                self.fault = at_random(**faults, is_provider=self.hosts.__contains__) if faults else None
        return json(self.counts)
