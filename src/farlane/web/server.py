"""Listen, and serve."""

import errno
import socket
from collections.abc import Collection

import uvicorn
from starlette.types import ASGIApp

from farlane.errors import Refusal
from farlane.web.guards import LOOPBACK, Guards

USUAL_PORT = 8642


def listen(host: str, port: int | None, usual: int = USUAL_PORT) -> socket.socket:
    """With no ``port``, the usual one or else any that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, usual if port is None else port), family=family)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise Refusal(
                f"Farlane cannot listen at {host}. Give an address of this computer."
            ) from None
        if port is None:
            return listen(host, 0)
        raise Refusal(
            f"Port {port} is taken or not allowed. Choose another, or leave out --port."
        ) from None


def server_for(app: ASGIApp, hosts: Collection[str] = LOOPBACK) -> uvicorn.Server:
    config = uvicorn.Config(
        Guards(app, hosts),
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)
