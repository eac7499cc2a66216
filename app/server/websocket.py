"""A page's messages, in and out of Bokeh's WebSocket."""

import asyncio
import json
import struct
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from typing import Any

import panel.io.server
from bokeh.document import Document
from bokeh.protocol.message import Message
from tornado.iostream import StreamClosedError
from tornado.websocket import WebSocketHandler

from app.server.admission import admit_websocket, build_page

MARK = ">"
"""Starts a message that travels bare. In Bokeh's envelope it would be three, all starting "{"."""
PATCH_HEADER = json.dumps({"msgid": "reply", "msgtype": "PATCH-DOC"})
PATCH = (
    '{"events":[{"kind":"MessageSent","msg_type":"bokeh_event","msg_data":{"type":"event",'
    '"name":"esm_event","values":{"type":"map","entries":[["model",{"id":"%s"}],["data","%s"]]}}}]}'
)
MOST_EVENTS = 20
"""In one message. A page sends them one at a time."""
FLOOD_SECONDS = 0.005
"""A message that follows the last one sooner than this was probably waiting behind it."""

Listener = Callable[[Any], None]
_listeners: dict[Document, Listener] = {}


class Socket(panel.io.server.WSHandler):
    """Hands a page's messages straight to its listener, and drops all others.

    Panel's own route costs more than most frames do, and lets a browser edit the document.
    A client may still wrap its messages as Panel does, and is then answered in the same way.
    """

    def initialize(self, *args: Any, **kwargs: Any) -> None:
        super().initialize(*args, **kwargs)
        self.is_bare = False
        self._parts: list[str] = []
        self._last_write: asyncio.Future[Any] | None = None
        self._answered_at = 0.0

    async def prepare(self) -> None:
        await super().prepare()
        await build_page(self)  # another replica may have served its HTML
        if self.get_status() == 200:
            admit_websocket(self)

    def check_origin(self, origin: str) -> bool:
        """Accept this site's own pages, under whatever address they were opened."""
        return WebSocketHandler.check_origin(self, origin) or super().check_origin(origin)

    def open(self, *args: Any, **kwargs: Any) -> Any:
        self.set_nodelay(True)
        return super().open(*args, **kwargs)

    def on_message(self, fragment: str | bytes) -> Awaitable[None] | None:  # type: ignore[override]
        """One of Bokeh's messages is three of the socket's: a header, metadata and content."""
        if isinstance(fragment, bytes):  # no page sends any, and Bokeh would pile them up
            self.close(1003, "Text only")
            return None
        listener = self.connection and _listeners.get(self.connection.session.document)
        if listener and fragment.startswith(MARK):
            self.is_bare = True
            return self._pass_on(listener, [fragment.removeprefix(MARK)])
        self._parts.append(fragment)
        if len(self._parts) < 3:
            return None
        (header, metadata, content), self._parts = self._parts, []
        if not listener or (messages := _unwrapped(header, content)) is None:
            return self._leave_to_bokeh(header, metadata, content)
        return self._pass_on(listener, messages)

    def _pass_on(self, listener: Listener, messages: list[Any]) -> Awaitable[None] | None:
        is_flood = time.monotonic() - self._answered_at < FLOOD_SECONDS
        for message in messages:
            listener(message)
        self._answered_at = time.monotonic()
        is_unread = self._last_write and not self._last_write.done()
        return self._give_way() if is_flood or is_unread else None

    async def _leave_to_bokeh(self, *parts: str) -> None:
        for part in parts:
            await super().on_message(part)
        await self._give_way()

    async def _give_way(self) -> None:
        """A flood takes turns with other pages, and stalls if its replies are not read."""
        await asyncio.sleep(0)
        if self._last_write:
            with suppress(StreamClosedError):
                await self._last_write
        self._answered_at = time.monotonic()

    async def send_message(self, message: Message[Any]) -> None:
        if message.buffers:
            await super().send_message(message)
        else:
            self.send_parts(message.header_json, message.metadata_json, message.content_json)

    def send_parts(self, *parts: str) -> None:
        """In one write, which costs a third of three, unless they have to be compressed."""
        if not self.ws_connection or self.ws_connection.is_closing():
            return
        if self.get_compression_options() is None:
            assert self.ws_connection.stream
            self._last_write = self.ws_connection.stream.write(b"".join(map(_text_frame, parts)))
            return
        writes = [WebSocketHandler.write_message(self, part) for part in parts]
        self._last_write = asyncio.gather(*writes, return_exceptions=True)

    async def _receive(self, fragment: str | bytes) -> Message[Any] | None:
        try:
            return await super()._receive(fragment)
        except (KeyError, TypeError, ValueError, RecursionError):  # Bokeh would log a traceback
            self.close(1007, "Not a Bokeh message")
            return None

    async def _handle(self, message: Message[Any]) -> Any:
        assert self.connection
        if has_listener(self.connection.session.document) and message.msgtype != "PULL-DOC-REQ":
            return None
        return await super()._handle(message)


def _unwrapped(header: str, content: str) -> list[Any] | None:
    """The page's messages in a well-formed patch. Bokeh deals with anything else."""
    with suppress(ValueError, RecursionError):
        match json.loads(header), json.loads(content):
            case {"msgtype": "PATCH-DOC"}, {"events": list(events)}:
                return list(_data_of(events[:MOST_EVENTS]))
    return None


def _data_of(events: list[Any]) -> Iterator[Any]:
    for event in events:
        match event:
            case {"msg_data": {"values": {"entries": [_, ["data", data]]}}}:
                yield data


def _text_frame(text: str) -> bytes:
    """RFC 6455, section 5.2: a final text frame, whose length takes 7, 16 or 64 bits."""
    size = len(data := text.encode())
    if size < 126:
        return struct.pack("!BB", 0x81, size) + data
    if size < 2**16:
        return struct.pack("!BBH", 0x81, 126, size) + data
    return struct.pack("!BBQ", 0x81, 127, size) + data


def listen(document: Document, listener: Listener) -> None:
    """Have `listener` called with each message from the page that shows a document."""
    _listeners[document] = listener

    def forget(context: object) -> None:
        _listeners.pop(document, None)

    document.on_session_destroyed(forget)


def has_listener(document: Document | None) -> bool:
    return document in _listeners


class SocketTransport:
    """The runtime's `Transport` to the page that shows a document."""

    def __init__(self, document: Document) -> None:
        self.document = document

    def is_open(self) -> bool:
        """False as soon as the reader leaves. Bokeh takes many seconds more to end the session."""
        return bool(self._connections())

    def send(self, text: str) -> None:
        for socket in (connection._socket for connection in self._connections()):
            socket.send_parts(*([MARK + text] if socket.is_bare else self._wrapped(text)))

    def _wrapped(self, text: str) -> tuple[str, str, str]:
        """To fire `msg:custom` on the document's component, as Panel's `_send_msg` would."""
        quoted = text.replace("\\", "\\\\").replace('"', '\\"')  # all that JSON text can need
        return PATCH_HEADER, "{}", PATCH % (self.document.roots[0].id, quoted)

    def _connections(self) -> list[Any]:
        session = getattr(self.document.session_context, "session", None)
        return list(session._subscribed_connections) if session else []
