"""A client of the browser table that is no browser."""

import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect

fetch = build_opener(ProxyHandler({})).open


def post(address, body, content_type="application/json"):
    try:
        return json.load(fetch(Request(f"{address}/tables", body, {"content-type": content_type})))
    except HTTPError as error:
        return json.load(error)


def line_to(link, **options):
    return connect(link.replace("http", "ws"), **options)


def until(line, condition):
    """The first update that meets the condition."""
    while not condition(update := json.loads(line.recv(timeout=20))):
        pass
    return update


def ask(line, message):
    line.send(json.dumps({**message, "id": 1}))
    return until(line, lambda update: update.get("answered"))
