"""A browser table for Quash and Quicky. Start it with: python examples/web_table/server.py"""

import argparse
import asyncio
import hashlib
import json
import mimetypes
import pkgutil
import re
import sqlite3
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from socket import gethostbyname_ex, gethostname
from urllib.parse import urlsplit

import attrs
import uvicorn
from lobby import Lobby
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketClose, WebSocketDisconnect
from store import DAYS_KEPT, Store
from tables import FAILURES, Table
from visitor import Visitor

from quickquash import HouseRule
from quickquash.house_rules import SHIPPED

STATIC = Path(__file__).parent / "static"
MAX_MESSAGE_BYTES = 10_000
# Codes with which a socket is closed.
NO_SUCH_SEAT = 4404
CANNOT_OPEN = 4500
LOOPBACK = ("127.0.0.1", "localhost", "::1")
HOW_TO_NAME = "For the class JumpIn in the file examples/jump_in.py, write examples.jump_in:JumpIn."
HEADERS = {
    "Referrer-Policy": "same-origin",  # A seat's link is its only key, so it must not travel.
    "Content-Security-Policy": "default-src 'self'",
    "Cache-Control": "no-cache",  # A page names the scripts of today's server.
}

# Windows takes these from its registry, where .js is often text/plain, which browsers will not run.
for suffix, mime_type in {".js": "text/javascript", ".css": "text/css"}.items():
    mimetypes.add_type(mime_type, suffix)


class OwnPagesOnly:
    """Refuses other sites' pages. On loopback it also refuses their names for this address."""

    def __init__(self, app: ASGIApp, is_loopback: bool) -> None:
        self._app = app
        self._is_loopback = is_loopback

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] != "lifespan" and not self._allows(Headers(scope=scope)):
            refusal = PlainTextResponse("This table serves only its own pages.", 403)
            answer = refusal if scope["type"] == "http" else WebSocketClose()
        await answer(scope, receive, send)

    def _allows(self, headers: Headers) -> bool:
        host = headers.get("host", "").lower()
        origin = headers.get("origin")
        try:
            is_our_name = urlsplit(f"//{host}").hostname in LOOPBACK or not self._is_loopback
            return is_our_name and (origin is None or urlsplit(origin).netloc.lower() == host)
        except ValueError:
            return False


def page(name: str, status: int = 200) -> Response:
    """The addresses of its scripts and styles hold a digest of them, so no cache can be stale.

    A script imports its modules from its own folder, so their addresses hold it too.
    """
    files = filter(Path.is_file, sorted(STATIC.iterdir()))  # An editor's lock is a broken link.
    contents = b"".join(path.read_bytes() for path in files)
    digest = hashlib.sha256(contents).hexdigest()[:12]
    html = (STATIC / name).read_text(encoding="utf-8")
    return HTMLResponse(html.format(static=f"/static/{digest}", days=DAYS_KEPT), status, HEADERS)


async def wrong_link(request: Request, error: Exception) -> Response:
    return page("wrong-link.html", 404)


async def lobby_page(request: Request) -> Response:
    return page("lobby.html")


async def choices(request: Request) -> Response:
    state = request.app.state
    network = {"is_loopback": state.is_loopback, "address": state.address}
    return JSONResponse(state.lobby.choices() | network, headers=HEADERS)


async def new_table(request: Request) -> Response:
    # Another site's form cannot send this type, so it cannot fill the lobby.
    if (
        request.headers.get("content-type", "").partition(";")[0].strip().lower()
        != "application/json"
    ):
        return JSONResponse({"error": "Send the table as application/json."}, 415)
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_MESSAGE_BYTES:
                return JSONResponse({"error": "That request is too large."}, 413)
        seats = await asyncio.to_thread(request.app.state.lobby.open_table, decoded(body))
        return JSONResponse({"seats": seats})
    except ClientDisconnect:
        return Response(status_code=400)
    except ValueError as error:  # The library's errors are ValueErrors too.
        return JSONResponse({"error": str(error)}, 400)
    except sqlite3.Error as error:
        return JSONResponse({"error": f"The table could not be saved: {error}."}, 503)


async def seat_page(request: Request) -> Response:
    find = request.app.state.lobby.store.find
    secret = request.path_params["secret"]
    with suppress(sqlite3.Error):  # The page's socket will meet it too, and say what is wrong.
        if not await asyncio.to_thread(find, secret):
            raise HTTPException(404)
    return page("table.html")


async def seat_socket(socket: WebSocket) -> None:
    await socket.accept()
    lobby: Lobby = socket.app.state.lobby
    try:
        if not (place := await asyncio.to_thread(lobby.store.find, socket.path_params["secret"])):
            await socket.close(NO_SUCH_SEAT)
            return
        table = await lobby.table(place[0])
    except FAILURES as error:
        await socket.send_json({"fatal": f"This table cannot be opened. {for_players(error)}"})
        await socket.close(CANNOT_OPEN)
        return
    visitor = Visitor(table, place[1])
    sender = asyncio.create_task(send_updates(socket, visitor, table))
    try:
        table.join(visitor.is_stale, place[1], is_reconnection="again" in socket.query_params)
        while (message := await socket.receive())["type"] == "websocket.receive":
            await visitor.handle(decoded(message.get("text") or ""))
    finally:
        sender.cancel()
        table.presence.leave(visitor.is_stale)
        lobby.close_if_idle(table)


def for_players(error: Exception) -> str:
    if missing := re.search(r"No house rule is named ('.*?')", str(error)):
        return f"The host must restart the server with --house-rule for the rule {missing[1]}."
    return str(error)


async def send_updates(socket: WebSocket, visitor: Visitor, table: Table) -> None:
    with suppress(WebSocketDisconnect):
        try:
            while True:
                await socket.send_text(json.dumps(await visitor.next_update()))
        except FAILURES as error:  # A house rule failed while the page's buttons were made.
            table.report(error)
            await socket.send_json({"fatal": f"This table cannot be shown. {error}"})


def decoded(text: str | bytes) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None  # Whoever reads the message says what it should have been.


def make_app(
    bot_delay: float = 0.7,
    db: Path | None = None,
    is_loopback: bool = True,
    house_rules: Sequence[type[HouseRule]] = (),
    address: str | None = None,
) -> Starlette:
    """With no ``db``, tables last only as long as the app. ``address`` is for friends' links."""
    store = Store(db)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        yield
        store.close()

    app = Starlette(
        routes=[
            Route("/", lobby_page),
            Route("/choices", choices),
            Route("/tables", new_table, methods=["POST"]),
            Route("/seat/{secret}", seat_page),
            WebSocketRoute("/seat/{secret}", seat_socket),
            Mount("/static/{digest}", StaticFiles(directory=STATIC)),
        ],
        middleware=[Middleware(OwnPagesOnly, is_loopback=is_loopback)],
        exception_handlers={404: wrong_link},
        lifespan=lifespan,
    )
    app.state.lobby = Lobby(store, bot_delay, house_rules)
    app.state.is_loopback = is_loopback
    app.state.address = address
    return app


def house_rule(name: str) -> type[HouseRule]:
    sys.path.insert(0, "")  # The current folder comes first, as with `python -m`.
    try:
        rule = {rule.name: rule for rule in SHIPPED}.get(name) or pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"cannot find {name!r}: {error}. {HOW_TO_NAME}") from error
    if not (isinstance(rule, type) and issubclass(rule, HouseRule) and hasattr(rule, "name")):
        raise argparse.ArgumentTypeError(f"{name!r} is not a house rule. {HOW_TO_NAME}")
    required = [
        field.name for field in attrs.fields(rule) if field.init and field.default is attrs.NOTHING
    ]
    if required:
        raise argparse.ArgumentTypeError(
            f"{name!r} has no default for its option {required[0]!r}, which the lobby cannot ask "
            "for. Give it one."
        )
    return rule


def own_address() -> str:
    """An address at which other devices can reach this computer, or else its name."""
    name = gethostname()
    with suppress(OSError):
        for address in gethostbyname_ex(name)[2]:
            if not address.startswith("127."):
                return address
    return name


def url(host: str, port: int) -> str:
    if host in ("0.0.0.0", ""):  # These mean every address, and no other device can open them.
        host = own_address()
    elif host == "::":
        host = gethostname()
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--host", default="127.0.0.1", help="an address that other devices can reach"
    )
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument(
        "--db",
        type=Path,
        default=Path("tables.db"),
        metavar="FILE",
        help="where tables are kept (default: tables.db)",
    )
    parser.add_argument(
        "--house-rule",
        type=house_rule,
        action="append",
        default=[],
        metavar="RULE",
        help="tick this house rule in the lobby, by name or as module:Class; may be repeated",
    )
    arguments = parser.parse_args()
    host = arguments.host
    port = arguments.port
    address = url(host, port)
    try:
        app = make_app(
            db=arguments.db,
            is_loopback=host in LOOPBACK,
            house_rules=arguments.house_rule,
            address=address,
        )
    except (OSError, sqlite3.Error) as error:
        parser.error(f"cannot keep tables in {arguments.db}: {error}")
    print(f"Open {address} (Ctrl-C stops the server)", flush=True)
    uvicorn.run(
        app,
        host=host,
        port=port,
        log_level="warning",  # Below this, uvicorn would log the secret links.
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_ping_interval=5,  # Pings find who has gone.
        ws_ping_timeout=10,
        ws_per_message_deflate=False,  # Safari is reported to mishandle compression.
    )


if __name__ == "__main__":
    main()
