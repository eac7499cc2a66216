"""A page without a browser. It sends what static/js sends."""

import asyncio
import base64
import itertools
import json
import re
import secrets
import time
from collections import defaultdict
from functools import cache, cached_property
from http.cookies import SimpleCookie
from typing import Any, Self
from urllib.parse import urlencode, urlsplit

from tornado.httpclient import HTTPClientError, HTTPRequest
from tornado.websocket import WebSocketClientConnection, websocket_connect

from app.server.websocket import MARK
from benchmarks.classroom.connections import Connections, Response

Json = dict[str, Any]
PATIENCE = 240.0
PIECE, LARGE = 2**17, 2**19
FIGURE = re.compile(r'<figure id="([^"]+)".*?<script type="application/json">(.*?)</script>', re.S)
ASSET = re.compile(r'(?:src|href)="(?:\./)?(static/[^"]+)"')


@cache
def _specs(html: str) -> dict[str, Json]:
    return {name: json.loads(spec) for name, spec in FIGURE.findall(html)}


class Tab:
    """One open page. `replies` holds what has arrived by figure, and under None, the rest."""

    socket: WebSocketClientConnection
    is_bare = True
    """If not, its messages are wrapped in Bokeh's, as the first release needs."""

    def __init__(self, site: str, chapter: str, **query: str) -> None:
        self.site, self.query = site, "?" + urlencode({"chapter": chapter, "lang": "en", **query})
        self.cookies, self.connections = SimpleCookie(), Connections()
        self.replies: dict[str | None, asyncio.Queue[Json]] = defaultdict(asyncio.Queue)
        self.files: dict[str, bytes] = {}
        self.files_sent, self.downloaded = 0, bytearray()
        self.changes: Json = {}
        """What the latest action changed, by figure and field."""
        self.was_told_to_wait, self.first_reply_seconds = False, 0.0
        """These two are about the latest request."""
        self._serials = itertools.count(1)

    async def open(self, assets: bool = False) -> Self:
        """With `assets`, as on a first visit. The tab then holds seven sockets until it closes."""
        await self.fetch()
        if assets:
            await asyncio.gather(*map(self.get, dict.fromkeys(ASSET.findall(self.html))))
        else:
            self.connections.close()
        await self.connect()
        return self

    async def fetch(self) -> None:
        self.html = (await self.get(f"app{self.query}")).text

    async def get(self, path: str) -> Response:
        request = self.connections.get(f"{self.site}/{path}", {"Cookie": self._cookie_header()})
        response = await asyncio.wait_for(request, PATIENCE)
        if response.status != 200:
            self.connections.close()
            raise HTTPClientError(response.status)
        for cookie in response.headers.get_list("Set-Cookie"):
            self.cookies.load(cookie)
        return response

    def _cookie_header(self) -> str:
        return "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())

    async def connect(self, origin: str | None = None) -> None:
        headers = {
            "Origin": origin or f"http://{urlsplit(self.site).netloc}",
            "Cookie": self._cookie_header(),
        }
        address = f"ws{self.site.removeprefix('http')}/app/ws{self.query}"
        request = HTTPRequest(
            address, headers=headers, connect_timeout=PATIENCE, request_timeout=PATIENCE
        )
        token = re.findall(r'"token":"([^"]+)"', self.html)[0]
        self.socket = await websocket_connect(request, subprotocols=["bokeh", token])
        self.socket.protocol.set_nodelay(True)  # type: ignore[union-attr]
        await self._read()
        await self.write("PULL-DOC-REQ", {})
        self.document = (await self._read())["doc"]
        self.model = {"id": self.document["roots"][0]["id"]}
        await self.patch(_event("document_ready"))
        self._listener = asyncio.create_task(self._listen())

    async def close(self) -> None:
        self.connections.close()
        self.socket.close()
        await self._listener

    @property
    def is_connected(self) -> bool:
        return not self._listener.done()

    @cached_property
    def figures(self) -> dict[str, Json]:
        """What the page tells the browser about each figure, in the page's order."""
        return _specs(self.html[: self.html.rindex("</figure>")])

    async def write(self, kind: str, content: Any) -> None:
        header = {"msgid": secrets.token_hex(16), "msgtype": kind}
        parts = [self.socket.write_message(json.dumps(part)) for part in (header, {}, content)]
        await asyncio.gather(*parts)

    async def patch(self, *events: Any) -> None:
        await self.write("PATCH-DOC", {"events": events})

    async def say(self, *messages: Any) -> None:
        if self.is_bare:
            await asyncio.gather(*(self.socket.write_message(MARK + text) for text in messages))
            return
        model = ["model", self.model]
        await self.patch(*(_event("data_event", model, ["data", data]) for data in messages))

    async def request(self, figure: str, changes: Json, **action: Any) -> int:
        """Send a figure's defaults, with changes. Those of a figure it reads are "other.field"."""
        states = {
            name: {key: field["default"] for key, field in self.figures[name]["fields"].items()}
            for name in (figure, *self.figures[figure]["reads"])
        }
        for path, value in changes.items():
            name, _, field = path.rpartition(".")
            states[name or figure][field] = value
        serial = next(self._serials)
        await self.say(json.dumps({"figure": figure, "serial": serial, "states": states, **action}))
        return serial

    async def reply(self, figure: str | None) -> Json:
        async with asyncio.timeout(PATIENCE):
            reply = await self.replies[figure].get()
        if not reply:
            raise ConnectionError("The server closed the connection.")
        return reply

    async def show(self, figure: str, changes: Json | None = None, **action: Any) -> Json:
        """The last reply to a request, after any wait and any file that the server asks for."""
        began, self.was_told_to_wait, self.first_reply_seconds = time.perf_counter(), False, 0.0
        serial = await self.request(figure, changes or {}, **action)
        last, is_downloading = None, False
        while last is None or is_downloading:
            reply = await self.reply(figure)
            if "download" in reply:
                is_downloading = await self._take_download(reply, is_first=not is_downloading)
            if reply.get("serial") != serial:
                continue
            self.changes = reply.get("changes", self.changes)
            self.first_reply_seconds = self.first_reply_seconds or time.perf_counter() - began
            if reply["status"] != "busy":
                last = reply
                continue
            self.was_told_to_wait |= reply["progress"]["waiting"]
            upload = reply.get("missingFile") or reply.get("queuedFile")
            if upload and ("missingFile" in reply or len(self.files[upload]) <= LARGE):
                await self._send_file(upload)
        return last

    async def _send_file(self, upload: str) -> None:
        self.files_sent += 1
        content = self.files[upload]
        for at in range(0, max(len(content), 1), PIECE):
            piece = base64.b64encode(content[at : at + PIECE]).decode()
            message = {"file": upload, "name": "mine.csv", "content": piece}
            await self.say(json.dumps(message | {"at": at, "size": len(content)}))
            await asyncio.sleep(0)  # other simulated students share this event loop

    async def _take_download(self, reply: Json, is_first: bool) -> bool:
        """Whether more is to come."""
        self.downloaded = bytearray() if is_first else self.downloaded
        self.downloaded += base64.b64decode(reply["download"][1])
        if at := reply.get("piece", {}).get("next"):
            message = {"download": reply["piece"]["number"], "at": at, "for": reply["figure"]}
            await self.say(json.dumps(message))
        return bool(at)

    def choose_file(self, content: bytes) -> str:
        """The value for an upload field."""
        upload = secrets.token_hex(16)
        self.files[upload] = content
        return upload

    async def _read(self) -> Json:
        """Bokeh's next message: a header, metadata and content. Other Panel pages add buffers."""
        while (text := await self._fragment())[0] == MARK:
            self._take(text[1:])
        header = json.loads(text)
        _, content = await self._fragment(), await self._fragment()
        for _ in range(2 * header.get("num_buffers", 0)):
            await self._fragment()
        return json.loads(content)

    async def _fragment(self) -> str | bytes:
        if (fragment := await self.socket.read_message()) is None:
            raise ConnectionError
        return fragment

    async def _listen(self) -> None:
        try:
            while True:
                content = await self._read()
                self.document = content.get("doc", self.document)
                for event in content.get("events", []):
                    match event:
                        case {"msg_data": {"values": {"entries": [_, ["data", text]]}}}:
                            self._take(text)
        except ConnectionError:
            for queue in self.replies.values():
                queue.put_nowait({})

    def _take(self, text: str | bytes) -> None:
        reply = json.loads(text)
        self.replies[reply.get("figure")].put_nowait(reply)


def _event(name: str, *entries: list[Any]) -> Json:
    event = {"type": "event", "name": name, "values": {"type": "map", "entries": entries}}
    return {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}
