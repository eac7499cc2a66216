"""A page's messages, in and out of Bokeh's WebSocket."""

import asyncio
from collections.abc import Callable
from typing import Any

import panel.io.server
from bokeh.document import Document
from bokeh.protocol.message import Message
from bokeh.protocol.messages.patch_doc import patch_doc
from tornado.ioloop import IOLoop
from tornado.websocket import WebSocketHandler

MOST_EVENTS = 20
"""In one message. A page sends them one at a time."""

_listeners: dict[Document, Callable[[Any], None]] = {}


class Socket(panel.io.server.WSHandler):
    """Hands the component's messages straight to the page's listener, and drops all others.

    Panel's own route costs more than most frames do, and lets a browser edit the document.
    """

    def check_origin(self, origin: str) -> bool:
        """Accept this site's own pages, under whatever address they were opened."""
        return WebSocketHandler.check_origin(self, origin) or super().check_origin(origin)

    def open(self, *args: Any, **kwargs: Any) -> Any:
        self.set_nodelay(True)
        return super().open(*args, **kwargs)

    async def on_message(self, fragment: str | bytes) -> None:
        if isinstance(fragment, bytes):  # no page sends any, and Bokeh would pile them up
            self.close(1003, "Text only")
        else:
            await super().on_message(fragment)
            # A flood takes turns with other pages, and stalls if its replies are not read.
            await asyncio.sleep(0)
            async with self.write_lock:
                pass

    async def _receive(self, fragment: str | bytes) -> Message[Any] | None:
        try:
            return await super()._receive(fragment)
        except (KeyError, TypeError, ValueError, RecursionError):  # Bokeh would log a traceback
            self.close(1007, "Not a Bokeh message")
            return None

    async def _handle(self, message: Message[Any]) -> Any:
        assert self.connection
        listener = _listeners.get(self.connection.session.document)
        if listener is None or message.msgtype == "PULL-DOC-REQ":
            return await super()._handle(message)
        events = message.content.get("events") if isinstance(message.content, dict) else None
        for event in events[:MOST_EVENTS] if isinstance(events, list) else ():
            match event:
                case {"msg_data": {"values": {"entries": [_, ["data", data]]}}}:
                    listener(data)
        return None


def listen(document: Document, listener: Callable[[Any], None]) -> None:
    """Have `listener` called with whatever the browser passes to `model.send_msg`."""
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
        """Fire `msg:custom` on the document's component, as Panel's `_send_msg` would."""
        for connection in self._connections():
            entries = [["model", self.document.roots[0].ref], ["data", text]]
            values = {"type": "map", "entries": entries}
            event = {"type": "event", "name": "esm_event", "values": values}
            content: Any = {
                "events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]
            }
            message = patch_doc(patch_doc.create_header(), {}, content)
            IOLoop.current().add_callback(connection._socket.send_message, message)

    def _connections(self) -> list[Any]:
        session = getattr(self.document.session_context, "session", None)
        return list(session._subscribed_connections) if session else []
