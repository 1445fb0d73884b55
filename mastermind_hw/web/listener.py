"""The listening socket, and the limits on connections that have not yet made a request."""

import asyncio
import errno
import socket

from aiohttp import web
from aiohttp.typedefs import Handler

from mastermind_hw.errors import CheckFailed
from mastermind_hw.settings.web import WebSettings
from mastermind_hw.web import limits
from mastermind_hw.web.url import LOOPBACK

_ANOTHER_PORT = "Choose another with [web] port, or with --port for `mastermind play`; 0 takes any free one."
_UNSENT_BYTES = 32_768  # the kernel would keep megabytes of stale states for a client that has stalled


def listening_socket(settings: WebSettings) -> socket.socket:
    host, port = (settings.listen or "0.0.0.0") if settings.network else LOOPBACK, settings.port
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        why = {
            errno.EADDRINUSE: f"Port {port} is taken, perhaps by another Mastermind. {_ANOTHER_PORT}",
            errno.EACCES: f"Port {port} is not open to this user. {_ANOTHER_PORT}",
            errno.EADDRNOTAVAIL: f"{host} is not an address of this machine. Change [web] listen.",
        }
        raise CheckFailed(why.get(error.errno or 0, f"Cannot listen on {host}:{port}: {error}.")) from None
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _UNSENT_BYTES)
    return listener


class _RefusedConnection(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class ConnectionLimiter:
    """Bounds the connections, and drops those that make no request."""

    def __init__(self) -> None:
        self._silent: set[web.RequestHandler] = set()

    def admit(self, server: web.Server) -> asyncio.Protocol:
        if len(self._silent.union(server.connections)) >= limits.MOST_CONNECTIONS:
            return _RefusedConnection()
        connection = server()
        self._silent.add(connection)
        asyncio.get_running_loop().call_later(limits.SILENT_AFTER, self._drop_if_silent, connection)
        return connection

    @web.middleware
    async def hear(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._silent.discard(request.protocol)
        return await handler(request)

    def _drop_if_silent(self, connection: web.RequestHandler) -> None:
        if connection in self._silent:
            self._silent.remove(connection)
            connection.force_close()
