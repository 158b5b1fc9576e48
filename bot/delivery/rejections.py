"""Logging and counting the screens that Discord rejects as malformed, each of which is a bug.

The connector shows every response to `Rejections`, so it misses none whose error a caller handles.
"""

import json
import logging
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from contextvars import ContextVar
from http import HTTPStatus
from typing import Any

import aiohttp
import discord

from bot.delivery.failures import describe, is_our_fault
from bot.ui import ids
from engine.kinds import HOUR

log = logging.getLogger(__name__)

occasion: ContextVar[discord.Interaction | str] = ContextVar("occasion", default="a typed DM")
"""What the present task's messages are for: an interaction, a job by its name, or else a DM."""
_SCREEN_PATHS = {"callback", "webhooks", "messages"}


class Rejections:
    def __init__(self) -> None:
        self.latest = ""
        """What was rejected last, and why. It quotes no text, secret or token."""
        self.latest_at = 0.0
        self._times: deque[float] = deque()

    def in_last_hour(self) -> int:
        while self._times and time.monotonic() - self._times[0] > HOUR:
            self._times.popleft()
        return len(self._times)

    async def watch(self, request: aiohttp.ClientRequest, response: aiohttp.ClientResponse) -> None:
        if response.status != HTTPStatus.BAD_REQUEST or response.content_type != "application/json":
            return
        if request.method not in ("POST", "PATCH") or not _SCREEN_PATHS & {*request.url.parts}:
            return
        with suppress(ValueError):  # the response may not be the JSON that it claims to be
            error = discord.HTTPException(response, json.loads(await response.read()))
            if is_our_fault(error):
                self.latest = f"{_screen(request.body)}, for {name_occasion()}: {describe(error)}"
                self.latest_at = time.time()
                self._times.append(time.monotonic())
                log.error("Discord refused %s. Please report this bug.", self.latest)


def name_occasion() -> str:
    """Name what the present task is doing, without anything that a player has typed."""
    asked = occasion.get()
    if isinstance(asked, str):
        return asked
    if asked.command:
        slash = "" if isinstance(asked.command, discord.app_commands.ContextMenu) else "/"
        return f"the command {slash}{asked.command.qualified_name}"
    kind = "form" if asked.type is discord.InteractionType.modal_submit else "button"
    return f"the {kind} {next(_ids_in(asked.data), 'of another version')}"


def _screen(body: object) -> str:
    """Tell a screen by its kind and by the classes of its ids, whose fields may hold a guess."""
    if not isinstance(body, aiohttp.BytesPayload):
        return "a message with a file"
    sent = json.loads(body.decode())
    sent = sent.get("data") or sent  # an interaction's first response wraps its message
    names = ", ".join(dict.fromkeys(_ids_in(sent)))
    if "title" in sent:
        return f"the form {names}"
    is_card = (sent.get("flags") or 0) & discord.MessageFlags.components_v2.flag
    return f"a {'card' if is_card else 'message'} with {names or 'no buttons'}"


def _ids_in(part: Any) -> Iterator[str]:
    if asks := ids.parse(part.get("custom_id", "")):
        yield type(asks).__name__
    for inner in (*(part.get("components") or ()), *filter(None, [part.get("accessory")])):
        yield from _ids_in(inner)
