"""Serves the app to the names that it was told to answer to, and to no other site's pages."""

import ipaddress
import socket
from collections.abc import Collection, Sequence
from contextlib import suppress
from importlib import import_module
from urllib.parse import urlsplit

import streamlit as st
import uvicorn
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, QueryParams
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit.web.bootstrap import load_config_options

from losswatch.errors import UsageError
from losswatch.warehouse.store import Warehouse

from . import following
from .app import main
from .charts.style import BLUE
from .filters import PARAMETERS

_OPTIONS = {
    "browser.gatherUsageStats": False,
    "client.showErrorLinks": False,
    "client.toolbarMode": "viewer",
    # A table's own download button writes formulas as they are.
    "client.disableDataExport": True,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "theme.baseFontSize": 15,
    "theme.light.primaryColor": "#0072B2",
    "theme.dark.primaryColor": BLUE,
}
_REFUSAL = "This dashboard does not answer to that name. Start it with --allow-host NAME."


class Guard:
    """Refuses a Host that could be a rebound DNS name, and a request from another origin.

    Streamlit checks only the Host of WebSockets, and judges a foreign Origin by asking an outside service for this
    machine's public address.
    """

    def __init__(self, app: ASGIApp, address: str, names: Collection[str]) -> None:
        self._app, self._address, self._names = app, address, names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or self._allows(Headers(scope=scope)):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse(_REFUSAL, 403)(scope, receive, send)

    def _allows(self, headers: Headers) -> bool:
        host = headers.get("host", "")
        with suppress(ValueError):
            name, origin = urlsplit(f"//{host}").hostname or "", urlsplit(headers.get("origin", f"//{host}"))
            if origin.netloc == host or origin.hostname in self._names:
                return name in ("localhost", self._address, *self._names) or bool(ipaddress.ip_address(name))
        return False


def with_findings_at_root(app: ASGIApp) -> ASGIApp:
    """The first page takes the filters of the Findings page too, and leads there with them."""

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        query = QueryParams(scope.get("query_string", b""))
        filtered = scope["type"] == "http" and scope["path"] == "/" and any(name in query for name in PARAMETERS)
        await (RedirectResponse(f"findings?{query}") if filtered else app)(scope, receive, send)

    return route


def with_version(app: ASGIApp, warehouse: Warehouse) -> ASGIApp:
    """Answers the open pages that ask whether there is a new commit."""

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        asked = scope["type"] == "http" and scope["path"] == f"/{following.PATH}"
        reply = JSONResponse(await run_in_threadpool(following.version_of, warehouse)) if asked else app
        await reply(scope, receive, send)

    return route


def listen(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise UsageError(
            f"Cannot listen on {address}, port {port}: {cause}. Try another --port or --address."
        ) from None


def serve(
    listener: socket.socket,
    address: str,
    warehouse: str,
    names: Collection[str],
    temporary: bool,
    sources: Sequence[str],
) -> None:
    """Runs until the process is interrupted. `sources` are the paths that the command follows."""

    def script() -> None:
        main(warehouse, temporary, sources)

    # Streamlit would import it for the first chart, while someone waits.
    import_module("pandas")
    names = [name.lower() for name in names]
    load_config_options({**_OPTIONS, "server.corsAllowedOrigins": [f"https://{name}" for name in names]})
    settings = uvicorn.Config(
        Guard(with_version(with_findings_at_root(st.App(script)), Warehouse(warehouse)), address.lower(), names),
        log_level="warning",
        timeout_graceful_shutdown=2,
    )
    uvicorn.Server(settings).run([listener])
