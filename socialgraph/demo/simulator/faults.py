"""The ways in which providers fail, whatever their wire format."""

import random
from collections.abc import Callable
from dataclasses import replace

from socialgraph.demo.simulator.messages import Request, Response, html, json

# Sees each request with its right answer, and gives what is sent instead.
Fault = Callable[[Request, Response], Response]

FAULTS: dict[str, Fault] = {
    "429": lambda _request, _right: json({"message": "Too many requests"}, 429, {"Retry-After": "0.05"}),
    "500": lambda _request, _right: html("<h1>Something went wrong</h1>", 500),
    "503": lambda _request, _right: json({"message": "Service unavailable"}, 503),
    "hang": lambda _request, right: replace(right, delay=120),
    "cut": lambda _request, right: replace(right, cut=True),
    "login_wall": lambda _request, _right: html("<title>Log in</title><form><input type=password></form>"),
    "no_credit": lambda _request, _right: json({"success": False, "message": "Out of credits"}, 402),
    "changed_shape": lambda _request, _right: json({"result": {"version": 9}}),
}


def at_random(seed: int, rate: float, names: list[str], is_provider: Callable[[str], bool]) -> Fault:
    """Spoils a share of the answers. A website's word is final, so it only ever fails to answer."""
    chance = random.Random(seed)

    def fault(request: Request, right: Response) -> Response:
        if chance.random() >= rate:
            return right
        name = chance.choice(names)
        if name in ("login_wall", "changed_shape") and not is_provider(request.host):
            return right
        if name == "no_credit" and "x-api-key" not in request.headers:
            return right
        return FAULTS[name](request, right)

    return fault
