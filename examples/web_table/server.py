"""A browser table for Quash and Quicky. Start it with: python examples/web_table/server.py"""

import argparse
import asyncio
import json
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect
from tables import Lobby, Visitor

STATIC = Path(__file__).parent / "static"
MAX_MESSAGE_BYTES = 10_000
# A seat's link is its only key, so it must not travel in a Referer header.
HEADERS = {"Referrer-Policy": "no-referrer", "Content-Security-Policy": "default-src 'self'"}


async def lobby_page(request: Request) -> Response:
    return FileResponse(STATIC / "lobby.html", headers=HEADERS)


async def new_table(request: Request) -> Response:
    # Another site's form cannot send this type, so it cannot fill the lobby.
    if request.headers.get("content-type") != "application/json":
        return JSONResponse({"error": "Send the table as application/json."}, 415)
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_MESSAGE_BYTES:
            return JSONResponse({"error": "That request is too large."}, 413)
    try:
        return JSONResponse({"seats": request.app.state.lobby.open_table(decoded(body))})
    except ValueError as error:  # The library's errors are ValueErrors too.
        return JSONResponse({"error": str(error)}, 400)


async def seat_page(request: Request) -> Response:
    if request.path_params["secret"] not in request.app.state.lobby.seats:
        return PlainTextResponse("No seat has this link. Was the server restarted?", 404)
    return FileResponse(STATIC / "table.html", headers=HEADERS)


async def seat_socket(socket: WebSocket) -> None:
    await socket.accept()
    if not (place := socket.app.state.lobby.seats.get(socket.path_params["secret"])):
        await socket.close(4404)
        return
    visitor = Visitor(*place)
    sender = asyncio.create_task(send_updates(socket, visitor))
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            visitor.handle(decoded(message.get("text") or ""))
    finally:
        sender.cancel()
        visitor.leave()


async def send_updates(socket: WebSocket, visitor: Visitor) -> None:
    with suppress(WebSocketDisconnect):
        while True:
            await socket.send_json(await visitor.next_update())


def decoded(text: str | bytes) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None  # Whoever reads the message says what it should have been.


def make_app(bot_delay: float = 0.7) -> Starlette:
    app = Starlette(
        routes=[
            Route("/", lobby_page),
            Route("/tables", new_table, methods=["POST"]),
            Route("/seat/{secret}", seat_page),
            WebSocketRoute("/seat/{secret}", seat_socket),
            Mount("/static", StaticFiles(directory=STATIC)),
        ]
    )
    app.state.lobby = Lobby(bot_delay)
    return app


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    arguments = parser.parse_args()
    print(f"Open http://{arguments.host}:{arguments.port}/ (Ctrl-C stops the server)", flush=True)
    # Below "warning", uvicorn would log the secret links.
    uvicorn.run(make_app(), log_level="warning", ws_max_size=MAX_MESSAGE_BYTES, **vars(arguments))


if __name__ == "__main__":
    main()
