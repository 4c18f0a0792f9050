import random
import socket

LOOPBACK = "127.0.0.1"


def is_free(port: int, host: str = LOOPBACK) -> bool:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError:
        return False
    return True


def free_port() -> int:
    """Below the range given to outgoing connections, so that it is still free after a restart."""
    while not is_free(port := random.SystemRandom().randrange(20_000, 32_000)):
        pass
    return port
