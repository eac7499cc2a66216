"""Python's side of one open page. It checks every message, and keeps nothing but caches."""

import base64
import json
import time
from collections.abc import Mapping
from typing import Any

from app.common.fields import Upload
from app.common.figure import Figure
from app.common.labels import Labels
from app.common.text import FigureError
from app.runtime.cache import FILES, PRIVATE
from app.runtime.host import Runner, Transport
from app.runtime.reader import FrameCheck, Reader
from app.runtime.reply import Reply
from app.runtime.request import LONGEST_REQUEST, Request

MESSAGES_PER_SECOND = 300


class Session:
    def __init__(
        self,
        figures: Mapping[str, type[Figure]],
        language: str,
        transport: Transport,
        runner: Runner,
        check_frame: FrameCheck | None = None,
    ) -> None:
        self.figures, self.reader = figures, Reader(language, transport, runner, check_frame)
        self.replies: dict[str, Reply] = {}
        self._allowance, self._counted_at = float(MESSAGES_PER_SECOND), time.monotonic()

    def close(self) -> None:
        for reply in self.replies.values():
            reply.cancel()
        self.replies.clear()
        self.reader.memories.clear()
        self.reader.transfers.arriving.clear()
        for cache in (PRIVATE, FILES):
            cache.forget(f"{self.reader.owner}/")

    def receive(self, text: object) -> None:
        try:
            self._receive(text)
        except (KeyError, TypeError, ValueError, RecursionError):
            refusal = Labels(self.reader.language)("errors.bad_message")
            self.reader.transport.send(json.dumps({"refused": refusal}))

    def _receive(self, text: Any) -> None:
        awaits_file = any(reply.turn.missing_file for reply in self.replies.values())
        if len(text) > LONGEST_REQUEST + awaits_file * Upload.LARGEST * 4 // 3:
            raise ValueError
        match json.loads(text):
            case {"ping": True}:
                self.reader.transport.send(json.dumps({"pong": True}))
            case {"visible": list(figures)}:
                self.reader.visible = self.figures.keys() & figures
            case {"stop": str(figure)}:
                if reply := self.replies.get(figure):
                    reply.stop()
            case {"file": str(upload), "name": str(name), "content": str(content)} as fields:
                piece = base64.b64decode(content)
                at, size = fields.get("at", 0), fields.get("size", len(piece))
                self._take_piece(upload, name[:200], piece, at, size)
            case {"download": int(number), "at": int(at), "for": str(figure)}:
                self._send_piece(number, at, figure)
            case {"figure": str(), "serial": int()} as fields if len(text) <= LONGEST_REQUEST:
                self._answer(Request(**fields))
            case _:
                raise ValueError

    def _answer(self, request: Request) -> None:
        reply = Reply(self.figures[request.figure], request, self.reader)
        try:
            request.check()
            self._count_message()
        except FigureError as error:
            return reply.refuse(error)
        if previous := self.replies.get(request.figure):
            reply.take_over(previous)
        self.replies[request.figure] = reply
        reply.attempt()
        arriving, replies = self.reader.transfers.arriving, self.replies.values()
        for upload in arriving.keys() - {each.turn.missing_file for each in replies}:
            del arriving[upload]
        return None

    def _take_piece(self, upload: str, name: str, piece: bytes, at: int, size: int) -> None:
        replies, transfers = list(self.replies.values()), self.reader.transfers
        if not any(reply.turn.accepts(upload, size) for reply in replies):
            return  # two figures may both have asked, and the first copy served them
        if transfers.take_piece(upload, name, piece, at, size):
            for reply in replies:
                if reply.turn.missing_file == upload:
                    reply.attempt()

    def _send_piece(self, number: int, at: int, figure: str) -> None:
        try:
            message = {"figure": figure, **self.reader.transfers.continue_download(number, at)}
        except FigureError as error:
            message = {"refused": Labels(self.reader.language).explain(error)}
        self.reader.transport.send(json.dumps(message))

    def _count_message(self) -> None:
        now = time.monotonic()
        earned = (now - self._counted_at) * MESSAGES_PER_SECOND
        self._allowance = min(self._allowance + earned, MESSAGES_PER_SECOND)
        self._counted_at = now
        if self._allowance < 1:
            raise FigureError("too_fast")
        self._allowance -= 1
